"""Candidate answers from the reader, the discourse parser and NLI, each with the features that the ranker weighs."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

import numpy as np

from discourse.relations import Relation
from language.spans import Span
from models.batching import Floats
from models.nli import Nli
from models.reader import Label
from reasoning.answer import Reason
from reasoning.arguments import ENTAILED, Argument, weigh_arguments
from reasoning.evidence import Evidence, Finding
from reasoning.quotes import cover
from reasoning.spans import SpanBelief
from reasoning.words import code_match, keyword_f1, tokens_of
from retrieval.entries import Entry

Source = Literal["reader", "discourse", "arguments"]
SOURCES: tuple[Source, ...] = ("reader", "discourse", "arguments")

_READER_SPANS = 8
_COVERED_SPANS = 20
# Two spans are the same reason when they share this much of their joint length.
_SAME_REASON = 0.5
_SAME_WORDS = 0.75  # word F1
# The question's form speaks for the labels that fit it, by this much in log-odds; a sure reader can still overrule it.
_FORM_BONUS = 3.0
_FITTING = {"why": (Label.ANSWERS, Label.CONTRADICTS), "fact": (Label.ANSWERS,), "yes_no": (Label.YES, Label.NO)}
_RERANKER_SHARE = 0.3
_EDGE_FEATURES = ("length", "read_f1", "read_held", "read_inside", "skimmed_f1", "skimmed_held", "skimmed_inside")


@dataclass(frozen=True, slots=True)
class View:
    """A passage as the models see it for one question."""

    finding: Finding
    read: SpanBelief
    skimmed: SpanBelief
    label: Label  # how it answers, if it does
    label_chance: float
    explains: bool  # it gives a reason, and not a fact or a verdict
    excluded: tuple[Span, ...]
    cosines: Floats  # of the question with the passage, and then with each sentence

    @property
    def entry(self) -> Entry:
        return self.finding.hit.entry


@dataclass(frozen=True, slots=True)
class Candidate:
    view: View
    span: Span
    relation: Relation | None  # the parsed relation whose reason this is
    argument: Argument | None
    features: dict[str, float]


def likeness(first: Span, second: Span) -> float:
    return 2 * first.overlap(second) / max(1, first.length + second.length)


def propose(evidence: Evidence, nli: Nli, sources: Collection[Source] = SOURCES) -> list[Candidate]:
    views = [_view(finding, evidence) for finding in evidence.findings]
    likeliest = max(views, key=lambda view: view.finding.read.relevance, default=None)
    candidates = []
    for view in views:
        relations = view.entry.passage.relations if view.explains and "discourse" in sources else ()
        argues = view.explains and "arguments" in sources and view is likeliest
        arguments = _arguments(view, evidence, relations, nli) if argues else []
        spans = [
            *(_reader_spans(view) if "reader" in sources else ()),
            *(relation.reason for relation in relations if view.entry.passage.span.contains(relation.reason)),
            *(argument.premise for argument in arguments if argument.entailment >= ENTAILED),
        ]
        candidates += [
            _candidate(view, span, evidence, relations, arguments, reads="reader" in sources)
            for span in dict.fromkeys(spans)
            if span.length and not any(map(span.overlap, view.excluded))
        ]
    return candidates


def _view(finding: Finding, evidence: Evidence) -> View:
    entry = finding.hit.entry
    excluded = _already_said(entry, evidence.given)
    scores = (1 - _RERANKER_SHARE) * finding.read.labels + _RERANKER_SHARE * finding.skimmed.labels
    scores[list(_FITTING[evidence.question.kind])] += _FORM_BONUS
    chances = np.exp(scores[1:]) / np.exp(scores[1:]).sum()
    read, skimmed = SpanBelief(entry, finding.read, excluded), SpanBelief(entry, finding.skimmed, excluded)
    label = Label(1 + int(chances.argmax()))
    explains = label == Label.ANSWERS and evidence.question.kind == "why"
    return View(
        finding, read, skimmed, label, float(chances.max()), explains, excluded, entry.search_vectors @ evidence.vector
    )


def _already_said(entry: Entry, given: Sequence[Reason]) -> tuple[Span, ...]:
    """A chain never turns back: to a reason already given, in any article's words, or to what that reason explains."""
    text = entry.document.text
    own = [Span(reason.start, reason.end) for reason in given if reason.source == entry.document.source]

    def said(span: Span) -> bool:
        in_place = any(likeness(span, each) >= _SAME_REASON for each in own)
        return in_place or any(keyword_f1(span.of(text), reason.text) >= _SAME_WORDS for reason in given)

    explained = [each for each in entry.passage.relations if said(each.reason)]
    parts = [part for each in explained for part in (each.reason, each.effect)]
    return (*filter(entry.passage.span.overlap, own), *parts, *filter(said, entry.passage.clauses))


