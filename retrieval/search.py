"""Finding passages by meaning (FAISS) and by keywords (BM25), and finding effects like a given text."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest
from typing import Protocol

import numpy as np

from discourse.relations import Relation
from retrieval.entries import Entry
from retrieval.keywords import Bm25, Scores, highest
from retrieval.segments import Segment

# A passage has a vector for each sentence too, so several neighbours may name the same passage.
_NEIGHBOURS_PER_HIT = 8
# So many candidates, from meaning and again from keywords, are scored with their stored vectors.
_SCORED_PER_HIT = 6
# BM25 is squashed into 0..1, reaching a half at this score, and then added to the cosine with this weight.
_KEYWORD_MIDPOINT = 5.0
KEYWORD_WEIGHT = 0.3
# A search starts again when a passage that it found was replaced meanwhile.
_ATTEMPTS = 3


def squashed(bm25: Scores) -> Scores:
    return bm25 / (bm25 + np.float32(_KEYWORD_MIDPOINT))


@dataclass(frozen=True, slots=True)
class Hit:
    entry: Entry
    cosine: float
    keyword: float

    @property
    def score(self) -> float:
        return self.cosine + KEYWORD_WEIGHT * self.keyword


@dataclass(frozen=True, slots=True)
class EffectHit:
    entry: Entry
    relation: Relation
    cosine: float


class Shelf(Protocol):
    """Where passages are kept. An id that is no longer there is left out of a result."""

    def segments(self) -> Sequence[Segment]: ...

    def vectors(self, ids: Collection[int], *, effects: bool = False) -> Mapping[int, Scores]: ...

    def entries(self, ids: Collection[int]) -> Mapping[int, Entry]: ...


class _InMemory:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self._segment = Segment.over(
            (n, entry.keywords, entry.search_vectors, entry.effect_vectors) for n, entry in enumerate(entries)
        )

    def segments(self) -> Sequence[Segment]:
        return [self._segment]

    def vectors(self, ids: Collection[int], *, effects: bool = False) -> Mapping[int, Scores]:
        return {n: self._entries[n].effect_vectors if effects else self._entries[n].search_vectors for n in ids}

    def entries(self, ids: Collection[int]) -> Mapping[int, Entry]:
        return {n: self._entries[n] for n in ids}


class SearchIndex:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf

    @classmethod
    def over(cls, entries: Sequence[Entry]) -> SearchIndex:
        return cls(_InMemory(entries))

    def search(self, vector: Scores, keywords: Sequence[str], count: int) -> list[Hit]:
        for _ in range(_ATTEMPTS):
            candidates = self._candidates(vector, keywords, count)
            vectors = self._shelf.vectors(candidates)
            scores = {n: (own @ vector).max() + KEYWORD_WEIGHT * candidates[n] for n, own in vectors.items()}
            best = nlargest(count, sorted(scores), key=scores.__getitem__)
            entries = self._shelf.entries(best)
            if len(vectors) == len(candidates) and len(entries) == len(best):
                break
        hits = [
            Hit(entries[n], float((entries[n].search_vectors @ vector).max()), candidates[n])
            for n in best
            if n in entries
        ]
        return sorted(hits, key=lambda hit: -hit.score)

    def _candidates(self, vector: Scores, keywords: Sequence[str], count: int) -> dict[int, float]:
        """The ids of the passages worth scoring exactly, each with its keyword score."""
        segments = self._shelf.segments()
        bm25 = Bm25(keywords, [segment.keywords for segment in segments])
        scored = count * _SCORED_PER_HIT
        by_meaning: list[tuple[float, int, float]] = []
        by_keywords: list[tuple[float, int, float]] = []
        for segment in segments:
            near, cosines = segment.meanings.nearest(vector, count * _NEIGHBOURS_PER_HIT, count, segment.keywords.alive)
            positions = np.concatenate([near, bm25.best(segment.keywords, scored)])
            raw = bm25.scores(segment.keywords, positions)
            ids, shares = segment.ids[positions].tolist(), squashed(raw)
            rough = cosines + KEYWORD_WEIGHT * shares[: len(near)]
            by_meaning += ((rough[n], ids[n], shares[n]) for n in highest(rough, scored))
            by_keywords += ((raw[n], ids[n], shares[n]) for n in range(len(near), len(ids)))
        return {n: float(keyword) for found in (by_meaning, by_keywords) for _, n, keyword in nlargest(scored, found)}

    def effects_like(self, vector: Scores, count: int) -> list[EffectHit]:
        ids: list[int] = []
        for segment in self._shelf.segments():
            ids += segment.ids[segment.effects.nearest(vector, count, count, segment.keywords.alive)[0]].tolist()
        found = [
            (cosine, n, place)
            for n, own in sorted(self._shelf.vectors(ids, effects=True).items())
            for place, cosine in enumerate((own @ vector).tolist())
        ]
        best = nlargest(count, found, key=lambda each: each[0])
        entries = self._shelf.entries({n for _, n, _ in best})
        return [
            EffectHit(entries[n], entries[n].passage.relations[place], cosine)
            for cosine, n, place in best
            if n in entries
        ]
