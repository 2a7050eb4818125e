"""The stored passages, read by id, and the log of their changes."""

from __future__ import annotations

import secrets
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np
import sqlalchemy as sa
from pydantic import TypeAdapter

from retrieval.database import Database
from retrieval.documents import Document
from retrieval.entries import Entry
from retrieval.keywords import Scores
from retrieval.passages import Passage
from retrieval.schema import changes, documents, passages

T = TypeVar("T")

DOCUMENT = TypeAdapter(Document)
_PASSAGE = TypeAdapter(Passage)
_VALUES_A_STATEMENT = 500  # well below what any database takes
_LATEST = sa.select(changes.c.number, changes.c.token, changes.c.total).order_by(changes.c.number.desc()).limit(1)


class Generation(NamedTuple):
    """One state of the passages."""

    number: int = 0
    token: str = ""
    total: int = 0


@dataclass(frozen=True, slots=True)
class Difference:
    generation: Generation
    removed: list[int]
    added: list[int]


def chunks(values: Iterable[T]) -> Iterator[list[T]]:
    listed = list(values)
    return (listed[start : start + _VALUES_A_STATEMENT] for start in range(0, len(listed), _VALUES_A_STATEMENT))


class PassageTable:
    def __init__(self, database: Database) -> None:
        self._transaction = database.transaction

    def generation(self) -> Generation:
        with self._transaction() as connection:
            return _generation(connection)

    def everything(self) -> Difference:
        with self._transaction() as connection:
            return Difference(_generation(connection), [], list(connection.scalars(sa.select(passages.c.id))))

    def since(self, generation: Generation) -> Difference | None:
        """None if the store never was in that state."""
        with self._transaction() as connection:
            later = changes.select().where(changes.c.number >= generation.number).order_by(changes.c.number)
            rows = connection.execute(later).all()
        if not rows or rows[0].token != generation.token:
            return None
        removed = {n for row in rows[1:] for n in row.removed}
        added = {n for row in rows[1:] for n in row.added}
        return Difference(Generation(rows[-1].number, rows[-1].token, rows[-1].total), sorted(removed), sorted(added))

    def searchable(self, ids: Sequence[int]) -> Iterator[tuple[int, list[str], Scores, Scores]]:
        """In a scattered order, so that the first are a fair sample."""
        scattered = np.random.default_rng(0).permutation(np.array(ids, np.int64)).tolist()
        for row in self._rows(passages, scattered, "width", "keywords", "meanings", "effects"):
            yield row.id, row.keywords.split(), _vectors(row.meanings, row.width), _vectors(row.effects, row.width)

    def vectors(self, ids: Collection[int], *, effects: bool = False) -> dict[int, Scores]:
        rows = self._rows(passages, ids, "width", "effects" if effects else "meanings")
        return {number: _vectors(packed, width) for number, width, packed in rows}

    def entries(
        self, ids: Collection[int], at_hand: Mapping[int, Document] | None = None
    ) -> dict[int, tuple[int, Entry]]:
        """Each with its document's id. A document that is `at_hand` is not read again."""
        rows = list(self._rows(passages, ids, "document_id", "width", "keywords", "analysis", "meanings", "effects"))
        wanted = {row.document_id for row in rows}
        held = {n: at_hand[n] for n in wanted if n in at_hand} if at_hand else {}
        held |= {n: DOCUMENT.validate_json(body) for n, body in self._rows(documents, wanted - held.keys(), "body")}
        return {
            row.id: (row.document_id, _entry(held[row.document_id], row)) for row in rows if row.document_id in held
        }

    def ids_at(self, locations: Collection[str], recipe: str) -> list[int]:
        found = sa.select(passages.c.id, documents.c.recipe).join(documents)
        with self._transaction() as connection:
            return [
                row.id
                for chunk in chunks(locations)
                for row in connection.execute(found.where(documents.c.location.in_(chunk)))
                if row.recipe == recipe
            ]

    def unenriched(self, limit: int | None = None) -> list[int]:
        with self._transaction() as connection:
            waiting = sa.select(passages.c.id).where(passages.c.enriched == sa.false())
            return list(connection.scalars(waiting.order_by(passages.c.id).limit(limit)))

    def enrich(self, entries: Mapping[int, Entry]) -> None:
        """A passage that was replaced meanwhile is passed over."""
        with self._transaction(writes=True) as connection:
            update = passages.update().where(passages.c.id == sa.bindparam("number"))
            done = [
                n
                for n, entry in entries.items()
                if connection.execute(update, {"number": n, **_packed(entry)}).rowcount
            ]
            log_change(connection, done, done)

    def _rows(self, table: sa.Table, ids: Collection[int], *columns: str) -> Iterator[Any]:
        query = sa.select(*(table.c[name] for name in ("id", *columns)))
        for chunk in chunks(ids):
            with self._transaction() as connection:
                rows = connection.execute(query.where(table.c.id.in_(chunk))).all()
            yield from rows


def insert_passages(connection: sa.Connection, document_id: int, entries: Sequence[Entry]) -> list[int]:
    rows = [
        {
            "document_id": document_id,
            "keywords": " ".join(entry.keywords),
            "analysis": _PASSAGE.dump_json(entry.passage).decode(),
            **_packed(entry),
        }
        for entry in entries
    ]
    return list(connection.scalars(passages.insert().returning(passages.c.id), rows)) if rows else []


def delete_passages(connection: sa.Connection, of_documents: sa.ColumnElement[bool]) -> list[int]:
    doomed = passages.c.document_id.in_(sa.select(documents.c.id).where(of_documents))
    return list(connection.scalars(passages.delete().where(doomed).returning(passages.c.id)))


def log_change(connection: sa.Connection, removed: Sequence[int], added: Sequence[int]) -> None:
    if removed or added:
        last = _generation(connection)
        now = Generation(last.number + 1, secrets.token_hex(8), last.total - len(removed) + len(added))
        connection.execute(changes.insert(), {**now._asdict(), "removed": removed, "added": added})


def _generation(connection: sa.Connection) -> Generation:
    return Generation(*connection.execute(_LATEST).first() or ())


def _packed(entry: Entry) -> dict[str, object]:
    meanings, effects = (vectors.astype("<f2").tobytes() for vectors in (entry.search_vectors, entry.effect_vectors))
    return {"enriched": entry.enriched, "width": entry.vectors.shape[1], "meanings": meanings, "effects": effects}


def _vectors(packed: bytes, width: int) -> Scores:
    return np.frombuffer(packed, "<f2").reshape(-1, width).astype(np.float32)


def _entry(document: Document, row: Any) -> Entry:
    vectors = _vectors(row.meanings + row.effects, row.width)
    return Entry(document, _PASSAGE.validate_json(row.analysis), tuple(row.keywords.split()), vectors)
