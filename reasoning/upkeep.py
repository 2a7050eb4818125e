"""The slow work on stored passages: enriching them, and analysing them again for a new model. Both resume."""

from __future__ import annotations

import hashlib
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from models.runtime import Models
from retrieval.entries import bare_entries, embedded
from retrieval.passages import outline
from retrieval.saved import SavedIndex
from retrieval.store import Store

logger = logging.getLogger(__name__)

Progress = Callable[[float, int], None]

# Raise this when passages, relations or keywords would come out differently: stored documents are then analysed again.
ANALYSIS_VERSION = 1
# A few seconds of work, which is all that a kill can lose.
_ENRICHED_AT_ONCE = 100
# During a long run, the search index is saved whenever this share of it has changed. That keeps the cost linear.
SAVED_SHARE = 0.25


def no_progress(done: float, total: int) -> None:
    pass


def recipe_of(models: Models) -> str:
    return f"{ANALYSIS_VERSION}:{models.embedder_version}"


@contextmanager
def turn(store: Store, work: str, *, wait: bool) -> Iterator[bool]:
    """Yield whether this process has `work` to itself. The system frees the lock of a process that dies."""
    store.folder.mkdir(mode=0o700, exist_ok=True)
    lock = FileLock(store.folder / f"{hashlib.sha256(work.encode()).hexdigest()[:16]}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        if wait:
            logger.info("Waiting for another sync to finish.")
            lock.acquire()
    try:
        yield lock.is_locked
    finally:
        lock.release()


def enrich(store: Store, models: Models, progress: Progress = no_progress) -> int:
    """Give sentences and effects their vectors, unless another process is doing so. Returns the passages enriched."""
    done = 0
    with turn(store, "enrich", wait=False) as ours:
        while ours and (waiting := store.passages.unenriched()):
            total = done + len(waiting)
            for start in range(0, len(waiting), _ENRICHED_AT_ONCE):
                progress(done + start, total)
                plain = store.passages.entries(waiting[start : start + _ENRICHED_AT_ONCE])
                entries = embedded([entry for _, entry in plain.values()], models.embedder)
                store.passages.enrich(dict(zip(plain, entries, strict=True)))
                SavedIndex(store).keep_up(SAVED_SHARE)
            done = total
        if ours:
            SavedIndex(store).keep_up()
    return done


def renew_outdated(store: Store, models: Models, progress: Progress = no_progress) -> None:
    """Analyse again, from their stored text, the documents that another version of Visao indexed."""
    recipe = recipe_of(models)
    if outdated := store.outdated(recipe):
        logger.info("Another version of Visao analysed %d documents. Analysing them again.", len(outdated))
        for done, (number, document) in enumerate(store.documents(outdated)):
            progress(done, len(outdated))
            entries = bare_entries(document, outline(document.text)[1])
            store.renew(number, embedded(entries, models.embedder, enrich=False), recipe)
        SavedIndex(store).keep_up()
