import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from models.errors import VisaoError
from retrieval.entries import analyse_document
from retrieval.schema import metadata
from retrieval.sources import Known, Source
from retrieval.store import Store, Update
from tests.retrieval.fakes import WordEmbedder

SOURCE = Source("/help", "files")


@pytest.fixture
def store(database_location):
    store = Store(database_location)
    yield store
    store.database.close()


@pytest.fixture
def update():
    document, entries = analyse_document(
        "phí.md", "# Phí\n\nPhí tăng vì xăng đắt.\n\n## Khác\n\nKhông.", WordEmbedder()
    )
    document = replace(document, url="https://help.test/", pages=(0, 9), anchors=((0, "phí"),))
    return Update("/help/phí.md", Known("phí.md", "stamp", "digest", False), document, entries, ["link"])


def test_the_migrations_build_the_schema(store):
    with store.database.transaction() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": "index_version"})
        assert compare_metadata(context, metadata) == []


def test_entries_come_back_as_stored(store, update):
    store.write(SOURCE, [update], "recipe")
    stored = store.passages.entries(store.passages.everything().added)
    for (_, (_, got)), entry in zip(sorted(stored.items()), update.entries, strict=True):
        assert (got.document, got.passage, got.keywords) == (update.document, entry.passage, entry.keywords)
        np.testing.assert_allclose(got.vectors, entry.vectors, atol=1e-3)
    assert (store.known(), store.links(update.location)) == ({update.location: update.known}, ["link"])


def test_a_failed_write_leaves_the_earlier_version(store, update):
    store.write(SOURCE, [update], "recipe")
    before = store.passages.everything()
    with pytest.raises(AttributeError):
        store.write(SOURCE, [replace(update, entries=[None])], "other")
    assert (store.passages.everything(), store.outdated("recipe")) == (before, [])


def test_changes_are_logged_until_the_source_is_removed(store, update):
    store.write(SOURCE, [update], "recipe")
    first = store.passages.everything()
    store.write(SOURCE, [update], "recipe")
    difference = store.passages.since(first.generation)
    assert (difference.removed, len(difference.added), store.passage_count()) == (sorted(first.added), 2, 2)
    assert not set(difference.added) & set(first.added)
    store.note_sync(SOURCE, ["a problem"], finished=True)
    assert [(state.documents, state.problems) for state in store.sources()] == [(1, ("a problem",))]
    assert (store.remove_source(SOURCE), store.passage_count(), store.sources()) == (1, 0, [])


def test_any_file_name_will_do(tmp_path, update):
    Store(tmp_path / "đường 100% ?.db").write(SOURCE, [update], "recipe")
    assert Store(tmp_path / "đường 100% ?.db").passage_count() == 2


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
