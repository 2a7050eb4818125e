"""The documents and their passages in SQLite: the truth from which the search indexes are built."""

from __future__ import annotations

import io
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import sqlalchemy as sa
from pydantic import TypeAdapter

from retrieval.database import Database
from retrieval.documents import Document
from retrieval.entries import Entry
from retrieval.passages import Passage
from retrieval.schema import documents, generation, passages

NOTHING_INDEXED = "Nothing is indexed yet. Run `visao index PATH` on your documents, or try `visao serve --demo`."
_PASSAGE = TypeAdapter(Passage)


class Stored(NamedTuple):
    root: str
    document: Document
    recipe: str


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._transaction = Database(path, Path(__file__).parent / "migrations", "index").transaction

    def generation(self) -> int:
        with self._transaction() as connection:
            return int(connection.execute(sa.select(generation.c.number)).scalar_one())

    def passage_count(self) -> int:
        with self._transaction() as connection:
            return connection.execute(sa.select(sa.func.count()).select_from(passages)).scalar_one()

    def under(self, root: str) -> list[Stored]:
        return self._stored(documents.c.root == root)

    def outdated(self, recipe: str) -> list[Stored]:
        return self._stored(documents.c.recipe != recipe)

    def _stored(self, condition: sa.ColumnElement[bool]) -> list[Stored]:
        with self._transaction() as connection:
            rows = connection.execute(sa.select(documents).where(condition))
            return [Stored(row.root, Document(row.source, row.title, row.text), row.recipe) for row in rows]

    def entries(self) -> list[Entry]:
        with self._transaction() as connection:
            by_id = {
                row.id: Document(row.source, row.title, row.text) for row in connection.execute(documents.select())
            }
            return [
                Entry(
                    by_id[row.document_id],
                    _PASSAGE.validate_json(row.analysis),
                    tuple(row.keywords),
                    np.load(io.BytesIO(row.vectors)).astype(np.float32),
                )
                for row in connection.execute(passages.select().order_by(passages.c.id))
            ]

    def put(self, stored: Stored, entries: Sequence[Entry]) -> None:
        """Replace a document and all its passages at once."""
        root, document, recipe = stored
        values = {"source": document.source, "title": document.title, "text": document.text, "recipe": recipe}
        with self._transaction(writes=True) as connection:
            _delete(connection, root, [document.source])
            added = connection.execute(documents.insert().values(root=root, **values).returning(documents.c.id))
            document_id = added.scalar_one()
            if entries:
                connection.execute(
                    passages.insert(), [{"document_id": document_id, **_row(entry)} for entry in entries]
                )

    def remove(self, root: str, sources: Collection[str]) -> None:
        if sources:
            with self._transaction(writes=True) as connection:
                _delete(connection, root, sources)


def _delete(connection: sa.Connection, root: str, sources: Collection[str]) -> None:
    for source in sources:
        chosen = (documents.c.root == root) & (documents.c.source == source)
        connection.execute(passages.delete().where(passages.c.document_id.in_(sa.select(documents.c.id).where(chosen))))
        connection.execute(documents.delete().where(chosen))
    connection.execute(generation.update().values(number=generation.c.number + 1))


def _row(entry: Entry) -> dict[str, object]:
    vectors = io.BytesIO()
    np.save(vectors, entry.vectors.astype(np.float16))
    analysis = _PASSAGE.dump_json(entry.passage).decode()
    return {"analysis": analysis, "keywords": entry.keywords, "vectors": vectors.getvalue()}
