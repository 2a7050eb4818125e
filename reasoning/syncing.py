"""Bringing the store up to date with a source. Each document goes from its old state to its new in one transaction."""

from __future__ import annotations

import hashlib
import time
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from models.errors import VisaoError
from models.runtime import Models
from reasoning.upkeep import Progress, recipe_of
from retrieval.documents import Document
from retrieval.entries import bare_entries, embedded
from retrieval.folders import FolderScan
from retrieval.formats import SUFFIXES
from retrieval.internal import InternalRules
from retrieval.passages import outline
from retrieval.sources import Found, Known, Scan, Source
from retrieval.store import Store, Update

# A source of at least this many documents does not lose over half of them by itself: a drive may be unmounted.
GUARDED_DOCUMENTS = 10
# Passages of many documents are embedded together, but an edit waits no longer than this for the others.
_BATCH_PASSAGES = 256
_BATCH_SECONDS = 3


@dataclass(frozen=True, slots=True)
class Options:
    prune: bool = False
    internal: Collection[str] = ()  # patterns to add
    public: Collection[str] = ()  # patterns to drop
    max_pages: int = 20_000


@dataclass(slots=True)
class IndexReport:
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    removed: int = 0
    internal: list[str] = field(default_factory=list)  # names, as in `published`
    published: list[str] = field(default_factory=list)  # were not public before
    failures: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def digest_of(document: Document) -> str:
    """The same for the same content at two addresses."""
    url = None if document.url == document.source else document.url
    content = (document.title, document.text, document.pages, document.anchors, url)
    return hashlib.sha256(repr(content).encode()).hexdigest()


def _hidden(location: str, known: Known) -> Update:
    return Update(location, known._replace(digest="", internal=True), Document(known.name, "", "", internal=True))


class Sync:
    def __init__(self, source: Source, store: Store, models: Models, options: Options, progress: Progress) -> None:
        self._source, self._store, self._models, self._options = source, store, models, options
        self._progress = progress
        self._recipe = recipe_of(models)
        self._rules = InternalRules(store.rules())
        self._known, self._listed = store.known(), store.listed(source)
        self._scan = self._open_scan()
        self._report = IndexReport()
        self._reached: dict[str, str] = {}  # names by location
        self._digests: set[str] = set()
        self._waiting: list[Update] = []
        self._passages, self._flushed, self._flushed_at = 0, 0, time.monotonic()

    def _open_scan(self) -> Scan:
        if self._source.kind == "files":
            return FolderScan(Path(self._source.name))
        from retrieval.crawler import Crawl  # its libraries take a while to import

        return Crawl(self._source.name, self._known, self._listed, self._store.links, self._options.max_pages)

    def run(self) -> IndexReport:
        self._hide_by_rules()
        findings = self._scan.findings
        for found in self._scan:
            self._reached[found.location] = found.name
            try:
                self._take(found)
            except VisaoError as error:
                self._report.failures.append(f"{found.name}: {error}.")
            if self._passages >= _BATCH_PASSAGES or time.monotonic() - self._flushed_at > _BATCH_SECONDS:
                self._flush()
            elif not self._passages:
                self._progress(findings.done, findings.total)
        self._report.failures += findings.missed
        self._report.notes += findings.notes
        if not (self._reached or self._listed or self._report.failures):
            raise VisaoError(
                " ".join([f"{self._source.name} holds no document ({', '.join(SUFFIXES)}).", *findings.notes])
            )
        self._flush(self._gone())
        self._report.notes += (
            f"The pattern '{pattern}' matches nothing in {self._source.name}."
            for pattern in self._options.internal
            if not any(map(InternalRules([(self._source.name, pattern)]).hide, self._reached))
        )
        return self._report

    def _hide_by_rules(self) -> None:
        """Before anything can fail."""
        hidden = [
            _hidden(location, known._replace(stamp=""))
            for location, known in self._known.items()
            if not known.internal and self._rules.hide(location)
        ]
        self._store.write(None, hidden, self._recipe)
        self._known.update((update.location, update.known) for update in hidden)

    def _take(self, found: Found) -> None:
        old = self._known.get(found.location)
        # A document keeps the name that it was first given, since corrections refer to it.
        now = Known(old.name if old else found.name, found.stamp, "", internal=True)
        document = None
        if self._rules.hide(found.location):
            now = now._replace(stamp="")  # it is read once the pattern is dropped
        elif old and found.stamp and found.stamp == old.stamp:
            now = now._replace(digest=old.digest, internal=old.internal)
        else:
            document = replace(found.read(), source=now.name)
            self._report.notes += (f"{found.name}: {omission}." for omission in document.omissions)
            now = now if document.internal else now._replace(digest=digest_of(document), internal=False)
        if self._source.kind == "site" and not now.internal:
            if now.digest in self._digests:  # one page often has several addresses
                del self._reached[found.location]
                return
            self._digests.add(now.digest)
        self._count(now, old)
        if old and (old.digest, old.internal) == (now.digest, now.internal):
            if old != now or found.location not in self._listed:
                self._waiting.append(Update(found.location, now, links=found.links))
        elif document is None or now.internal:
            self._waiting.append(replace(_hidden(found.location, now), links=found.links))
        else:
            entries = bare_entries(document, outline(document.text)[1])
            self._waiting.append(Update(found.location, now, document, entries, found.links))
            self._passages += len(entries)

    def _count(self, now: Known, old: Known | None) -> None:
        report = self._report
        if now.internal:
            report.internal.append(now.name)
        elif old is None or old.internal:
            report.added += 1
            report.published.append(now.name)
        elif old.digest == now.digest:
            report.unchanged += 1
        else:
            report.changed += 1

    def _gone(self) -> Collection[str]:
        findings = self._scan.findings
        gone = self._listed & findings.gone if findings.missed else self._listed - self._reached.keys()
        names = set(self._reached.values())
        lost = [each for each in gone if each in self._known and self._known[each].name not in names]
        if len(self._listed) >= GUARDED_DOCUMENTS and 2 * len(lost) > len(self._listed) and not self._options.prune:
            self._report.failures.append(
                f"{len(lost):,} of the {len(self._listed):,} documents of {self._source.name} are missing, and were "
                "kept. If they are really gone, index it again with --prune."
            )
            return ()
        self._report.removed = len(lost)
        return gone

    def _flush(self, gone: Collection[str] = ()) -> None:
        updates, findings, store = self._waiting, self._scan.findings, self._store
        if self._passages:
            # What needs no model goes first, so that an article that turned internal never waits for one.
            store.write(self._source, [update for update in updates if update.known.internal], self._recipe)
            updates = [update for update in updates if not update.known.internal]
            edited = [update.location for update in updates if update.entries and update.location in self._known]
            earlier = store.passages.entries(store.passages.ids_at(edited, self._recipe))
            entries = iter(
                embedded(
                    [entry for update in updates for entry in update.entries],
                    self._models.embedder,
                    enrich=False,
                    earlier=[entry for _, entry in earlier.values()],
                    progress=lambda share: self._progress(
                        self._flushed + share * (findings.done - self._flushed), findings.total
                    ),
                )
            )
            updates = [replace(update, entries=[next(entries) for _ in update.entries]) for update in updates]
        if updates or gone:
            store.write(self._source, updates, self._recipe, gone)
        self._waiting, self._passages, self._flushed, self._flushed_at = [], 0, findings.done, time.monotonic()
