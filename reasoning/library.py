"""The search index, kept in step with the store."""

from __future__ import annotations

from models.errors import VisaoError
from models.runtime import Models
from reasoning.indexing import renew_outdated
from retrieval.search import SearchIndex
from retrieval.store import NOTHING_INDEXED, Store


class Library:
    def __init__(self, store: Store | None, models: Models) -> None:
        self._store = store
        self._models = models
        self._loaded: tuple[int, SearchIndex] | None = None

    def index(self) -> SearchIndex:
        if self._store and (self._loaded is None or self._loaded[0] != self._store.generation()):
            renew_outdated(self._store, self._models)
            generation, entries = self._store.generation(), self._store.entries()
            self._loaded = (generation, SearchIndex(entries, self._models.device.type)) if entries else None
        if self._loaded is None:
            raise VisaoError(NOTHING_INDEXED)
        return self._loaded[1]
