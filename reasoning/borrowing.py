"""Answering a short follow-up with the subject of the question before it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from language.question import MAX_QUESTION_CHARS, Question, analyse
from language.shortcuts import Variation, own_words, refers_back, variation_in, word_spans
from language.spans import Span
from language.tokens import search_tokens
from reasoning.advice import Advice, advise

if TYPE_CHECKING:
    from models.batching import Floats
    from reasoning.engine import Engine, Examination

# The new part takes the place of the words most like it, "express" that of "standard", if their vectors are this near.
_RIVAL_COSINE = 0.45
_MAX_RIVAL_WORDS = 4
# Each stretch of words costs an embedding, and a longer question is a story that no few words vary.
_MAX_EARLIER_WORDS = 30


@dataclass(frozen=True, slots=True)
class Consultation:
    advice: Advice
    subject: Question  # what the next message may borrow from


def consult(engine: Engine, question: Question, earlier: Question | None) -> Consultation:
    if earlier and (variation := variation_in(question)):
        asked = varied(earlier, question, variation, engine.embed)
        examined = engine.examine(asked)
        if _speaks_of(variation, earlier, examined):
            return Consultation(_without_verdict(advise(examined, may_ask=False)), asked)
        if not variation.names_a_thing:
            # The answer to the last question, given again, would pass for an answer to this one.
            nothing = {"status": "no_answer", "verdict": None, "confidence": 0.0, "reasons": ()}
            declined = replace(examined, answer=examined.answer.model_copy(update=nothing))
            return Consultation(advise(declined, may_ask=False), earlier)
    elif earlier and refers_back(question):
        return Consultation(advise(engine.examine(_about(earlier.statement, question)), may_ask=False), earlier)
    return Consultation(advise(engine.examine(question)), question)


def consult_on(engine: Engine, question: Question, problem: str) -> Consultation:
    """Ask a vague question again, of the problem that the customer has chosen."""
    asked = replace(_about(problem, question), statement=problem)
    return Consultation(advise(engine.examine(asked), may_ask=False), asked)


def _without_verdict(advice: Advice) -> Advice:
    """A yes or a no might be to the words that are left of the last question, so the quote must speak alone."""
    answer = advice.answer
    if answer.verdict is None and answer.status != "contradicted":
        return advice
    return Advice(answer.model_copy(update={"kind": "fact", "status": "answered", "verdict": None}))


def _about(subject: str, question: Question) -> Question:
    return replace(question, tidy=f"{subject.rstrip('.?!:')}. {question.tidy}")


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
    asked = analyse(f"{text}?"[-MAX_QUESTION_CHARS:], earlier.language)
    return replace(asked, text=question.text, language=question.language)


def _speaks_of(variation: Variation, earlier: Question, examined: Examination) -> bool:
    """Whether the answer holds most of the words that are new in the question."""
    answer = examined.answer
    if examined.overridden or not answer.reasons:
        return examined.overridden
    if examined.candidates[0][0].view.entry.passage.language != answer.language:
        return True  # there are no words to compare
    new = set(search_tokens(variation.bare)).difference(search_tokens(earlier.tidy))
    told = search_tokens(" ".join(f"{reason.section or ''} {reason.quote}" for reason in answer.reasons))
    return 2 * len(new.intersection(told)) >= len(new)
