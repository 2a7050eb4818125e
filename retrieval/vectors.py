"""Nearest vectors with FAISS: exact while they are few, and compressed once they are many."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import faiss
import numpy as np
from numpy.typing import NDArray

from retrieval.keywords import Ids, Mask, Scores

# Searching this many exactly takes about 3 ms and 60 MB. They are also enough to train the compression.
EXACT_VECTORS = 40_000
_LISTS = 256
_LISTS_SEARCHED = 128
_LISTS_SKIMMED = 8
_QUERIES_AT_ONCE = 1_000
# Compressed cosines are rough, so this many times more neighbours are handed on for exact scoring.
_ROUGH_FACTOR = 12
_MOST_NEIGHBOURS = 2048  # FAISS's limit on a GPU


def faiss_device(wanted: str) -> str:
    """Only a GPU build of FAISS finds GPUs."""
    return "cuda" if wanted == "cuda" and faiss.get_num_gpus() else "cpu"


@cache
def _gpu_resources() -> Any:
    return faiss.StandardGpuResources()


@dataclass(frozen=True, slots=True, eq=False)
class Vectors:
    index: Any
    owners: NDArray[np.int32]  # for each vector, the position of its passage

    @property
    def compressed(self) -> bool:
        return isinstance(self.index, faiss.IndexIVF)

    def on(self, device: str) -> Vectors:
        """The compressed kind is made for a CPU's registers, and stays there."""
        if faiss_device(device) == "cpu" or self.compressed:
            return self
        return replace(self, index=faiss.index_cpu_to_gpu(_gpu_resources(), 0, self.index))

    def nearest(self, vector: Scores, neighbours: int, passages: int, alive: Mask) -> tuple[Ids, Scores]:
        """The living owners of the nearest vectors, with their best cosines; at least `passages` if there are any."""
        if not len(self.owners):
            return np.empty(0, np.int64), np.empty(0, np.float32)
        most = min(len(self.owners), _MOST_NEIGHBOURS)
        neighbours *= _ROUGH_FACTOR if self.compressed else 1
        while True:
            (cosines,), (rows,) = self._search(vector[None], min(neighbours, most), _LISTS_SEARCHED)
            living = (rows >= 0) & alive[self.owners[rows]]
            owners, firsts = np.unique(self.owners[rows[living]], return_index=True)
            if (len(owners) >= passages and 2 * living.sum() >= len(rows)) or neighbours >= most:
                return owners.astype(np.int64), cosines[living][firsts]
            neighbours *= 2

    def neighbours(self, vectors: Sequence[Scores], count: int) -> Iterator[list[int]]:
        """For each of many vectors, the owners of the nearest. Only very near ones are sure to be found."""
        for start in range(0, len(vectors), _QUERIES_AT_ONCE):
            _, found = self._search(np.stack(vectors[start : start + _QUERIES_AT_ONCE]), count, _LISTS_SKIMMED)
            yield from (self.owners[rows[rows >= 0]].tolist() for rows in found)

    def _search(self, vectors: Scores, count: int, lists: int) -> Any:
        options = faiss.SearchParametersIVF()
        options.nprobe = lists
        return self.index.search(vectors, count, params=options if self.compressed else None)


class VectorsBuilder:
    """The first vectors train the compression, so they must come in no particular order."""

    def __init__(self) -> None:
        self._index: Any = None
        self._owners = array("i")
        self._waiting: list[Scores] = []
        self._added = 0

    def add(self, position: int, vectors: Scores) -> None:
        self._owners.extend([position] * len(vectors))
        self._waiting.append(vectors)
        if len(self._owners) - self._added > EXACT_VECTORS:
            self._flush()

    def finish(self) -> Vectors:
        if self._waiting:
            self._flush()
        return Vectors(self._index or faiss.IndexFlatIP(1), np.array(self._owners, np.int32))

    def _flush(self) -> None:
        vectors = np.concatenate(self._waiting)
        if self._index is None:
            self._index = _compressing(vectors) if len(vectors) > EXACT_VECTORS else faiss.IndexFlatIP(vectors.shape[1])
        self._index.add(vectors)
        self._waiting, self._added = [], len(self._owners)


def _compressing(sample: Scores) -> Any:
    """Two bits a dimension: a sixteenth of the exact size."""
    width = sample.shape[1]
    index: Any = faiss.index_factory(width, f"IVF{_LISTS},PQ{width // 2}x4fs", faiss.METRIC_INNER_PRODUCT)
    index.train(sample)
    return index
