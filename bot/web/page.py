"""The chat page, in each language."""

from __future__ import annotations

from dataclasses import asdict
from html import escape
from pathlib import Path
from string import Template

from language.question import MAX_QUESTION_CHARS
from language.replies import REPLIES

STATIC = Path(__file__).parent / "static"
_TEMPLATE = Path(__file__).parent / "page.html"
# Suggestions on the demo page. They are answered like any other question.
DEMO_QUESTIONS = {
    "en": "Why can't I return frozen food?",
    "vi": "Vì sao tiền hoàn ít hơn giá trị đơn hàng?",
    "th": "ทำไมเน็ตช้าตอนเย็น",
}


def render_page(language: str, *, demo: bool) -> str:
    replies = REPLIES[language]
    texts = {**asdict(replies), "too_long": replies.too_long.format(limit=MAX_QUESTION_CHARS)}
    return Template(_TEMPLATE.read_text(encoding="utf-8")).substitute(
        {name: escape(text) for name, text in texts.items()},
        language=language,
        max_chars=MAX_QUESTION_CHARS,
        badge=f'<span class="badge">{escape(replies.demo)}</span>' if demo else "",
        notice=_demo_notice(replies.demo_notice) if demo else "",
    )


def _demo_notice(text: str) -> str:
    buttons = "".join(
        f'<button type="button" lang="{language}">{escape(question)}</button>'
        for language, question in DEMO_QUESTIONS.items()
    )
    return f'<aside id="notice"><p>{escape(text)}</p><div class="choices">{buttons}</div></aside>'
