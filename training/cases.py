"""Labelled questions with their evidence, so that many rankers can be tried on one run of the models."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from evaluation.sets import Item, load_items
from language.question import analyse
from models.runtime import Models
from reasoning.context import Context
from reasoning.evidence import Evidence, gather
from retrieval.search import SearchIndex
from training.corpus import Split, companies, company_entries, paragraphs

# So that no one public set outweighs the help centres.
_PER_ORIGIN = 120


@dataclass(frozen=True, slots=True)
class Case:
    item: Item
    evidence: Evidence


def _case(item: Item, index: SearchIndex, models: Models) -> Case:
    question = analyse(item.question)
    vector = models.embedder.embed([question.tidy])[0]
    return Case(item, gather(question, vector, index, models, in_context=item.context is not None))


def company_cases(split: Split, models: Models) -> list[Case]:
    cases = []
    for folder in companies(split):
        index = SearchIndex.over(company_entries(folder, models.embedder))
        items = load_items(folder / "questions.jsonl")
        cases += [_case(item, index, models) for item in items]
    return cases


def context_cases(items: Iterable[Item], models: Models) -> list[Case]:
    indexed = ((item, Context(item.context or "", models.embedder).index) for item in items)
    return [_case(item, index, models) for item, index in indexed if index]


def paragraph_items(public: Path, split: Split) -> dict[str, list[Item]]:
    by_origin: dict[str, list[Item]] = {}
    for paragraph in paragraphs(public, split):
        by_origin.setdefault(paragraph.origin, []).append(paragraph.item)
    return by_origin


def dev_cases(public: Path, models: Models) -> list[Case]:
    origins = paragraph_items(public, "dev").values()
    items = [item for own in origins for item in Random(0).sample(own, min(len(own), _PER_ORIGIN))]
    return company_cases("dev", models) + context_cases(items, models)
