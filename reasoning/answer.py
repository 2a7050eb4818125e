"""The answer, in the shape that every interface returns."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, ConfigDict

from language.question import Kind

Status = Literal["answered", "contradicted", "no_answer"]
Verdict = Literal["yes", "no"]
Method = Literal["visao", "paper"]


class Reason(BaseModel):
    """A slice of a stored document; `start` and `end` count code points and exclude the end."""

    model_config = ConfigDict(frozen=True)

    text: str
    start: int
    end: int
    quote: str
    source: str
    url: str | None = None
    title: str
    section: str | None
    page: int | None = None
    relation: str
    because: tuple[Reason, ...] = ()


class Answer(BaseModel):
    model_config = ConfigDict(frozen=True)

    question: str
    language: str
    kind: Kind
    statement: str
    status: Status
    verdict: Verdict | None = None
    confidence: float
    reasons: tuple[Reason, ...] = ()
