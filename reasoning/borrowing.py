"""Answering a short follow-up with the subject of the question before it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from language.question import Question
from reasoning.advice import Advice

if TYPE_CHECKING:
    from reasoning.engine import Engine


def advise_in_context(engine: Engine, question: Question, earlier: Question | None) -> tuple[Advice, Question, Question]:
    return Advice(engine.answer(question)), question, question
