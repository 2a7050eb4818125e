"""Adding, syncing and removing sources."""

from __future__ import annotations

import unicodedata
from pathlib import Path

from models.errors import VisaoError
from models.runtime import Models
from reasoning.syncing import IndexReport, Options, Sync, digest_of
from reasoning.upkeep import Progress, enrich, no_progress, recipe_of, turn
from retrieval.addresses import Scope
from retrieval.documents import Document
from retrieval.entries import analyse_document
from retrieval.saved import SavedIndex
from retrieval.sources import WRITTEN, Known, Source
from retrieval.store import Store, Update


def index_source(path: Path, store: Store, models: Models, progress: Progress = no_progress) -> IndexReport:
    """Sync a file or folder, and enrich it."""
    report = sync(Source.named(path), store, models, Options(), progress)
    enrich(store, models, progress)
    return report


def sync(
    source: Source, store: Store, models: Models, options: Options, progress: Progress = no_progress
) -> IndexReport:
    """What cannot be read keeps its earlier version. A source that cannot be listed raises, and loses nothing."""
    with turn(store, _overlap(source), wait=True):
        store.change_rules(source, options.internal, options.public)
        try:
            report = Sync(source, store, models, options, progress).run()
        except VisaoError as error:
            store.note_sync(source, [str(error)], finished=False)
            raise
        store.note_sync(source, report.failures, finished=True)
    SavedIndex(store).keep_up()
    return report


def remove_source(source: Source, store: Store) -> int:
    with turn(store, _overlap(source), wait=True):
        removed = store.remove_source(source)
    SavedIndex(store).keep_up()
    return removed


def _overlap(source: Source) -> str:
    """Sources that may reach the same document take turns."""
    return Scope.around(source.name).origin if source.kind == "site" else source.kind


def put_written(name: str, text: str, store: Store, models: Models) -> Document:
    """Keep an answer written at the desk, in Markdown, as a document that no sync removes."""
    text = unicodedata.normalize("NFC", "\n".join(text.splitlines()))
    document, entries = analyse_document(name, text, models.embedder)
    known = Known(name, "", digest_of(document), internal=False)
    store.write(WRITTEN, [Update(f"written:{name}", known, document, entries)], recipe_of(models))
    store.note_sync(WRITTEN, [], finished=True)
    return document


def remove_written(name: str, store: Store) -> None:
    store.write(WRITTEN, [], "", gone=[f"written:{name}"])
