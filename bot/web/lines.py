"""A stored line, as its customer may see it."""

from __future__ import annotations

from actions.readable import readable
from bot.web.shapes import Claim, PlainAnswer, PublicLine, QuotedClaim
from desk.conversations import Line
from language.detect import detect_language
from reasoning.answer import Reason


def public_line(line: Line) -> PublicLine:
    return PublicLine(
        id=line.id,
        role=line.role,
        at=line.at,
        language=line.language,
        messages=line.messages,
        answer=line.answer,
        plain=_plain(line),
        key=line.key,
        follows=line.follows,
        helpful=line.helpful,
    )


def quoted_reasons(line: Line) -> tuple[Reason, ...]:
    """A question back to the customer has an answer too, but shows none of it."""
    quotes = any(mark.kind == "quote" for message in line.messages for mark in message.marks)
    return line.answer.reasons if line.answer and quotes else ()


def _plain(line: Line) -> PlainAnswer | None:
    if not line.answer or not (reasons := quoted_reasons(line)):
        return None
    # The statement of a follow-up is an earlier reason, as its document writes it.
    statement = readable(line.answer.statement, reasons[0].source) if line.follows else line.answer.statement
    return PlainAnswer(
        statement=Claim(text=statement, language=line.answer.language),
        reasons=tuple(
            QuotedClaim(
                text=readable(reason.text, reason.source),
                quote=readable(reason.quote, reason.source),
                language=detect_language(reason.quote, line.language),
            )
            for reason in reasons
        ),
        causal=line.answer.kind == "why" and line.answer.status == "answered",
    )
