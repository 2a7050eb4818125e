"""The widget's own words. What the bot says is in language/replies.py."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Labels:
    title: str
    open: str
    close: str
    unread: str
    needs_script: str
    # Under the title: who answers now.
    with_bot: str
    waiting: str
    with_staff: str
    # Who wrote a message.
    you: str
    bot: str
    staff: str
    conversation: str
    your_message: str
    send: str
    caution: str
    # Around an answer.
    show_passage: str
    hide_passage: str
    no_passage: str
    chain: str
    why: str  # before each cause; "because" would not fit one that begins with "due to"
    alternative: str
    # Sending.
    searching: str
    retrying: str
    too_fast: str
    failed: str
    try_again: str
    too_long: str  # takes {limit}
    # Deleting.
    forget: str
    confirm_forget: str
    delete: str
    keep: str
    # The demo. Its question is answered like any other.
    demo: str
    demo_notice: str
    demo_question: str


_ENGLISH = Labels(
    title="Help",
    open="Open the help chat",
    close="Close the help chat",
    unread="new messages",
    needs_script="Turn on JavaScript to use this chat.",
    with_bot="Automated assistant",
    waiting="Waiting for our staff",
    with_staff="You are chatting with our staff",
    you="You",
    bot="Assistant",
    staff="Support staff",
    conversation="Conversation",
    your_message="Your question",
    send="Send",
    caution="Never share your PIN, password or one-time code.",
    show_passage="Show the passage",
    hide_passage="Hide the passage",
    no_passage="This article has changed since it was quoted. Ask again for the current answer.",
    chain="Chain of causes",
    why="Why?",
    alternative="Or:",
    searching="Looking through the help articles…",
    retrying="Can’t get through yet. Trying again…",
    too_fast="Too many messages at once. Yours will be sent shortly…",
    failed="That didn’t go through.",
    try_again="Try again",
    too_long="Please use at most {limit} characters.",
    forget="Delete this conversation",
    confirm_forget="Delete this conversation from this device and from our records?",
    delete="Delete",
    keep="Keep",
    demo="Demo",
    demo_notice="The answers come from the help articles of invented companies. Try one of these:",
    demo_question="Why can't I return frozen food?",
)

_VIETNAMESE = Labels(
    title="Trợ giúp",
    open="Mở khung trò chuyện trợ giúp",
    close="Đóng khung trò chuyện",
    unread="tin nhắn mới",
    needs_script="Vui lòng bật JavaScript để trò chuyện.",
    with_bot="Trợ lý tự động",
    waiting="Đang chờ nhân viên hỗ trợ",
    with_staff="Bạn đang trò chuyện với nhân viên",
    you="Bạn",
    bot="Trợ lý",
    staff="Nhân viên hỗ trợ",
    conversation="Cuộc trò chuyện",
    your_message="Câu hỏi của bạn",
    send="Gửi",
    caution="Không chia sẻ mã PIN, mật khẩu hay mã OTP.",
    show_passage="Xem cả đoạn",
    hide_passage="Thu gọn",
    no_passage="Bài viết đã thay đổi sau khi được trích. Bạn hãy hỏi lại để có câu trả lời mới nhất.",
    chain="Chuỗi nguyên nhân",
    why="Vì sao?",
    alternative="Hoặc:",
    searching="Đang tìm trong các bài viết trợ giúp…",
    retrying="Chưa kết nối được. Đang thử lại…",
    too_fast="Bạn gửi nhanh quá. Tin nhắn sẽ được gửi sau ít phút…",
    failed="Chưa thực hiện được.",
    try_again="Thử lại",
    too_long="Vui lòng viết tối đa {limit} ký tự.",
    forget="Xóa cuộc trò chuyện",
    confirm_forget="Xóa cuộc trò chuyện này khỏi thiết bị và hệ thống của chúng tôi?",
    delete="Xóa",
    keep="Giữ lại",
    demo="Demo",
    demo_notice="Câu trả lời được lấy từ bài viết trợ giúp của các công ty hư cấu. Hãy thử hỏi:",
    demo_question="Vì sao tiền hoàn ít hơn giá trị đơn hàng?",
)

_THAI = Labels(
    title="ช่วยเหลือ",
    open="เปิดแชตช่วยเหลือ",
    close="ปิดแชตช่วยเหลือ",
    unread="ข้อความใหม่",
    needs_script="โปรดเปิดใช้ JavaScript เพื่อใช้แชตนี้",
    with_bot="ผู้ช่วยอัตโนมัติ",
    waiting="กำลังรอเจ้าหน้าที่",
    with_staff="คุณกำลังสนทนากับเจ้าหน้าที่",
    you="คุณ",
    bot="ผู้ช่วย",
    staff="เจ้าหน้าที่",
    conversation="บทสนทนา",
    your_message="คำถามของคุณ",
    send="ส่ง",
    caution="อย่าเปิดเผยรหัส PIN รหัสผ่าน หรือรหัส OTP",
    show_passage="ดูเนื้อหาโดยรอบ",
    hide_passage="ซ่อนเนื้อหา",
    no_passage="บทความนี้มีการแก้ไขแล้ว โปรดถามอีกครั้งเพื่อรับคำตอบล่าสุด",
    chain="ลำดับของสาเหตุ",
    why="ทำไม?",
    alternative="หรือ:",
    searching="กำลังค้นหาในบทความช่วยเหลือ…",
    retrying="ยังเชื่อมต่อไม่ได้ กำลังลองอีกครั้ง…",
    too_fast="ส่งข้อความถี่เกินไป ระบบจะส่งให้ในอีกสักครู่…",
    failed="ดำเนินการไม่สำเร็จ",
    try_again="ลองอีกครั้ง",
    too_long="โปรดพิมพ์ไม่เกิน {limit} ตัวอักษร",
    forget="ลบบทสนทนานี้",
    confirm_forget="ลบบทสนทนานี้ออกจากอุปกรณ์และระบบของเราหรือไม่",
    delete="ลบ",
    keep="เก็บไว้",
    demo="เดโม",
    demo_notice="คำตอบมาจากบทความช่วยเหลือของบริษัทสมมติ ลองถามว่า",
    demo_question="ทำไมเน็ตช้าตอนเย็น",
)

LABELS: Mapping[str, Labels] = {"en": _ENGLISH, "vi": _VIETNAMESE, "th": _THAI}
