"""Finding passages by meaning (FAISS) and by keywords (BM25), and finding effects like a given text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import bm25s
import faiss
import numpy as np

from discourse.relations import Relation
from models.batching import Floats
from retrieval.entries import Entry

# A passage has a vector for each sentence too, so several neighbours may name the same passage.
_NEIGHBOURS_PER_HIT = 8
# BM25 is squashed into 0..1, reaching a half at this score, and then added to the cosine with this weight.
_KEYWORD_MIDPOINT = 5.0
_KEYWORD_WEIGHT = 0.3


@dataclass(frozen=True, slots=True)
class Hit:
    entry: Entry
    cosine: float
    keyword: float

    @property
    def score(self) -> float:
        return self.cosine + _KEYWORD_WEIGHT * self.keyword


@dataclass(frozen=True, slots=True)
class EffectHit:
    entry: Entry
    relation: Relation
    cosine: float


def faiss_device(wanted: str) -> str:
    """Only a GPU build of FAISS finds GPUs."""
    return "cuda" if wanted == "cuda" and faiss.get_num_gpus() else "cpu"


@cache
def _gpu_resources() -> Any:
    return faiss.StandardGpuResources()


class _Vectors:
    def __init__(self, vectors: Floats, device: str) -> None:
        self._index: Any = faiss.IndexFlatIP(vectors.shape[1])
        if faiss_device(device) == "cuda":
            self._index = faiss.index_cpu_to_gpu(_gpu_resources(), 0, self._index)
        self._index.add(vectors)

    def nearest(self, vector: Floats, count: int) -> list[tuple[int, float]]:
        cosines, rows = self._index.search(vector[None], count)
        return [(int(row), float(cosine)) for row, cosine in zip(rows[0], cosines[0], strict=True) if row >= 0]


class SearchIndex:
    """Built once over at least one entry, and never changed."""

    def __init__(self, entries: Sequence[Entry], device: str = "cpu") -> None:
        self._entries = entries
        self._owners = np.repeat(np.arange(len(entries)), [len(entry.search_vectors) for entry in entries])
        self._meanings = _Vectors(np.concatenate([entry.search_vectors for entry in entries]), device)
        self._relations = [(entry, relation) for entry in entries for relation in entry.passage.relations]
        self._effects = _Vectors(np.concatenate([entry.effect_vectors for entry in entries]), device)
        self._keywords = bm25s.BM25()
        # The empty keyword keeps the vocabulary from being empty, which bm25s refuses.
        self._keywords.index([list(entry.keywords) or [""] for entry in entries], show_progress=False)

    def search(self, vector: Floats, keywords: Sequence[str], count: int) -> list[Hit]:
        scores = self._keywords.get_scores(list(keywords)) if keywords else np.zeros(len(self._entries))
        by_keywords = np.argpartition(-scores, min(count, len(scores) - 1))[:count]
        by_meaning = [self._owners[row] for row, _ in self._meanings.nearest(vector, count * _NEIGHBOURS_PER_HIT)]
        hits = [
            Hit(
                self._entries[position],
                float((self._entries[position].search_vectors @ vector).max()),
                float(scores[position] / (scores[position] + _KEYWORD_MIDPOINT)),
            )
            for position in sorted({*by_meaning, *by_keywords})
        ]
        return sorted(hits, key=lambda hit: -hit.score)[:count]

    def effects_like(self, vector: Floats, count: int) -> list[EffectHit]:
        return [EffectHit(*self._relations[row], cosine) for row, cosine in self._effects.nearest(vector, count)]
