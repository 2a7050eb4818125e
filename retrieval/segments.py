"""A search index over some passages. It is never changed: an edit hides passages in it, and adds another."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import faiss
import numpy as np
from numpy.typing import NDArray

from retrieval.keywords import Ids, Keywords, Postings, Scores, terms_of
from retrieval.vectors import Vectors, VectorsBuilder

Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True, slots=True, eq=False)
class Segment:
    ids: Ids
    meanings: Vectors
    effects: Vectors
    keywords: Keywords

    @classmethod
    def over(cls, passages: Iterable[tuple[int, Sequence[str], Scores, Scores]]) -> Segment:
        """From each passage's id, keywords, search vectors and effect vectors."""
        ids, terms, meanings, effects = [], [], VectorsBuilder(), VectorsBuilder()
        for position, (number, keywords, own_meanings, own_effects) in enumerate(passages):
            ids.append(number)
            terms.append(terms_of(keywords))
            meanings.add(position, own_meanings)
            effects.add(position, own_effects)
        return cls._whole(np.array(ids, np.int64), meanings.finish(), effects.finish(), Postings.over(terms))

    @classmethod
    def _whole(cls, ids: Ids, meanings: Vectors, effects: Vectors, postings: Postings) -> Segment:
        return cls(ids, meanings, effects, Keywords.of(postings, np.ones(len(ids), bool)))

    @property
    def size(self) -> int:
        return self.keywords.size

    @property
    def living_ids(self) -> Ids:
        return self.ids[self.keywords.alive]

    def without(self, ids: Sequence[int]) -> Segment:
        alive = self.keywords.alive & ~np.isin(self.ids, np.array(ids, np.int64))
        return replace(self, keywords=Keywords.of(self.keywords.postings, alive))

    def on(self, device: str) -> Segment:
        return replace(self, meanings=self.meanings.on(device), effects=self.effects.on(device))

    def as_arrays(self) -> Arrays:
        arrays = {field.name: getattr(self.keywords.postings, field.name) for field in fields(Postings)}
        for name, vectors in (("meanings", self.meanings), ("effects", self.effects)):
            # FAISS's own files cannot have a path outside ASCII on every system.
            arrays |= {name: faiss.serialize_index(vectors.index), f"{name}_owners": vectors.owners}
        return {"ids": self.ids, **arrays}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Segment:
        meanings, effects = (
            Vectors(faiss.deserialize_index(arrays[name]), arrays[f"{name}_owners"]) for name in ("meanings", "effects")
        )
        postings = Postings(*(arrays[field.name] for field in fields(Postings)))
        return cls._whole(arrays["ids"], meanings, effects, postings)
