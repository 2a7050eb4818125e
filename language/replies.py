"""Everything that Visao itself says to a customer. Reasons are never written here: they are quoted."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Replies:
    # The line above the quotes.
    one_reason: str
    several_causes: str
    deeper_reason: str
    fact: str
    yes: str
    no: str
    contradicted: str
    # The line below them.
    source: str
    demo: str
    # When there is nothing to quote.
    no_answer: str
    no_deeper_reason: str
    nothing_to_explain: str
    # Small talk.
    greeting: str
    thanks: str
    goodbye: str
    cannot_transfer: str
    contact: str  # takes {contact}
    no_contact: str
    # Messages that cannot be answered.
    no_words: str
    text_only: str
    too_long: str  # takes {limit}
    too_fast: str
    unavailable: str
    # The button under an answer; pressing it says these words.
    why_is_that: str
    # The chat page.
    page_title: str
    your_question: str
    send: str
    you: str
    searching: str
    demo_notice: str


_ENGLISH = Replies(
    one_reason="Here is the reason that our help articles give:",
    several_causes="Our help articles give several possible causes:",
    deeper_reason="Here is the reason behind that:",
    fact="Here is what our help articles say:",
    yes="Yes. Our help articles say:",
    no="No. Our help articles say:",
    contradicted="Our help articles say otherwise:",
    source="Source",
    demo="demo help centre",
    no_answer="I couldn't find an answer to that in our help articles, and I'd rather not guess.",
    no_deeper_reason="Our help articles give no further reason for that.",
    nothing_to_explain="What would you like me to explain? Tell me what happened, and I'll look for the reason.",
    greeting="Hello! Tell me what happened or ask me why, and I'll quote the reason from our help articles.",
    thanks="You're welcome. Ask me anything else whenever you like.",
    goodbye="Goodbye, and take care.",
    cannot_transfer="I'm an automated assistant, and I can't pass this chat to a person.",
    contact="To reach our staff: {contact}",
    no_contact="To reach our staff, please use our usual support channels.",
    no_words="Please put your question in words, for example: Why was my payment declined?",
    text_only="I can only read text. Please type your question.",
    too_long="That message is too long for me. Please ask in at most {limit} characters.",
    too_fast="That is more messages than I can take at once. Please wait a minute and ask again.",
    unavailable="Sorry, I can't answer right now. Please try again in a few minutes.",
    why_is_that="Why is that?",
    page_title="Answers quoted from our help articles",
    your_question="Your question",
    send="Send",
    you="You",
    searching="Looking through the help articles…",
    demo_notice="Demo: the answers come from the help articles of invented companies. Try one of these:",
)

_VIETNAMESE = Replies(
    one_reason="Bài viết trợ giúp của chúng tôi nêu lý do như sau:",
    several_causes="Theo bài viết trợ giúp, có thể do một trong các nguyên nhân sau:",
    deeper_reason="Lý do của điều đó là:",
    fact="Bài viết trợ giúp của chúng tôi cho biết:",
    yes="Có. Bài viết trợ giúp cho biết:",
    no="Không. Bài viết trợ giúp cho biết:",
    contradicted="Bài viết trợ giúp của chúng tôi lại cho biết khác:",
    source="Nguồn",
    demo="trung tâm trợ giúp demo",
    no_answer="Mình chưa tìm thấy câu trả lời trong các bài viết trợ giúp và không muốn đoán.",
    no_deeper_reason="Các bài viết trợ giúp không nêu thêm lý do cho điều đó.",
    nothing_to_explain="Bạn muốn mình giải thích điều gì? Hãy cho mình biết chuyện gì đã xảy ra, mình sẽ tìm lý do.",
    greeting="Xin chào! Hãy kể vấn đề bạn gặp hoặc hỏi “vì sao”, mình sẽ trích lý do từ các bài viết trợ giúp.",
    thanks="Không có gì. Bạn cứ hỏi thêm bất cứ lúc nào nhé.",
    goodbye="Tạm biệt, chúc bạn một ngày tốt lành.",
    cannot_transfer="Mình là trợ lý tự động và không thể chuyển cuộc trò chuyện này cho nhân viên.",
    contact="Để gặp nhân viên, bạn vui lòng liên hệ: {contact}",
    no_contact="Để gặp nhân viên, bạn vui lòng dùng các kênh hỗ trợ thường dùng của chúng tôi.",
    no_words="Bạn vui lòng viết câu hỏi bằng chữ, ví dụ: Vì sao giao dịch của tôi bị từ chối?",
    text_only="Mình chỉ đọc được tin nhắn chữ. Bạn vui lòng gõ câu hỏi nhé.",
    too_long="Tin nhắn này dài quá. Bạn vui lòng hỏi trong tối đa {limit} ký tự.",
    too_fast="Bạn gửi nhanh quá, mình chưa theo kịp. Vui lòng chờ một phút rồi hỏi lại.",
    unavailable="Xin lỗi, hiện mình chưa thể trả lời. Bạn vui lòng thử lại sau ít phút.",
    why_is_that="Vì sao lại thế?",
    page_title="Câu trả lời trích từ bài viết trợ giúp",
    your_question="Câu hỏi của bạn",
    send="Gửi",
    you="Bạn",
    searching="Đang tìm trong các bài viết trợ giúp…",
    demo_notice="Demo: câu trả lời được lấy từ bài viết trợ giúp của các công ty hư cấu. Hãy thử hỏi:",
)

_THAI = Replies(
    one_reason="บทความช่วยเหลือของเราระบุเหตุผลไว้ดังนี้ค่ะ",
    several_causes="บทความช่วยเหลือระบุสาเหตุที่เป็นไปได้หลายข้อ ดังนี้ค่ะ",
    deeper_reason="เหตุผลของเรื่องนั้นมีดังนี้ค่ะ",
    fact="บทความช่วยเหลือของเราระบุไว้ดังนี้ค่ะ",
    yes="ใช่ค่ะ บทความช่วยเหลือระบุว่า",
    no="ไม่ค่ะ บทความช่วยเหลือระบุว่า",
    contradicted="บทความช่วยเหลือของเราระบุไว้ต่างจากนั้นค่ะ",
    source="ที่มา",
    demo="ศูนย์ช่วยเหลือสาธิต",
    no_answer="ไม่พบคำตอบเรื่องนี้ในบทความช่วยเหลือ จึงขอไม่คาดเดานะคะ",
    no_deeper_reason="บทความช่วยเหลือไม่ได้ระบุเหตุผลเพิ่มเติมของเรื่องนั้นค่ะ",
    nothing_to_explain="ต้องการให้อธิบายเรื่องใดคะ เล่าได้เลยว่าเกิดอะไรขึ้น แล้วจะค้นหาเหตุผลให้ค่ะ",
    greeting="สวัสดีค่ะ เล่าปัญหาที่พบหรือถามว่า “ทำไม” ได้เลย แล้วจะยกเหตุผลจากบทความช่วยเหลือมาให้ค่ะ",
    thanks="ยินดีค่ะ สอบถามเพิ่มเติมได้เสมอนะคะ",
    goodbye="ลาก่อนค่ะ ขอให้เป็นวันที่ดีนะคะ",
    cannot_transfer="นี่เป็นผู้ช่วยอัตโนมัติ และไม่สามารถโอนแชตนี้ไปยังเจ้าหน้าที่ได้ค่ะ",
    contact="ติดต่อเจ้าหน้าที่ได้ที่ {contact}",
    no_contact="หากต้องการติดต่อเจ้าหน้าที่ โปรดใช้ช่องทางบริการลูกค้าตามปกติของเราค่ะ",
    no_words="โปรดพิมพ์คำถามเป็นข้อความ เช่น ทำไมชำระเงินไม่สำเร็จ",
    text_only="อ่านได้เฉพาะข้อความเท่านั้น โปรดพิมพ์คำถามค่ะ",
    too_long="ข้อความยาวเกินไป โปรดถามภายใน {limit} ตัวอักษรค่ะ",
    too_fast="ส่งข้อความถี่เกินไป โปรดรอสักหนึ่งนาทีแล้วถามอีกครั้งค่ะ",
    unavailable="ขออภัย ขณะนี้ยังตอบไม่ได้ โปรดลองอีกครั้งในอีกสักครู่ค่ะ",
    why_is_that="ทำไมถึงเป็นแบบนั้น",
    page_title="คำตอบที่ยกมาจากบทความช่วยเหลือ",
    your_question="คำถามของคุณ",
    send="ส่ง",
    you="คุณ",
    searching="กำลังค้นหาในบทความช่วยเหลือ…",
    demo_notice="เดโม: คำตอบมาจากบทความช่วยเหลือของบริษัทสมมติ ลองถามว่า",
)

REPLIES: Mapping[str, Replies] = {"vi": _VIETNAMESE, "en": _ENGLISH, "th": _THAI}


def known_language(tag: str | None) -> str:
    """The language to speak to someone whose device says `tag`, such as "vi-VN", before they have written."""
    code = (tag or "").partition("-")[0].strip().lower()
    return code if code in REPLIES else "en"
