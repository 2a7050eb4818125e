"""Replies from a very large index against a small one: python -m evaluation.scale_benchmark COUNT SCRATCH COMPANY...

COMPANY is a folder with docs/ and questions.jsonl. The small index holds their documents, and the large one is filled
up to COUNT passages with synthetic ones. An index that is already in SCRATCH is reused.
"""

from __future__ import annotations

import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from statistics import mean, median

import numpy as np

from evaluation.sets import load_items
from language.question import Question, analyse
from language.tokens import search_tokens
from models.runtime import Models
from reasoning.engine import Engine
from reasoning.indexing import index_source
from reasoning.library import Library
from reasoning.upkeep import recipe_of
from retrieval.entries import Entry
from retrieval.keywords import Bm25, Scores, highest
from retrieval.saved import SavedIndex
from retrieval.search import KEYWORD_WEIGHT, squashed
from retrieval.sources import Known, Source
from retrieval.store import Store, Update

_QUESTIONS = 100
_RECALL_AT = 20
_LIKENESS = 0.5  # the correlation of a synthetic vector with the real one that it was made from


def synthetic(real: Sequence[Entry], seed: int) -> Iterator[Entry]:
    """A real passage's text, with its vectors moved at random so that the mean and covariance of all stay the same.

    Half of its keywords are those of another passage in its language.
    """
    random = np.random.default_rng(seed)
    vectors = np.concatenate([entry.vectors for entry in real])
    centre = vectors.mean(axis=0)
    spread, axes = np.linalg.eigh(np.cov(vectors.T))
    shape = (axes * np.sqrt(spread.clip(0))).T.astype(np.float32)
    moves = random.standard_normal((len(real), len(centre)), np.float32) @ shape
    peers = defaultdict(list)
    for entry in real:
        peers[entry.passage.language].append(entry)
    for entry, move in zip(real, moves, strict=True):
        moved = centre + _LIKENESS * (entry.vectors - centre) + (1 - _LIKENESS**2) ** 0.5 * move
        others = peers[entry.passage.language]
        own = [
            word for word, kept in zip(entry.keywords, random.random(len(entry.keywords)) < 0.5, strict=True) if kept
        ]
        keywords = (*own, *others[random.integers(len(others))].keywords[seed % 2 :: 2])
        yield replace(entry, keywords=keywords, vectors=moved / np.linalg.norm(moved, axis=1, keepdims=True))


def fill(large: Store, small: Store, count: int, models: Models) -> None:
    real = [entry for _, (_, entry) in sorted(small.passages.entries(small.passages.everything().added).items())]
    while (size := large.passage_count()) < count:
        made = groupby(list(synthetic(real, size))[: count - size], key=lambda entry: entry.document)
        updates = [
            Update(f"{size}/{n}", Known(document.source, "", "", False), document, list(entries))
            for n, (document, entries) in enumerate(made)
        ]
        large.write(Source("synthetic", "written"), updates, recipe_of(models))
    SavedIndex(large).keep_up()


def recall(store: Store, models: Models, questions: Sequence[Question]) -> str:
    """Against the exact score of every passage. The saved index must be up to date."""
    saved = SavedIndex(store).load()
    if saved is None:
        return "exact"
    segment, index = saved[1], Library(store, models).index()
    vectors = models.embedder.embed([question.tidy for question in questions])
    places = {number: place for place, number in enumerate(segment.ids.tolist())}
    cosines = np.full((len(places), len(questions)), -1, np.float32)
    for number, _, meanings, _ in store.passages.searchable(list(places)):
        cosines[places[number]] = (meanings @ vectors.T).max(axis=0)

    def share_found(vector: Scores, keywords: Sequence[str], own_cosines: Scores) -> float:
        raw = Bm25(keywords, [segment.keywords]).scores(segment.keywords, np.arange(len(places)))
        exact = own_cosines + KEYWORD_WEIGHT * squashed(raw)
        least = exact[highest(exact, _RECALL_AT)].min() - 1e-5
        return float(sum(hit.score >= least for hit in index.search(vector, keywords, _RECALL_AT)) / _RECALL_AT)

    asked = list(zip(questions, vectors, cosines.T, strict=True))
    hybrid = mean(share_found(vector, search_tokens(question.tidy), own) for question, vector, own in asked)
    return f"{hybrid:.3f}, and {mean(share_found(vector, [], own) for _, vector, own in asked):.3f} by meaning alone"


def time_replies(stores: Sequence[Store], questions: Sequence[Question]) -> None:
    """In turns, so that a busy moment costs both alike."""
    engines = [Engine(Models(), store) for store in stores]
    for engine, store in zip(engines, stores, strict=True):
        started = time.perf_counter()
        engine.library.index()
        print(f"{store.passage_count():,} passages load in {time.perf_counter() - started:.2f} s")
        engine.warm_up()
    for step in (Engine.answer, Engine.search):
        times = np.zeros((len(engines), len(questions), 2))
        for number, question in enumerate(questions):
            for own, engine in zip(times, engines, strict=True):
                own[number] -= time.perf_counter(), time.process_time()
                step(engine, question)
                own[number] += time.perf_counter(), time.process_time()
        medians = (f"{1e3 * median(own[:, 0]):.1f} ms ({1e3 * median(own[:, 1]):.1f} of CPU)" for own in times)
        print(f"Median {step.__name__}:", " against ".join(medians), flush=True)


def run(count: int, scratch: Path, companies: Sequence[Path]) -> None:
    scratch.mkdir(parents=True, exist_ok=True)
    models, large, small = Models(), Store(scratch / "large.sqlite3"), Store(scratch / "small.sqlite3")
    for company in companies:
        for store in (small, large):
            index_source(company / "docs", store, models)
    fill(large, small, count, models)
    items = [item for company in companies for item in load_items(company / "questions.jsonl")]
    questions = [analyse(item.question) for item in items[:: max(1, len(items) // _QUESTIONS)]]
    print(f"Recall at {_RECALL_AT} on {len(questions)} questions:", recall(large, models, questions), flush=True)
    time_replies([large, small], questions)


if __name__ == "__main__":
    run(int(sys.argv[1]), Path(sys.argv[2]), list(map(Path, sys.argv[3:])))
