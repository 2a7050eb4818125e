"""Whether one sentence follows from another, or from the indexed documents."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from heapq import nlargest
from typing import TYPE_CHECKING, Literal

from language.detect import detect_language
from language.question import MAX_QUESTION_CHARS, analyse
from language.sentences import split_sentences
from language.spans import Span
from reasoning.answer import Reason
from reasoning.quotes import make_reason, quote_span
from reasoning.words import keyword_f1

if TYPE_CHECKING:
    from models.nli import Inference
    from models.runtime import Models
    from reasoning.engine import Engine
    from reasoning.evidence import Evidence

Label = Literal["entailment", "neutral", "contradiction", "other"]  # ViNLI's; the first three in NLI's order

LABELS: tuple[Label, ...] = ("entailment", "neutral", "contradiction", "other")
VLSP_LABELS = dict(zip(LABELS, ("agree", "neutral", "disagree", "neutral"), strict=True))
MAX_HYPOTHESIS_CHARS = MAX_QUESTION_CHARS
MAX_PREMISE_CHARS = 100_000
# With a hypothesis, this much fits the model's window in each language.
_READ_CHARS = 1200
# Under these cosines a pair is about different things. NLI tends to call that a contradiction, yet a true one must
# seldom be lost: 1% of a help centre's related pairs lie under the first, and 10% under the second.
_UNRELATED = {"contradiction": 0.1, "neutral": 0.25}
_SENTENCES_READ = 4
_PLAIN = 0.9
# NLI calls any two different rules a contradiction, so a denial must also share this much of its keywords.
_SAME_SUBJECT = 0.5


@dataclass(frozen=True, slots=True)
class Judgement:
    label: Label
    chances: Inference
    similarity: float


@dataclass(frozen=True, slots=True)
class ClaimCheck:
    label: Label
    confidence: float | None  # none where nothing settles the claim
    evidence: tuple[Reason, ...]


def verify_pairs(models: Models, pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
    if not pairs:
        return []
    read = [(_relevant(premise, hypothesis, models), hypothesis) for premise, hypothesis in pairs]
    premises, hypotheses = (models.embedder.embed(list(side)) for side in zip(*read, strict=True))
    judgements = []
    for pair, chances, cosine in zip(read, models.nli.infer(read), (premises * hypotheses).sum(1), strict=True):
        label = LABELS[chances.index(max(chances))]
        unrelated = cosine < _UNRELATED.get(label, -1) or not all(map(str.strip, pair))
        judgements.append(Judgement("other" if unrelated else label, chances, float(cosine)))
    return judgements


def _relevant(premise: str, hypothesis: str, models: Models) -> str:
    """Of a premise too long to read, the sentences nearest to the hypothesis, in their order."""
    if len(premise) <= _READ_CHARS or not premise.strip():
        return premise
    sentences = split_sentences(premise, Span(0, len(premise)), detect_language(premise))
    vectors = models.embedder.embed([hypothesis, *(sentence.of(premise) for sentence in sentences)])
    kept, room = [], _READ_CHARS
    for place in (-vectors[1:] @ vectors[0]).argsort():
        room -= sentences[place].length + 1
        if room < 0:
            break
        kept.append(sentences[place])
    return " ".join(sentence.of(premise) for sentence in sorted(kept))


def check_claim(engine: Engine, claim: str) -> ClaimCheck:
    """A sentence that plainly states or denies the claim settles it; or else the bot's answer to it as a question."""
    question = analyse(claim)
    examined = engine.examine(replace(question, kind="yes_no", tidy=f"{question.tidy.rstrip('.?! ')}?"))
    if plain := _plain_evidence(question.tidy, examined.evidence, engine.models):
        return plain
    answer = examined.answer
    if answer.status == "contradicted" or answer.verdict == "no":
        return ClaimCheck("contradiction", answer.confidence, answer.reasons)
    if answer.verdict == "yes":
        return ClaimCheck("entailment", answer.confidence, answer.reasons)
    return ClaimCheck("neutral", None, ())


def _plain_evidence(claim: str, evidence: Evidence, models: Models) -> ClaimCheck | None:
    scored = [
        (float(vector @ evidence.vector), hit.entry, sentence.span)
        for hit in evidence.hits
        for sentence, vector in zip(hit.entry.passage.sentences, hit.entry.search_vectors[1:], strict=True)
    ]
    nearest = [(entry, span) for _, entry, span in nlargest(_SENTENCES_READ, scored, key=lambda each: each[0])]
    texts = [span.of(entry.document.text) for entry, span in nearest]
    verdicts = models.nli.infer([(text, claim) for text in texts])
    options: list[tuple[Label, float, int]] = [("entailment", each.entailment, n) for n, each in enumerate(verdicts)]
    options += [
        ("contradiction", each.contradiction, n)
        for n, each in enumerate(verdicts)
        if keyword_f1(texts[n], claim) >= _SAME_SUBJECT
    ]
    for label, chance, place in options:
        if chance >= _PLAIN:
            entry, span = nearest[place]
            return ClaimCheck(label, round(chance, 4), (make_reason(entry, span, quote_span(entry, span), "evidence"),))
    return None