def _reader_spans(view: View) -> list[Span]:
    if not view.read.spans:
        return []
    likeliest = view.read.spans[0]
    # Where the edges are in doubt, a span that covers the rival readings leaves nothing out.
    covers = accumulate((span for span in view.read.spans[:_COVERED_SPANS] if span.overlap(likeliest)), cover)
    return [*view.read.spans[:_READER_SPANS], *view.skimmed.spans[:1], *covers]


def _arguments(view: View, evidence: Evidence, relations: Sequence[Relation], nli: Nli) -> list[Argument]:
    """NLI is slow, so it gets one pair: the reader's clause, if no cue explains it, and the statement's clause."""
    text, clauses = view.entry.document.text, view.entry.passage.clauses
    if not view.read.spans or len(clauses) < 2:
        return []
    likeliest = view.read.spans[0]
    if any(likeness(relation.reason, likeliest) >= _SAME_REASON for relation in relations):
        return []
    premise = max(clauses, key=likeliest.overlap)
    matches = {clause: keyword_f1(clause.of(text), evidence.question.tidy) for clause in clauses if clause != premise}
    conclusion = max(matches, key=matches.__getitem__)
    return weigh_arguments(text, [(premise.trimmed(text, ".,;:"), conclusion)], nli) if matches[conclusion] else []


def _candidate(
    view: View,
    span: Span,
    evidence: Evidence,
    relations: Sequence[Relation],
    arguments: Sequence[Argument],
    *,
    reads: bool,
) -> Candidate:
    entry, finding, question = view.entry, view.finding, evidence.question
    text, asked = entry.document.text, set(tokens_of(question.tidy))
    sentences = entry.passage.sentences
    place = max(range(len(sentences)), key=lambda place: span.overlap(sentences[place].span))
    sentence = sentences[place].span
    features = {
        "read_relevance": finding.read.relevance,
        "skimmed_relevance": finding.skimmed.relevance,
        "cosine": finding.hit.cosine,
        "keyword": finding.hit.keyword,
        "passage_cosine": float(view.cosines[0]),
        "sentence_cosine": float(view.cosines[1 + place]),
        "nearby_cosine": float(view.cosines[max(1, place) : place + 3].max()),
        "passage_words": len(asked.intersection(entry.keywords)) / max(1, len(asked)),
        "code": code_match(question.tidy, sentence.of(text)),
        "length": math.log(span.length),
        "echoes_question": keyword_f1(span.of(text), question.tidy),
    }
    for name, belief in (("read", view.read), ("skimmed", view.skimmed)) if reads else ():
        features[f"{name}_f1"] = belief.expected_f1(span)
        features[f"{name}_held"] = belief.held_by(span)
        features[f"{name}_sentence"] = belief.held_by(sentence)
        features[f"{name}_inside"] = belief.inside(span)
    if question.kind == "fact":  # a fact is a few words and a reason a clause, so their edges are weighed apart
        features |= {f"fact_{name}": features[name] for name in _EDGE_FEATURES if name in features}
    relation = max(relations, key=lambda relation: likeness(relation.reason, span), default=None)
    if relation and (shared := likeness(relation.reason, span)) >= _SAME_REASON:
        effect_vector = entry.effect_vectors[entry.passage.relations.index(relation)]
        features["relation"] = shared
        features["relation_is_circumstance"] = float(relation.kind == "circumstance")
        features["effect_cosine"] = float(effect_vector @ evidence.vector)
        features["effect_words"] = keyword_f1(relation.effect.of(text), question.tidy)
    else:
        relation = None
    argument = next((each for each in arguments if likeness(each.premise, span) >= _SAME_REASON), None)
    if argument:
        features["argument"] = argument.entailment
    return Candidate(view, span, relation, argument, features)
