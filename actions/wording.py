"""Puts an answer into words: a line of ours, the quotes, and their source."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from actions.messages import Button, Mark, Message, Reply
from actions.readable import locate, readable
from language.replies import REPLIES, Replies
from reasoning.answer import Answer, Reason


@dataclass(frozen=True, slots=True)
class Wording:
    contact: str | None = None
    demo: bool = False

    def reply(self, answer: Answer, *, follow_up: bool = False) -> Reply:
        replies = REPLIES[answer.language]
        if answer.status == "no_answer":
            apology = replies.no_deeper_reason if follow_up else replies.no_answer
            return Reply.saying(f"{apology} {self.how_to_reach_staff(replies)}", answer)
        text = _lead(answer, replies, follow_up)
        marks = []
        for paragraph in self._paragraphs(answer.reasons, replies):
            text += "\n\n"
            marks += [Mark(kind=m.kind, start=len(text) + m.start, end=len(text) + m.end) for m in paragraph.marks]
            text += paragraph.text
        why = Button(title=replies.why_is_that, payload=replies.why_is_that)
        return Reply(messages=(Message(text=text, buttons=(why,), marks=tuple(marks)),), answer=answer)

    def how_to_reach_staff(self, replies: Replies) -> str:
        return replies.contact.format(contact=self.contact) if self.contact else replies.no_contact

    def _paragraphs(self, reasons: Sequence[Reason], replies: Replies) -> Iterator[Message]:
        for citation, cited in groupby(reasons, _citation):
            for (quote, source), sharing in groupby(cited, lambda reason: (reason.quote, reason.source)):
                shown = readable(quote, source)
                stressed = locate([reason.text for reason in sharing], quote, shown)
                marks = [Mark(kind="reason", start=span.start, end=span.end) for span in stressed]
                yield Message(text=shown, marks=(Mark(kind="quote", start=0, end=len(shown)), *marks))
            line = f"{replies.source}: {citation}" + (f" · {replies.demo}" if self.demo else "")
            yield Message(text=line, marks=(Mark(kind="source", start=0, end=len(line)),))


def _lead(answer: Answer, replies: Replies, follow_up: bool) -> str:
    if answer.status == "contradicted":
        return replies.contradicted
    if answer.verdict:
        return replies.yes if answer.verdict == "yes" else replies.no
    if answer.kind != "why" and not follow_up:
        return replies.fact
    if len(answer.reasons) > 1:
        return replies.several_causes
    return replies.deeper_reason if follow_up else replies.one_reason


def _citation(reason: Reason) -> str:
    names = dict.fromkeys(readable(name, reason.source) for name in (reason.title, reason.section) if name)
    place = reason.url or reason.source
    return f"{' › '.join(names)} ({place})" if names else place
