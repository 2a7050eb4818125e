"""BM25 over postings that are cheap to build, to save and to search in part."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int64]
Mask = NDArray[np.bool_]
Scores = NDArray[np.float32]

# Lucene's formula, with the constants that the ranker was fitted to.
_K1, _B = 1.5, 0.75
# A search adds up this many postings, from its rarest words; the common ones then only rescore the best passages.
_POSTINGS_READ = 200_000
_RESCORED = 1_000
# Among more postings than this, the removed ones are estimated and not counted.
_POSTINGS_COUNTED = 10_000


def terms_of(keywords: Iterable[str]) -> NDArray[np.uint32]:
    """Hashes spare a vocabulary. Among 100,000 words, one in 40,000 shares its hash with another."""
    return np.fromiter(map(crc32, map(str.encode, keywords)), np.uint32)


@dataclass(frozen=True, slots=True, eq=False)
class Postings:
    """For each term, the positions of the passages that hold it and how often they do."""

    terms: NDArray[np.uint32]
    starts: Ids
    positions: NDArray[np.int32]
    counts: NDArray[np.uint16]
    lengths: NDArray[np.float32]

    @classmethod
    def over(cls, passages: Sequence[NDArray[np.uint32]]) -> Postings:
        lengths = np.array([len(terms) for terms in passages], np.int64)
        keys = np.concatenate([np.empty(0, np.uint32), *passages], dtype=np.uint64)
        keys <<= np.uint64(32)
        keys |= np.repeat(np.arange(len(passages), dtype=np.uint32), lengths)
        keys.sort()
        starts = _run_starts(keys)
        counts, keys = np.diff(starts).astype(np.uint16), keys[starts[:-1]]
        terms = (keys >> np.uint64(32)).astype(np.uint32)
        starts = _run_starts(terms)
        return cls(terms[starts[:-1]], starts, keys.astype(np.int32), counts, lengths.astype(np.float32))

    def of(self, term: np.uint32) -> tuple[NDArray[np.int32], NDArray[np.uint16]]:
        first, last = self.terms.searchsorted(term), self.terms.searchsorted(term, "right")
        own = slice(self.starts[first], self.starts[last])
        return self.positions[own], self.counts[own]


def _run_starts(ordered: NDArray[np.unsignedinteger]) -> Ids:
    """Where each run of equal values starts, and where the last one ends."""
    edges = np.ones(len(ordered) + 1, bool)
    edges[1:-1] = ordered[1:] != ordered[:-1]
    return np.flatnonzero(edges)


@dataclass(frozen=True, slots=True, eq=False)
class Keywords:
    """Postings, of which some passages may have been removed."""

    postings: Postings
    alive: Mask
    size: int
    length: float

    @classmethod
    def of(cls, postings: Postings, alive: Mask) -> Keywords:
        return cls(postings, alive, int(alive.sum()), float(postings.lengths[alive].sum(dtype=np.float64)))

    def frequency(self, term: np.uint32) -> float:
        positions, _ = self.postings.of(term)
        if len(positions) > _POSTINGS_COUNTED:
            return len(positions) * self.size / len(self.alive)
        return float(np.count_nonzero(self.alive[positions]))


class Bm25:
    """One query, weighed by the statistics of all the parts, so that their scores compare."""

    def __init__(self, keywords: Sequence[str], parts: Sequence[Keywords]) -> None:
        size = sum(part.size for part in parts)
        self._mean_length = sum(part.length for part in parts) / max(size, 1)
        repeats = Counter(terms_of(keywords))
        found = sorted((sum(part.frequency(term) for part in parts), term) for term in repeats)
        self._weights = {term: repeats[term] * log(1 + (size - n + 0.5) / (n + 0.5)) for n, term in found if n}

    def best(self, part: Keywords, count: int) -> Ids:
        """The positions of the passages that score highest."""
        scores = np.zeros(len(part.alive), np.float32)
        read = 0
        for term in self._weights:
            positions, counts = part.postings.of(term)
            if read and read + len(positions) > _POSTINGS_READ:
                break
            read += len(positions)
            scores[positions] += self._gain(term, counts, part.postings.lengths[positions])
        matching = np.flatnonzero((scores > 0) & part.alive)
        likely = np.sort(matching[highest(scores[matching], max(count, _RESCORED))])
        return likely[highest(self.scores(part, likely), count)]

    def scores(self, part: Keywords, wanted: Ids) -> Scores:
        scores = np.zeros(len(wanted), np.float32)
        lengths, narrow = part.postings.lengths[wanted], wanted.astype(np.int32)
        for term in self._weights:
            positions, counts = part.postings.of(term)
            if len(positions):
                places = np.minimum(positions.searchsorted(narrow), len(positions) - 1)
                scores += self._gain(term, counts[places] * (positions[places] == narrow), lengths)
        return scores

    def _gain(self, term: np.uint32, counts: NDArray[np.uint16], lengths: NDArray[np.float32]) -> Scores:
        damping = _K1 * (1 - _B) + _K1 * _B / self._mean_length * lengths
        return np.asarray(counts / (counts + damping) * self._weights[term], np.float32)


def highest(scores: Scores, count: int) -> Ids:
    """The places of the `count` highest scores, in no order."""
    return np.argpartition(-scores, count)[:count] if len(scores) > count else np.arange(len(scores))
