"""Sources, documents and passages in SQL: the truth from which the search indexes are built."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from retrieval.database import Database
from retrieval.documents import Document
from retrieval.entries import Entry
from retrieval.passage_table import DOCUMENT, PassageTable, chunks, delete_passages, insert_passages, log_change
from retrieval.schema import documents, internal_rules, listings, sources
from retrieval.sources import Known, Source, SourceState

NOTHING_INDEXED = "Nothing is indexed yet. Run `visao index PATH` on your documents, or try `visao serve --demo`."
_PROBLEMS_KEPT = 100


@dataclass(frozen=True, slots=True)
class Update:
    """With no document, the stored one stays as it is."""

    location: str
    known: Known
    document: Document | None = None
    entries: Sequence[Entry] = ()
    links: Sequence[str] = ()


class Store:
    def __init__(self, location: Path | str, folder: Path | None = None) -> None:
        """`location` is a SQLite file or a database's URL. `folder` takes the saved search index and the locks."""
        self.database = Database(location, Path(__file__).parent / "migrations", "index")
        self.passages = PassageTable(self.database)
        self._transaction = self.database.transaction
        if folder is None and isinstance(location, Path):
            folder = location.with_suffix(".search")
        elif folder is None:
            self._scratch = TemporaryDirectory(prefix="visao-")
            folder = Path(self._scratch.name)
        self.folder = folder

    def passage_count(self) -> int:
        return self.passages.generation().total

    def public_document(self, source: str, holding: str) -> Document | None:
        """`holding` is a quote, which tells documents of the same name apart."""
        named = sa.select(documents.c.body).where(documents.c.name == source, ~documents.c.internal)
        with self._transaction() as connection:
            found = map(DOCUMENT.validate_json, connection.scalars(named.order_by(documents.c.id)).all())
        return next((document for document in found if holding in document.text), None)

    def sources(self) -> list[SourceState]:
        listed = listings.join(documents, listings.c.location == documents.c.location)
        groups = (listings.c.source, documents.c.internal)
        with self._transaction() as connection:
            counted = connection.execute(sa.select(*groups, sa.func.count()).select_from(listed).group_by(*groups))
            counts = {(name, internal): count for name, internal, count in counted}
            return [
                SourceState(
                    row.name,
                    row.kind,
                    counts.get((row.name, False), 0),
                    counts.get((row.name, True), 0),
                    datetime.fromtimestamp(row.synced_at, UTC) if row.synced_at else None,
                    tuple(row.problems),
                )
                for row in connection.execute(sources.select().order_by(sources.c.name))
            ]

    def rules(self) -> list[tuple[str, str]]:
        """Each pattern of internal articles, after the name of the source that it was given for."""
        with self._transaction() as connection:
            return sorted((row.source, row.pattern) for row in connection.execute(internal_rules.select()))

    def change_rules(self, source: Source, add: Collection[str], drop: Collection[str]) -> None:
        own = internal_rules.c.source == source.name
        with self._transaction(writes=True) as connection:
            connection.execute(internal_rules.delete().where(own, internal_rules.c.pattern.in_([*add, *drop])))
            for pattern in set(add):
                connection.execute(internal_rules.insert().values(source=source.name, pattern=pattern))

    def known(self) -> dict[str, Known]:
        """Every document, by its location."""
        columns = documents.c["location", "name", "stamp", "digest", "internal"]
        with self._transaction() as connection:
            return {location: Known(*rest) for location, *rest in connection.execute(sa.select(*columns))}

    def links(self, location: str) -> list[str]:
        """Where a page led when it was last read."""
        with self._transaction() as connection:
            return connection.scalar(sa.select(documents.c.links).where(documents.c.location == location)) or []

    def listed(self, source: Source) -> set[str]:
        with self._transaction() as connection:
            return set(connection.scalars(sa.select(listings.c.location).where(listings.c.source == source.name)))

    def write(self, source: Source | None, updates: Sequence[Update], recipe: str, gone: Collection[str] = ()) -> None:
        """Store, replace and delete documents with all their passages, in one transaction."""
        with self._transaction(writes=True) as connection:
            removed = _delete(connection, [*gone, *(update.location for update in updates if update.document)])
            added = [number for update in updates for number in _put(connection, update, recipe)]
            log_change(connection, removed, added)
            for chunk in chunks(gone):
                connection.execute(listings.delete().where(listings.c.location.in_(chunk)))
            if source and updates:
                _list(connection, source, [update.location for update in updates])

    def note_sync(self, source: Source, problems: Sequence[str], *, finished: bool) -> None:
        values = {"problems": problems[:_PROBLEMS_KEPT], **({"synced_at": time.time()} if finished else {})}
        with self._transaction(writes=True) as connection:
            connection.execute(sources.update().where(sources.c.name == source.name).values(values))

    def remove_source(self, source: Source) -> int:
        """Delete it with the documents that no other source reaches, and count those."""
        with self._transaction(writes=True) as connection:
            connection.execute(sources.delete().where(sources.c.name == source.name))
            unlisted = ~sa.exists().where(listings.c.location == documents.c.location)
            orphans = connection.scalars(sa.select(documents.c.location).where(unlisted)).all()
            log_change(connection, _delete(connection, orphans), [])
        return len(orphans)

    def outdated(self, recipe: str) -> list[int]:
        """The ids of the documents that another parser or embedder analysed."""
        other = (documents.c.recipe < recipe) | (documents.c.recipe > recipe)  # unlike !=, this uses the index
        with self._transaction() as connection:
            return list(connection.scalars(sa.select(documents.c.id).where(other)))

    def documents(self, ids: Collection[int]) -> Iterator[tuple[int, Document]]:
        for number in ids:
            with self._transaction() as connection:
                body = connection.scalar(sa.select(documents.c.body).where(documents.c.id == number))
            if body:
                yield number, DOCUMENT.validate_json(body)

    def renew(self, document_id: int, entries: Sequence[Entry], recipe: str) -> None:
        """Give a document new passages, unless it was replaced or renewed meanwhile."""
        own = documents.c.id == document_id
        with self._transaction(writes=True) as connection:
            renewed = documents.update().where(own, documents.c.recipe != recipe).values(recipe=recipe)
            if connection.execute(renewed).rowcount:
                removed = delete_passages(connection, own)
                log_change(connection, removed, insert_passages(connection, document_id, entries))


