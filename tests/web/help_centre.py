"""A script with real documents in it, whose reasons form chains, for testing what is drawn."""

from actions.messages import Reply
from language.detect import detect_language
from language.question import analyse
from reasoning.advice import Advice
from reasoning.answer import Reason
from retrieval.documents import Document
from tests.actions.samples import answer
from tests.bot.scripted import Script

MARKUP = "<img src=x onerror=alert(1)>"
DOCUMENTS = {
    "en": Document(
        "refunds.md",
        "Refunds",
        "# Refunds\n\nAsk for a refund in the app.\n\n## Timing\n\nMost refunds arrive within two days.\n\n"
        "We send yours at once. A refund can be late because **your bank settles only on working days**. "
        "You need do nothing.\n\nBanks settle only on working days because the clearing house is closed at weekends. "
        "It closes so that its systems can be maintained.\n\n## Fees\n\nA refund is free.\n",
        url="https://help.example.com/refunds",
    ),
    "vi": Document(
        "hoan-tien.md",
        "Hoàn tiền",
        "## Thời gian\n\nTiền hoàn có thể về chậm vì ngân hàng chỉ đối soát vào ngày làm việc. Bạn chỉ cần chờ.\n\n"
        "Ngân hàng chỉ đối soát vào ngày làm việc do hệ thống bù trừ nghỉ cuối tuần.\n",
    ),
    "th": Document(
        "คืนเงิน.md",
        "การคืนเงิน",
        "## ระยะเวลา\n\nเงินคืนอาจเข้าบัญชีช้าเพราะธนาคารชำระบัญชีเฉพาะในวันทำการเท่านั้น คุณไม่ต้องดำเนินการใดเพิ่มเติม\n\n"
        "ธนาคารชำระบัญชีเฉพาะวันทำการเนื่องจากศูนย์หักบัญชีปิดในวันหยุดสุดสัปดาห์\n",
    ),
    "several": Document("parcels.md", "Parcels", "- A road is closed\n- A label is torn\n\nRoads close as it snows.\n"),
    "markup": Document(
        f"{MARKUP}.txt",
        f"<b>{MARKUP}",
        f"<script>alert(1)</script> 😀 It broke because 😀 {MARKUP} fell.\n",
        url="javascript:alert(1)",
    ),
}
QUESTIONS = {"en": "Why is my refund late?", "vi": "Vì sao tiền hoàn về chậm?", "th": "ทำไมเงินคืนเข้าช้า"}
SEVERAL = "Why is my parcel late?"
# Each quote, with its reason in brackets. A bar parts several causes.
CHAINS = {
    "en": [
        "A refund can be late because **[your bank settles only on working days]**.",
        "Banks settle only on working days because [the clearing house is closed at weekends].",
        "It closes [so that its systems can be maintained].",
    ],
    "vi": [
        "Tiền hoàn có thể về chậm vì [ngân hàng chỉ đối soát vào ngày làm việc].",
        "Ngân hàng chỉ đối soát vào ngày làm việc do [hệ thống bù trừ nghỉ cuối tuần].",
    ],
    "th": [
        "เงินคืนอาจเข้าบัญชีช้าเพราะ[ธนาคารชำระบัญชีเฉพาะในวันทำการเท่านั้น]",
        "ธนาคารชำระบัญชีเฉพาะวันทำการเนื่องจาก[ศูนย์หักบัญชีปิดในวันหยุดสุดสัปดาห์]",
    ],
    "several": ["[A road is closed]|[A label is torn]", "Roads close as [it snows]."],
    "markup": [f"It broke because [😀 {MARKUP} fell]."],
}


def quoted(document, bracketed):
    quote, text = (
        bracketed.replace("[", "").replace("]", ""),
        bracketed[bracketed.index("[") + 1 : bracketed.index("]")],
    )
    start = document.text.index(quote) + bracketed.index("[")
    place = {"source": document.source, "title": document.title, "url": document.url, "section": None}
    return Reason(text=text, start=start, end=start + len(text), quote=quote, relation="cause", **place)


class HelpCentre(Script):
    """Answers QUESTIONS, SEVERAL, a question with MARKUP, and "why?" after them. The rest is left to Script."""

    def __init__(self):
        super().__init__()
        self.documents = dict(DOCUMENTS)

    def public_document(self, source, holding):
        return next((d for d in self.documents.values() if d.source == source and holding in d.text), None)

    async def say(self, conversation, text, language, state, *, press, staffed):
        said, _ = await super().say(conversation, text, language, state, press=press, staffed=staffed)
        if said.follow_up and "chain" in state:
            name, depth, statement = state["chain"], state["depth"] + 1, state["reason"]
        elif text == SEVERAL:
            name, depth, statement = "several", 0, analyse(text).statement
        elif text in QUESTIONS.values() or MARKUP in text:
            language = detect_language(text, language)
            name, depth, statement = "markup" if MARKUP in text else language, 0, analyse(text).statement
        else:
            return said, state
        reasons = [quoted(DOCUMENTS[name], quote) for step in CHAINS[name][depth:][:1] for quote in step.split("|")]
        found = answer(*reasons, question=text, language=language).model_copy(update={"statement": statement})
        message = self.wording.message(Advice(found), language, staffed=staffed, follow_up=said.follow_up)
        reply = Reply(messages=(message,), answer=found, language=language, follow_up=said.follow_up)
        return reply, {"chain": name, "depth": depth, "reason": reasons[0].text} if reasons else state
