"""Answering a short follow-up with the subject of the question before it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from language.question import Question, analyse
from language.shortcuts import Variation, own_words, refers_back, variation_in, word_spans
from language.spans import Span
from language.tokens import search_tokens
from models.batching import Floats
from reasoning.advice import Advice, advise
from reasoning.selection import answer_to

if TYPE_CHECKING:
    from reasoning.engine import Engine, Examination

# The new part takes the place of the words most like it, "express" that of "standard", if their vectors are this near.
_RIVAL_COSINE = 0.45
_MAX_RIVAL_WORDS = 4
# Each stretch of words costs an embedding, and a longer question is a story that no few words vary.
_MAX_EARLIER_WORDS = 30


@dataclass(frozen=True, slots=True)
class Consultation:
    advice: Advice
    asked: Question  # as the documents were asked it
    subject: Question  # what the next message may borrow from


def consult(engine: Engine, question: Question, earlier: Question | None) -> Consultation:
    if earlier and (variation := variation_in(question)):
        asked = varied(earlier, question, variation, engine.embed)
        examined = engine.examine(asked)
        if _speaks_of(variation, examined):
            return Consultation(advise(examined), asked, asked)
        if not variation.names_a_thing:
            # The answer to the last question, given again, would pass for an answer to this one.
            return Consultation(advise(replace(examined, answer=answer_to(asked, 0.0))), asked, earlier)
    elif earlier and refers_back(question):
        asked = replace(question, tidy=f"{earlier.statement}. {question.tidy}")
        return Consultation(advise(engine.examine(asked)), asked, earlier)
    return Consultation(advise(engine.examine(question)), question, question)


def varied(
    earlier: Question, question: Question, variation: Variation, embed: Callable[[Sequence[str]], Floats]
) -> Question:
    text = earlier.tidy.rstrip("?")
    words, own = word_spans(text)[:_MAX_EARLIER_WORDS], own_words(text, earlier.language)
    stretches = [
        Span(first.start, last.end)
        for position, first in enumerate(words)
        for last in words[position : position + _MAX_RIVAL_WORDS]
        if first in own and last in own
    ]
    vectors = embed([variation.bare, *(stretch.of(text) for stretch in stretches)])
    cosine, rival = max(zip(vectors[1:] @ vectors[0], stretches, strict=True), default=(0.0, None))
    if rival and cosine >= _RIVAL_COSINE:
        text = f"{text[: rival.start]}{variation.bare}{text[rival.end :]}"
    else:
        text = f"{text} {variation.part}"
    return replace(analyse(f"{text}?", earlier.language), text=question.text, language=question.language)


def _speaks_of(variation: Variation, examined: Examination) -> bool:
    if not examined.answer.reasons or examined.overridden:
        return examined.overridden
    entry = examined.candidates[0][0].view.entry
    if entry.passage.language != examined.answer.language:
        return True
    told = " ".join(f"{reason.section} {reason.quote}" for reason in examined.answer.reasons)
    return not set(search_tokens(variation.bare)).isdisjoint(search_tokens(told))
