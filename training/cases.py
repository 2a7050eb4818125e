"""Labelled questions with their evidence, so that many rankers can be tried on one run of the models."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TypeVar

from evaluation.sets import Item, load_items
from language.question import analyse
from models.runtime import Models
from reasoning.context import Context
from reasoning.evidence import Evidence, gather
from reasoning.graph import gather_deeper
from reasoning.quotes import make_reason
from retrieval.entries import Entry
from retrieval.search import SearchIndex
from training.corpus import Split, companies, company_entries, locate, paragraphs

T = TypeVar("T")

# So that no one public set outweighs the help centres, and slow methods finish.
_SAMPLE = 120


@dataclass(frozen=True, slots=True)
class Case:
    item: Item
    evidence: Evidence


def _case(item: Item, index: SearchIndex, models: Models) -> Case:
    question = analyse(item.question)
    vector = models.embedder.embed([question.tidy])[0]
    return Case(item, gather(question, vector, index, models, in_context=item.context is not None))


def _follow_up_cases(folder: Path, entries: Sequence[Entry], index: SearchIndex, models: Models) -> Iterator[Case]:
    """Each chain's second turn, as if the first had been answered rightly."""
    turns = load_items(folder / "chains.jsonl")
    for first, second in zip(turns[::2], turns[1::2], strict=True):
        holders, (span, *_) = locate(entries, first.doc, first.answers)
        if holders:
            trail = [make_reason(holders[0], span, span, "cause")]
            evidence = gather_deeper(analyse(second.question, second.lang), trail, index, models)
            yield Case(second.model_copy(update={"kind": "follow_up"}), evidence)


def company_cases(split: Split, models: Models) -> list[Case]:
    cases = []
    for folder in companies(split):
        entries = company_entries(folder, models.embedder)
        index = SearchIndex.over(entries)
        cases += [_case(item, index, models) for item in load_items(folder / "questions.jsonl")]
        cases += _follow_up_cases(folder, entries, index, models)
    return cases


def context_cases(items: Iterable[Item], models: Models) -> list[Case]:
    indexed = ((item, Context(item.context or "", models.embedder).index) for item in items)
    return [_case(item, index, models) for item, index in indexed if index]


def paragraph_items(public: Path, split: Split) -> dict[str, list[Item]]:
    by_origin: dict[str, list[Item]] = {}
    for paragraph in paragraphs(public, split):
        by_origin.setdefault(paragraph.origin, []).append(paragraph.item)
    return by_origin


def sampled(things: Sequence[T]) -> list[T]:
    return Random(0).sample(things, min(len(things), _SAMPLE))


def dev_cases(public: Path, models: Models) -> list[Case]:
    origins = paragraph_items(public, "dev").values()
    items = [item for own in origins for item in sampled(own)]
    return company_cases("dev", models) + context_cases(items, models)
