"""From the evidence to the answer: the chosen reason, further causes, their quotes and their chains."""

from __future__ import annotations

from dataclasses import dataclass

from language.question import Kind, Question
from language.spans import Span
from models.nli import Nli
from models.reader import Label
from reasoning.answer import Answer, Reason, Verdict
from reasoning.arguments import ENTAILED
from reasoning.candidates import Candidate, propose
from reasoning.companion import companion
from reasoning.evidence import Evidence
from reasoning.graph import Chains, without_redundant
from reasoning.quotes import FURTHER_CAUSE_CHARS, QUOTE_CHARS, make_reason, quote_span, sentences_of, with_left_edge
from reasoning.ranker import Ranker
from reasoning.stance import read_stance

# Another sentence is a further cause when the reader gives its words this probability of being in the answer.
_FURTHER_CAUSE = 0.5
# Once two items of a list are causes, the others very likely are.
_FURTHER_ITEM = 0.15
_VERDICTS: dict[Label, Verdict] = {Label.YES: "yes", Label.NO: "no"}


def answer_to(question: Question, confidence: float, reasons: tuple[Reason, ...] = ()) -> Answer:
    return Answer(
        question=question.text,
        language=question.language,
        kind=question.kind,
        statement=question.statement,
        status="answered" if reasons else "no_answer",
        confidence=round(confidence, 3),
        reasons=reasons,
    )


@dataclass(frozen=True, slots=True)
class Decision:
    answer: Answer
    candidates: tuple[tuple[Candidate, float], ...]  # with their scores, the chosen one first


def decide(evidence: Evidence, ranker: Ranker, nli: Nli, chains: Chains | None) -> Decision:
    ranked = ranker.rank(propose(evidence, nli, ranker.sources))
    if not ranked:
        return Decision(answer_to(evidence.question, 0.0), ())
    chosen = ranked[0][0]
    stance = read_stance(chosen, evidence, nli)
    confidence = ranker.check.chance(ranker.check_features(chosen, stance, evidence))
    label = ranker.judge(stance)[0]
    # A follow-up's claim is the documents' own, so a denial or a yes of it says nothing about its reason.
    if confidence < ranker.threshold or (evidence.given and label != Label.ANSWERS):
        return Decision(answer_to(evidence.question, confidence), ranked)
    return Decision(compose(chosen, label, evidence, confidence, chains), ranked)


def compose(chosen: Candidate, label: Label, evidence: Evidence, confidence: float, chains: Chains | None) -> Answer:
    question, entry = evidence.question, chosen.view.entry
    # The reader may overrule the question's form: "Can you tell me the fee?" asks for a fact.
    kind: Kind = "fact" if question.kind == "yes_no" else question.kind
    if label != Label.ANSWERS:
        kind = "yes_no" if label in _VERDICTS else "why"
    explains = kind == "why" and label == Label.ANSWERS
    causes = [chosen.span]
    if explains:
        causes = [with_left_edge(entry, cause) for cause in without_redundant(entry, causes + _further_causes(chosen))]
    beside = companion(chosen, evidence) if len(causes) == 1 else None
    reasons = tuple(
        make_reason(
            entry,
            cause,
            quote_span(entry, cause, beside, FURTHER_CAUSE_CHARS if position else QUOTE_CHARS),
            _relation(chosen) if explains else "evidence",
            chains.because(entry, cause) if chains and explains else (),
        )
        for position, cause in enumerate(causes)
    )
    status = "contradicted" if label == Label.CONTRADICTS else "answered"
    update = {"kind": kind, "status": status, "verdict": _VERDICTS.get(label)}
    return answer_to(question, confidence, reasons).model_copy(update=update)


def _relation(chosen: Candidate) -> str:
    if chosen.relation:
        return chosen.relation.kind
    return "argument" if chosen.argument and chosen.argument.entailment >= ENTAILED else "cause"


def _further_causes(chosen: Candidate) -> list[Span]:
    if chosen.features["code"] > 0:  # the other rows explain other codes
        return []
    view, entry = chosen.view, chosen.view.entry
    own = sentences_of(entry, chosen.span)

    def cores(item_chance: float) -> list[Span]:
        found: dict[Span, Span] = {}
        for sentence in entry.passage.sentences:
            is_item = sentence.block.kind == own[0].block.kind == "item"
            unit = sentence.block.span if is_item else sentence.span
            if unit not in found and not any(map(unit.overlap, (chosen.span, *view.excluded))):
                core = view.read.core(sentence.span, entry.document.text, item_chance if is_item else _FURTHER_CAUSE)
                # Prose goes on to other matters far more often than a list does, so there both models must be sure.
                if core and (is_item or (view.read.inside(core) + view.skimmed.inside(core)) / 2 >= _FURTHER_CAUSE):
                    found[unit] = core
        return list(found.values())

    if not cores(_FURTHER_CAUSE):
        return []
    causes = cores(_FURTHER_ITEM)
    if chosen.relation and own[0].block.kind == "item":
        # The question is about the list as a whole, and its lead-in says that every item is a cause.
        told = [sentence.block.span for cause in (chosen.span, *causes) for sentence in sentences_of(entry, cause)]
        listed = (each.reason for each in entry.passage.relations if each.effect == chosen.relation.effect)
        causes += [reason for reason in listed if not any(map(reason.overlap, (*told, *view.excluded)))]
    return sorted(causes)
