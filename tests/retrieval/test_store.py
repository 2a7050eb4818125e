import sqlite3
from contextlib import closing

import numpy as np
import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from models.errors import VisaoError
from retrieval.entries import analyse_document
from retrieval.schema import metadata
from retrieval.store import Store, Stored

TEXT = "# Phí\n\nPhí tăng vì xăng đắt.\n\n## Khác\n\nKhông có gì."


def test_the_migrations_build_the_schema(tmp_path):
    Store(tmp_path / "index.db")
    with sa.create_engine(f"sqlite:///{tmp_path}/index.db").connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_entries_come_back_as_stored(tmp_path, models):
    document, entries = analyse_document("phí.md", TEXT, models.embedder)
    path = tmp_path / "đường 100% ?.db"
    Store(path).put(Stored("root", document, "recipe"), entries)
    for stored, entry in zip(Store(path).entries(), entries, strict=True):
        assert (stored.document, stored.passage, stored.keywords) == (entry.document, entry.passage, entry.keywords)
        np.testing.assert_allclose(stored.vectors, entry.vectors, atol=1e-3)


def test_a_failed_write_leaves_the_earlier_version(tmp_path, models):
    document, entries = analyse_document("a.md", TEXT, models.embedder)
    store = Store(tmp_path / "index.db")
    store.put(Stored("root", document, "recipe"), entries)
    with pytest.raises(AttributeError):
        store.put(Stored("root", document, "other"), [None])
    assert (store.under("root")[0].recipe, store.passage_count(), store.generation()) == ("recipe", 2, 1)


def test_a_damaged_file_is_named(tmp_path):
    (tmp_path / "index.db").write_text("not a database" * 100)
    with pytest.raises(VisaoError, match=r"index\.db.*damaged"):
        Store(tmp_path / "index.db")


def test_a_newer_format_is_refused(tmp_path):
    Store(tmp_path / "index.db")
    with closing(sqlite3.connect(tmp_path / "index.db")) as connection, connection:
        connection.execute("UPDATE index_version SET version_num = '999'")
    with pytest.raises(VisaoError, match="newer Visao"):
        Store(tmp_path / "index.db")
