"""Bringing the store up to date with a file or folder."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from models.errors import VisaoError
from models.runtime import Models
from retrieval.documents import SUFFIXES, list_files, read_text
from retrieval.entries import analyse_document
from retrieval.store import Store, Stored

# Raise this when passages, relations or keywords would come out differently: stored documents are then analysed again.
ANALYSIS_VERSION = 1


@dataclass(frozen=True, slots=True)
class IndexReport:
    added: int
    changed: int
    unchanged: int
    removed: int
    failures: tuple[str, ...]


def _recipe(models: Models) -> str:
    return f"{ANALYSIS_VERSION}:{models.embedder_version}"


def _put(root: str, source: str, text: str, store: Store, models: Models) -> None:
    document, entries = analyse_document(source, text, models.embedder)
    store.put(Stored(root, document, _recipe(models)), entries)


def index_source(
    path: Path, store: Store, models: Models, progress: Callable[[int, int], None] = lambda done, total: None
) -> IndexReport:
    """A file that cannot be read is reported and keeps its earlier version; a file that is gone is removed."""
    files = list_files(path)
    if not files:
        raise VisaoError(f"{path} holds no file that ends in {', '.join(SUFFIXES)}. Nothing was changed.")
    root = path.resolve().as_uri()
    known = {stored.document.source: (stored.document.text, stored.recipe) for stored in store.under(root)}
    written: list[str] = []
    failures: list[str] = []
    for done, (source, file) in enumerate(files.items()):
        progress(done, len(files))
        try:
            text = read_text(file)
        except VisaoError as error:
            failures.append(f"{source}: {error}.")
            continue
        if known.get(source) != (text, _recipe(models)):
            _put(root, source, text, store, models)
            written.append(source)
    gone = known.keys() - files.keys()
    store.remove(root, gone)
    progress(len(files), len(files))
    changed = len(known.keys() & written)
    unchanged = len(files) - len(written) - len(failures)
    return IndexReport(len(written) - changed, changed, unchanged, len(gone), tuple(failures))


def renew_outdated(store: Store, models: Models) -> None:
    """Analyse again, from their stored text, the documents that another version of Visao indexed."""
    for root, document, _ in store.outdated(_recipe(models)):
        _put(root, document.source, document.text, store, models)
