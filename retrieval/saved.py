"""The search index of a large store, saved so that a start need not build it. It is only ever a cache."""

from __future__ import annotations

import json
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any
from zipfile import BadZipFile

import numpy as np
from filelock import FileLock

from retrieval.passage_table import Generation
from retrieval.store import Store

if TYPE_CHECKING:
    from retrieval.segments import Segment

logger = logging.getLogger(__name__)

# Fewer passages than this are indexed from SQL in a fraction of a second.
UNSAVED_PASSAGES = 4_000
_UNUSABLE = (OSError, BadZipFile, KeyError, ValueError, EOFError, NotImplementedError, RuntimeError)


class SavedIndex:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._path = store.folder / "search-1.npz"  # the number is the format's version

    def stamp(self) -> int | None:
        """Differs once the file has been replaced."""
        with suppress(OSError):
            return self._path.stat().st_mtime_ns
        return None

    def load(self) -> tuple[Generation, Segment] | None:
        """None if the file is missing or damaged, or belongs to another history of the store."""
        from retrieval.segments import Segment  # FAISS takes a while to import

        try:
            with self._opened() as (generation, arrays):
                return (generation, Segment.from_arrays(arrays)) if self._store.passages.since(generation) else None
        except _UNUSABLE:
            with suppress(OSError):
                self._path.unlink()  # its header may look whole
            return None

    def keep_up(self, share: float = 0.0) -> None:
        """Save the index again if many passages have changed, and over `share` of them all."""
        if self._is_behind(share):
            self._store.folder.mkdir(mode=0o700, exist_ok=True)
            with FileLock(self._path.with_suffix(".lock")):
                if self._is_behind(share):
                    self._save()

    def _is_behind(self, share: float) -> bool:
        difference = None
        with suppress(*_UNUSABLE), self._opened() as (generation, _):
            difference = self._store.passages.since(generation)
        total = self._store.passage_count()
        changed = len({*difference.removed, *difference.added}) if difference else total
        return changed > max(UNSAVED_PASSAGES, share * total)

    def _save(self) -> None:
        from retrieval.segments import Segment

        whole = self._store.passages.everything()
        logger.info("Building the search index of %s passages.", f"{len(whole.added):,}")
        arrays: dict[str, Any] = Segment.over(self._store.passages.searchable(whole.added)).as_arrays()
        partial = self._path.with_suffix(".partial")
        with partial.open("wb") as file:
            np.savez(file, generation=json.dumps(whole.generation), **arrays)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(self._path)

    @contextmanager
    def _opened(self) -> Iterator[tuple[Generation, Any]]:
        # An array is read, and its checksum is checked, when it is first asked for.
        with self._path.open("rb") as file, np.load(file) as arrays:
            yield Generation(*json.loads(str(arrays["generation"]))), arrays
