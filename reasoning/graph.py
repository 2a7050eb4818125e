"""The reason graph: each edge leads from an effect to its reason."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import networkx as nx

from language.packs import PACKS
from language.question import Question
from language.spans import Span
from models.runtime import Models
from reasoning.answer import Reason
from reasoning.arguments import Argument
from reasoning.evidence import Evidence, Finding, read, retrieve
from reasoning.quotes import make_reason, quote_span
from reasoning.spans import SpanBelief
from retrieval.entries import Entry
from retrieval.search import EffectHit, SearchIndex

if TYPE_CHECKING:
    Graph = nx.DiGraph[Span]

# Every link is a guess, and the customer can always ask for the next one.
_CHAIN_DEPTH = 2
# A reason is another passage's effect when their vectors are this near and NLI is this sure.
_LINK_COSINE = 0.55
_LINK_ENTAILMENT = 0.9
_EFFECTS_TRIED = 4
# Log-odds. In a reason's own passage the reader often takes what follows from it for what explains it.
_SURE_WITHOUT_CUE = 3.5


def why_question(claim: str, language: str) -> str:
    """The question that asks for the reason of a reason."""
    return PACKS[language].why_template.format(" ".join(claim.split()))


def gather_deeper(question: Question, trail: Sequence[Reason], index: SearchIndex, models: Models) -> Evidence:
    """The evidence for "and why is that?": the last reason of `trail` becomes the statement."""
    claim = trail[-1].text
    asked = replace(question, kind="why", statement=claim, tidy=why_question(claim, question.language))
    vector = models.embedder.embed([asked.tidy])[0]
    hits = retrieve(asked, vector, index)
    # The passage that the claim comes from matches it word for word, and would crowd out those that explain it.
    own = [hit for hit in hits if any(_holds(hit.entry, reason) for reason in trail)]
    findings = [finding for finding in read(asked, own, models) if _goes_deeper(finding, trail[-1])]
    findings += read(asked, [hit for hit in hits if hit not in own], models)
    return Evidence(asked, vector, tuple(hits), tuple(findings), in_context=False, given=tuple(trail))


def _goes_deeper(finding: Finding, reason: Reason) -> bool:
    entry, claim = finding.hit.entry, Span(reason.start, reason.end)
    has_cue = _holds(entry, reason) and any(relation.effect.overlap(claim) for relation in entry.passage.relations)
    return finding.read.relevance > (0 if has_cue else _SURE_WITHOUT_CUE)


def _holds(entry: Entry, reason: Reason) -> bool:
    return entry.document.source == reason.source and entry.passage.span.contains(Span(reason.start, reason.end))


def _same_claim(first: Span, second: Span) -> bool:
    return first.overlap(second) > max(first.length, second.length) / 2


def passage_graph(entry: Entry, claims: Iterable[Span] = (), arguments: Iterable[Argument] = ()) -> Graph:
    """Nodes are the relations' parts and `claims`. A node that is some relation's effect leads to its reason."""
    links = [(relation.effect, relation.reason, str(relation.kind)) for relation in entry.passage.relations]
    links += [(argument.conclusion, argument.premise, "argument") for argument in arguments]
    graph: Graph = nx.DiGraph()
    graph.add_nodes_from([*claims, *(part for effect, reason, _ in links for part in (effect, reason))])
    for effect, reason, kind in reversed(links):
        for node in list(graph):
            if _same_claim(node, effect) and not node.overlap(reason) and entry.passage.span.contains(reason):
                graph.add_edge(node, reason, kind=kind)
    return graph


def without_redundant(entry: Entry, causes: Sequence[Span]) -> list[Span]:
    """Drop a cause that only explains another of them: it belongs in that one's chain. The first always stays."""
    graph = passage_graph(entry, causes)
    deeper = [span for cause in causes for span in nx.descendants(graph, cause)]
    return [causes[0], *(cause for cause in causes[1:] if not any(_same_claim(cause, span) for span in deeper))]


class Chains:
    """Walks from a reason to its own reasons: in its passage, or else wherever another passage has it as an effect."""

    def __init__(self, index: SearchIndex, models: Models) -> None:
        self._index = index
        self._models = models

    def because(self, entry: Entry, span: Span, above: Sequence[tuple[Entry, Span]] = ()) -> tuple[Reason, ...]:
        if len(above) == _CHAIN_DEPTH:
            return ()
        path = [*above, (entry, span)]
        graph = passage_graph(entry, [span])
        # When something happens is not why it does, unless that was the question.
        steps = [(entry, cause, edge["kind"]) for cause, edge in graph[span].items() if edge["kind"] != "circumstance"]
        for holder, cause, kind in steps or self._elsewhere(entry, span):
            if not any(holder.document is seen.document and cause.overlap(old) for seen, old in path):
                return (make_reason(holder, cause, quote_span(holder, cause), kind, self.because(holder, cause, path)),)
        return ()

    def _elsewhere(self, entry: Entry, span: Span) -> Iterable[tuple[Entry, Span, str]]:
        claim = span.of(entry.document.text)
        for hit in self._index.effects_like(self._models.embedder.embed([claim])[0], _EFFECTS_TRIED):
            relation = hit.relation
            if hit.entry is entry or hit.cosine < _LINK_COSINE or not hit.entry.passage.span.contains(relation.reason):
                continue
            effect = relation.effect.of(hit.entry.document.text)
            entailed = self._models.nli.infer([(effect, claim)])[0].entailment >= _LINK_ENTAILMENT
            if entailed and self._reader_agrees(hit, why_question(claim, entry.passage.language)):
                yield hit.entry, relation.reason, relation.kind

    def _reader_agrees(self, hit: EffectHit, question: str) -> bool:
        """NLI alone finds entailment between many unrelated fragments of sentences."""
        reading = self._models.reader.read(question, [hit.entry.excerpt])[0]
        return reading.relevance > 0 and SpanBelief(hit.entry, reading).expected_f1(hit.relation.reason) > 0.5
