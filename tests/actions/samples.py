"""Answers made by hand, for testing what is done with an answer."""

from reasoning.answer import Answer, Reason


def reason(text="the bank is closed", quote=None, source="help/refunds.md", title="Refunds", section="Timing"):
    quote = quote or f"Refunds are late because {text}."
    start = quote.index(text)
    return Reason(
        text=text,
        start=start,
        end=start + len(text),
        quote=quote,
        source=source,
        title=title,
        section=section,
        relation="cause",
    )


def answer(*reasons, question="Why?", language="en", kind="why", status=None, verdict=None):
    status = status or ("answered" if reasons else "no_answer")
    return Answer(
        question=question,
        language=language,
        kind=kind,
        statement="",
        status=status,
        verdict=verdict,
        confidence=0.9,
        reasons=reasons,
    )


def marked(message, kind):
    return [message.text[mark.start : mark.end] for mark in message.marks if mark.kind == kind]
