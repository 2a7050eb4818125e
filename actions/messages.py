"""What the bot says in one turn, in a shape that any channel can draw."""

from __future__ import annotations

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from reasoning.answer import Answer

ButtonKind = Literal["why", "choice", "helpful", "unhelpful", "person"]
MarkKind = Literal["quote", "reason", "source", "link"]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class Button(Frozen):
    title: str
    payload: str
    kind: ButtonKind


class Mark(Frozen):
    """A stretch of a message's text, in code points with the end excluded.

    A reason lies within a quote, and a link within a source line or on its own. No others overlap.
    """

    kind: MarkKind
    start: int
    end: int
    url: str | None = None  # of a link; always http or https


class Message(Frozen):
    """`text` is plain; `marks` say how it may be styled, and where its links lead."""

    text: str
    buttons: tuple[Button, ...] = ()
    marks: tuple[Mark, ...] = ()

    @classmethod
    def marked(cls, text: str, kind: MarkKind, url: str | None = None) -> Message:
        return cls(text=text, marks=(Mark(kind=kind, start=0, end=len(text), url=url),))

    @classmethod
    def joined(cls, separator: str, *parts: Message | str) -> Message:
        """The parts that are not empty, with their marks."""
        text = ""
        marks: list[Mark] = []
        for part in (cls(text=part) if isinstance(part, str) else part for part in parts):
            text += separator if text and part.text else ""
            marks += [mark.but(start=len(text) + mark.start, end=len(text) + mark.end) for mark in part.marks]
            text += part.text
        return cls(text=text, marks=tuple(marks))

    def with_addresses(self) -> str:
        """The text with each link's address after it, for where no link can be drawn."""
        text = self.text
        for mark in sorted((mark for mark in self.marks if mark.url), key=lambda mark: -mark.end):
            text = f"{text[: mark.end]} ({mark.url}){text[mark.end :]}"
        return text


class Reply(Frozen):
    messages: tuple[Message, ...]
    answer: Answer | None = None
    language: str  # of the messages; the conversation's from here on
    wants: Literal["person", "urgent"] | None = None  # asks for a person; urgent after a report of fraud or danger
    follow_up: bool = False  # it answers "why is that?"
    nearest: str | None = None  # with no answer, the source of the article that comes closest

    @classmethod
    def saying(cls, text: str | Message, language: str, answer: Answer | None = None) -> Reply:
        message = Message(text=text) if isinstance(text, str) else text
        return cls(messages=(message,), language=language, answer=answer)
