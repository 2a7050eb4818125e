"""Whether two questions, in any of the languages, are about the same problem.

The models cannot tell alone: to them "I can't withdraw" entails "I can't deposit", and the words that two questions
share outweigh the one on which they differ. So terms are compared first, and the models judge only what is left.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from language.question import Question
from language.terms import AGENT, NEGATION, Term, terms_of

if TYPE_CHECKING:
    from models.batching import Floats
    from models.runtime import Models

# Questions whose vectors are further apart than this are never the same, whatever their terms.
LEAST_COSINE = 0.4


@dataclass(frozen=True, slots=True)
class _Bar:
    """The least cosines that let two questions pass when they do not have all their words in common."""

    questions: float
    differing_words: float


# A wrong match gives a customer a wrong answer; a wrong group only makes staff read one more line.
_SAME = _Bar(questions=0.85, differing_words=0.75)
_ALIKE = _Bar(questions=0.75, differing_words=0.65)
_ENTAILMENT = 0.8


@dataclass(frozen=True, eq=False)
class Asked:
    question: Question
    vector: Floats

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return terms_of(self.question)

    def beyond(self, other: Asked) -> list[Term]:
        shared = {term.key for term in other.terms}
        return [term for term in self.terms if term.key not in shared]


def same_problem(first: Asked, second: Asked, models: Models) -> bool:
    """Sure enough to give one question the other's answer."""
    if first.question.tidy.casefold() == second.question.tidy.casefold():
        return True
    differences = first.beyond(second) + second.beyond(first)
    if first.question.kind != second.question.kind or any(term.exact for term in differences):
        return False
    if not _near(first, second, _SAME, models):
        return False
    # The same terms may differ in who does what to whom, unless they stand in the same order and voice.
    own, others = ([(term.key, term.direction == AGENT) for term in each.terms] for each in (first, second))
    if own == others:
        return True
    texts = first.question.tidy, second.question.tidy
    return all(verdict.entailment >= _ENTAILMENT for verdict in models.nli.infer([texts, (texts[1], texts[0])]))


def alike(first: Asked, second: Asked, models: Models) -> bool:
    """Near enough for one article to answer both. One may say more than the other, but not something else."""
    own, others = ({term.key for term in a.beyond(b) if term.exact} for a, b in ((first, second), (second, first)))
    return not (own and others) and NEGATION not in own | others and _near(first, second, _ALIKE, models)


def _near(first: Asked, second: Asked, bar: _Bar, models: Models) -> bool:
    cosine = float(first.vector @ second.vector)
    if cosine < LEAST_COSINE or _reversed(first, second):
        return False
    differing = [" ".join(term.word for term in a.beyond(b)) for a, b in ((first, second), (second, first))]
    # With no term at all, as in "why is that?", nothing has been compared.
    if first.terms and not any(differing):
        return True
    if cosine < bar.questions or not all(differing):
        return cosine >= bar.questions
    own, others = models.embedder.embed(differing)
    return float(own @ others) >= bar.differing_words


def _reversed(first: Asked, second: Asked) -> bool:
    """One says "from" where the other says "to"."""
    own, others = ({(term.key, term.direction) for term in each.terms if term.direction} for each in (first, second))
    return bool({key for key, _ in own - others} & {key for key, _ in others - own})