def _delete(connection: sa.Connection, locations: Collection[str]) -> list[int]:
    removed = []
    for chunk in chunks(locations):
        removed += delete_passages(connection, documents.c.location.in_(chunk))
        connection.execute(documents.delete().where(documents.c.location.in_(chunk)))
    return removed


def _put(connection: sa.Connection, update: Update, recipe: str) -> list[int]:
    if update.document is None:
        same = (documents.c.location == update.location) & (documents.c.digest == update.known.digest)
        connection.execute(documents.update().where(same), {"stamp": update.known.stamp, "links": update.links})
        return []
    body = DOCUMENT.dump_json(replace(update.document, omissions=())).decode()
    row = {"location": update.location, "recipe": recipe, "body": body, "links": update.links, **update.known._asdict()}
    number = connection.execute(documents.insert().returning(documents.c.id), row).scalar_one()
    return insert_passages(connection, number, update.entries)


def _list(connection: sa.Connection, source: Source, locations: Sequence[str]) -> None:
    if not connection.scalar(sa.select(sources.c.name).where(sources.c.name == source.name)):
        connection.execute(sources.insert().values(name=source.name, kind=source.kind, problems=[]))
    for chunk in chunks(locations):
        connection.execute(listings.delete().where(listings.c.source == source.name, listings.c.location.in_(chunk)))
        connection.execute(listings.insert(), [{"source": source.name, "location": each} for each in chunk])
