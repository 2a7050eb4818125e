"""How the engine came to an answer, laid out for a person to read."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from scipy.special import expit, softmax

from language.question import Question
from language.spans import Span
from reasoning.answer import Answer, Reason
from reasoning.arguments import ENTAILED
from reasoning.graph import passage_graph
from retrieval.search import Hit

if TYPE_CHECKING:
    from reasoning.candidates import Candidate
    from reasoning.engine import Engine, Examination
    from reasoning.evidence import Finding
    from reasoning.graph import Graph

# The rest differ from these by a word at an edge.
_CANDIDATES_SHOWN = 8
_PASSAGE_CHAINS_SHOWN = 4
_PASSAGE_CHAIN_DEPTH = 3


@dataclass(frozen=True, slots=True)
class Claim:
    """A node of the reason graph."""

    text: str
    source: str | None = None
    relation: str | None = None  # to the claim that it explains
    because: tuple[Claim, ...] = ()


@dataclass(frozen=True, slots=True)
class Considered:
    hit: Hit
    skimmed: float | None  # the chance that it settles the question, by the reranker; None unless it was read
    read: float | None  # and by the reader


@dataclass(frozen=True, slots=True)
class Weighed:
    text: str
    source: str
    relation: str | None  # what the discourse parser or NLI took it for
    score: float
    share: float  # of the ranker's belief
    parts: tuple[tuple[str, float], ...]  # what each feature adds to the score, the weightiest first


@dataclass(frozen=True, slots=True)
class Explanation:
    question: Question
    answer: Answer
    corrected: bool
    threshold: float
    passages: tuple[Considered, ...]
    candidates: tuple[Weighed, ...]
    chain: Claim  # from the statement to the reasons given
    passage_chains: tuple[Claim, ...]  # the relations in the best candidate's passage


def explain(question: Question, engine: Engine) -> Explanation:
    examined = engine.examine(question)
    findings = {id(finding.hit): finding for finding in examined.evidence.findings}
    scored = examined.candidates
    shares = softmax([score for _, score in scored]).tolist() if scored else []
    return Explanation(
        question=question,
        answer=examined.answer,
        corrected=examined.overridden,
        threshold=engine.ranker.threshold,
        passages=tuple(_considered(hit, findings.get(id(hit))) for hit in examined.evidence.hits),
        candidates=tuple(
            _weighed(candidate, score, share, engine)
            for (candidate, score), share in zip(scored[:_CANDIDATES_SHOWN], shares, strict=False)
        ),
        chain=Claim(question.statement, because=tuple(map(_claim, examined.answer.reasons))),
        passage_chains=_passage_chains(examined)[:_PASSAGE_CHAINS_SHOWN],
    )


def _considered(hit: Hit, finding: Finding | None) -> Considered:
    if finding is None:
        return Considered(hit, None, None)
    return Considered(hit, float(expit(finding.skimmed.relevance)), float(expit(finding.read.relevance)))


def _weighed(candidate: Candidate, score: float, share: float, engine: Engine) -> Weighed:
    document, weights = candidate.view.entry.document, engine.ranker.choice.weights
    argued = "argument" if candidate.argument and candidate.argument.entailment >= ENTAILED else None
    parts = [(name, weights[name] * value) for name, value in candidate.features.items() if weights.get(name)]
    return Weighed(
        text=candidate.span.of(document.text),
        source=document.source,
        relation=candidate.relation.kind if candidate.relation else argued,
        score=score,
        share=share,
        parts=tuple(sorted(parts, key=lambda part: -abs(part[1]))),
    )


def _claim(reason: Reason) -> Claim:
    return Claim(reason.text, reason.source, reason.relation, tuple(map(_claim, reason.because)))


def _passage_chains(examined: Examination) -> tuple[Claim, ...]:
    if not examined.candidates:
        return ()
    entry = examined.candidates[0][0].view.entry
    arguments = {each.argument for each, _ in examined.candidates if each.argument and each.view.entry is entry}
    graph: Graph = passage_graph(entry, arguments=[each for each in arguments if each.entailment >= ENTAILED])

    def walk(span: Span, relation: str | None, depth: int) -> Claim:
        causes = sorted(graph[span]) if depth < _PASSAGE_CHAIN_DEPTH else []
        because = tuple(walk(cause, graph[span][cause]["kind"], depth + 1) for cause in causes)
        return Claim(span.of(entry.document.text), entry.document.source, relation, because)

    return tuple(walk(span, None, 0) for span in sorted(graph) if graph[span] and not graph.in_degree(span))
