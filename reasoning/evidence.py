"""Narrowing the documents down to the few passages worth reading closely: search, rerank, read."""

from __future__ import annotations

from dataclasses import dataclass

from language.question import Question
from language.tokens import search_tokens
from models.batching import Floats
from models.reader import Reading
from models.runtime import Models
from reasoning.answer import Reason
from retrieval.search import Hit, SearchIndex

_RERANKED = 10
# A passage whose search score is this far below the best one's is almost never the answer.
_SEARCH_MARGIN = 0.25
_READ = 4
# The reader costs four times as much as the reranker, so it skips passages this far behind, in log-odds.
_RERANK_MARGIN = 4.5
_SEARCH_WEIGHT = 10.0  # log-odds for a whole point of search score


@dataclass(frozen=True, slots=True, eq=False)
class Finding:
    hit: Hit
    skimmed: Reading  # by the reranker
    read: Reading


@dataclass(frozen=True, slots=True)
class Evidence:
    question: Question
    vector: Floats
    hits: tuple[Hit, ...]  # all that search found, the best first
    findings: tuple[Finding, ...]  # the most promising first
    in_context: bool  # the text came with the question
    given: tuple[Reason, ...] = ()  # the chain so far, when the question asks for the reason of its last link


def retrieve(question: Question, vector: Floats, index: SearchIndex) -> list[Hit]:
    return index.search(vector, search_tokens(question.tidy), _RERANKED)


def shortlist(question: Question, hits: list[Hit], models: Models) -> list[tuple[Hit, Reading]]:
    if not hits:  # everything was removed a moment ago
        return []
    hits = [hit for hit in hits if hit.score >= hits[0].score - _SEARCH_MARGIN]
    skimmed = list(zip(hits, models.reranker.read(question.tidy, [hit.entry.excerpt for hit in hits]), strict=True))

    def promise(pair: tuple[Hit, Reading]) -> float:
        return pair[1].relevance + _SEARCH_WEIGHT * pair[0].score

    skimmed.sort(key=promise, reverse=True)
    return [pair for pair in skimmed[:_READ] if promise(pair) >= promise(skimmed[0]) - _RERANK_MARGIN]


def read(question: Question, hits: list[Hit], models: Models) -> tuple[Finding, ...]:
    chosen = shortlist(question, hits, models)
    readings = models.reader.read(question.tidy, [hit.entry.excerpt for hit, _ in chosen])
    return tuple(Finding(hit, skimmed, reading) for (hit, skimmed), reading in zip(chosen, readings, strict=True))


def gather(
    question: Question, vector: Floats, index: SearchIndex, models: Models, *, in_context: bool = False
) -> Evidence:
    hits = retrieve(question, vector, index)
    return Evidence(question, vector, tuple(hits), read(question, hits, models), in_context)
