"""What the bot says in one turn, in a shape that any channel can draw."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, ConfigDict

from reasoning.answer import Answer


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Button(_Frozen):
    """Pressing it sends `payload` as the customer's next text."""

    title: str
    payload: str


class Mark(_Frozen):
    """A stretch of a message's text, in code points with the end excluded. A reason lies within a quote."""

    kind: Literal["quote", "reason", "source"]
    start: int
    end: int


class Message(_Frozen):
    """`text` is plain and complete; `marks` only say how it may be styled."""

    text: str
    buttons: tuple[Button, ...] = ()
    marks: tuple[Mark, ...] = ()


class Reply(_Frozen):
    messages: tuple[Message, ...]
    answer: Answer | None = None

    @classmethod
    def saying(cls, text: str, answer: Answer | None = None) -> Reply:
        return cls(messages=(Message(text=text),), answer=answer)
