"""The search index, kept in step with the store."""

from __future__ import annotations

import logging
from collections.abc import Collection, Mapping, Sequence
from threading import RLock

from cachetools import LRUCache

from models.errors import VisaoError
from models.runtime import Models
from reasoning.upkeep import renew_outdated
from retrieval.documents import Document
from retrieval.entries import Entry, embedded
from retrieval.keywords import Scores
from retrieval.passage_table import Difference, Generation
from retrieval.saved import UNSAVED_PASSAGES, SavedIndex
from retrieval.search import SearchIndex
from retrieval.segments import Segment
from retrieval.store import NOTHING_INDEXED, Store

logger = logging.getLogger(__name__)

# Passages at hand, of about 15 kB each, and the characters of the documents that they may keep in memory.
_ENTRIES_KEPT = 2_000
_CHARACTERS_KEPT = 50_000_000


class Library:
    def __init__(self, store: Store | None, models: Models) -> None:
        self._shelf = _StoredShelf(store, models) if store else None

    def index(self) -> SearchIndex:
        """It follows the store's changes by itself."""
        if self._shelf is None or not self._shelf.segments():
            raise VisaoError(NOTHING_INDEXED)
        self._shelf.forget_if_full()
        return SearchIndex(self._shelf)


class _StoredShelf:
    def __init__(self, store: Store, models: Models) -> None:
        self._store = store
        self._models = models
        self._saved = SavedIndex(store)
        self._lock = RLock()
        self._state: tuple[Generation, int | None] | None = None  # with the saved index's stamp
        self._segments: list[Segment] = []
        # Within one question a passage or a document must be one object, since reasoning compares them by identity.
        self._entries: LRUCache[int, Entry] = LRUCache(_ENTRIES_KEPT)
        self._documents: dict[int, Document] = {}
        self._characters = 0

    def segments(self) -> Sequence[Segment]:
        with self._lock:
            if self._state != (self._store.passages.generation(), self._saved.stamp()):
                self._catch_up()
            return self._segments

    def vectors(self, ids: Collection[int], *, effects: bool = False) -> Mapping[int, Scores]:
        return self._store.passages.vectors(ids, effects=effects)

    def entries(self, ids: Collection[int]) -> Mapping[int, Entry]:
        """A passage that enrichment has not reached is enriched here, so that every answer is made in one way."""
        with self._lock:
            found = {n: self._entries[n] for n in ids if n in self._entries}
            for n, (document_id, entry) in self._store.passages.entries(set(ids) - set(found), self._documents).items():
                self._characters += 0 if document_id in self._documents else len(entry.document.text)
                found[n], self._documents[document_id] = entry, entry.document
            if plain := {n: entry for n, entry in found.items() if not entry.enriched}:
                found.update(zip(plain, embedded(list(plain.values()), self._models.embedder), strict=True))
            self._entries.update(found)
            return found

    def forget_if_full(self) -> None:
        if self._characters > _CHARACTERS_KEPT:
            self._forget()

    def _forget(self) -> None:
        with self._lock:
            self._entries.clear()
            self._documents, self._characters = {}, 0

    def _catch_up(self) -> None:
        renew_outdated(self._store, self._models)
        stamp, segments = self._saved.stamp(), self._segments
        difference = self._store.passages.since(self._state[0]) if self._state else None
        if difference is None:
            self._forget()  # in another history the same ids mean other passages
        if difference is None or self._state is None or self._state[1] != stamp:
            stamp, segments, difference = self._start()
        self._segments = self._changed(segments, difference)
        self._state = difference.generation, stamp

    def _start(self) -> tuple[int | None, list[Segment], Difference]:
        """The saved index, and what has changed since."""
        stamp, saved = self._saved.stamp(), self._saved.load()
        if saved is None:
            try:
                self._saved.keep_up()
            except OSError as error:
                logger.warning("Cannot save the search index (%s), so every start will build it.", error.strerror)
            stamp, saved = self._saved.stamp(), self._saved.load()
        if saved and (difference := self._store.passages.since(saved[0])):
            return stamp, [saved[1].on(self._models.device)], difference
        return stamp, [], self._store.passages.everything()

    def _changed(self, segments: Sequence[Segment], difference: Difference) -> list[Segment]:
        kept = [rest for segment in segments if (rest := segment.without(difference.removed)).size]
        ids = difference.added
        # Joining only small segments of like size keeps them few, and no question waits long for it.
        while kept and kept[-1].size <= min(2 * len(ids), UNSAVED_PASSAGES - len(ids)):
            ids = kept.pop().living_ids.tolist() + ids
        new = Segment.over(self._store.passages.searchable(ids))
        return [*kept, new.on(self._models.device)] if new.size else kept
