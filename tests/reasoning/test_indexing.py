import pytest

from language.question import analyse
from models.errors import VisaoError
from reasoning import indexing
from reasoning.engine import Engine
from reasoning.indexing import IndexReport, index_source
from retrieval.store import Store

WHY_CLOSED = analyse("Why is the pool closed?")


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "index.db")


@pytest.fixture
def folder(tmp_path, store, models):
    folder = tmp_path / "help"
    folder.mkdir()
    (folder / "pool.md").write_text("# Pool\n\nThe pool is closed because the pump broke.")
    (folder / "gym.md").write_text("# Gym\n\nThe gym opens at six.")
    assert index_source(folder, store, models) == IndexReport(2, 0, 0, 0, ())
    return folder


def test_a_running_engine_follows_edits_and_deletions(folder, store, models):
    engine = Engine(models, store)
    assert engine.answer(WHY_CLOSED).reasons[0].text == "the pump broke"
    (folder / "pool.md").write_text("# Pool\n\nThe pool is closed because the tiles are being replaced.")
    assert index_source(folder, store, models) == IndexReport(0, 1, 1, 0, ())
    assert engine.answer(WHY_CLOSED).reasons[0].text == "the tiles are being replaced"
    (folder / "pool.md").unlink()
    assert index_source(folder, store, models) == IndexReport(0, 0, 1, 1, ())
    assert engine.answer(WHY_CLOSED).status == "no_answer"


def test_an_unreadable_file_keeps_its_earlier_version(folder, store, models):
    (folder / "pool.md").write_bytes(bytes(range(256)) * 8)
    assert index_source(folder, store, models).failures == ("pool.md: it is not text; save it as UTF-8.",)
    assert Engine(models, store).answer(WHY_CLOSED).status == "answered"


def test_an_emptied_file_stops_being_quoted(folder, store, models):
    (folder / "pool.md").write_text("")
    index_source(folder, store, models)
    assert store.passage_count() == 1


def test_a_folder_found_empty_deletes_nothing(folder, store, models):
    for path in folder.iterdir():
        path.unlink()
    with pytest.raises(VisaoError, match="Nothing was changed"):
        index_source(folder, store, models)
    assert store.passage_count() == 2


def test_another_source_is_left_alone(folder, store, models, tmp_path):
    (tmp_path / "pool.md").write_text("The sauna is for adults.")
    assert index_source(tmp_path / "pool.md", store, models) == IndexReport(1, 0, 0, 0, ())
    assert store.passage_count() == 3


def test_an_index_of_another_version_is_renewed_from_its_stored_text(folder, store, models, monkeypatch):
    (folder / "pool.md").unlink()
    monkeypatch.setattr(indexing, "ANALYSIS_VERSION", 999)
    assert Engine(models, store).answer(WHY_CLOSED).status == "answered"
    assert {stored.recipe.split(":")[0] for stored in store.under(folder.as_uri())} == {"999"}


def test_an_empty_index_says_how_to_fill_it(store, models):
    with pytest.raises(VisaoError, match="visao index"):
        Engine(models, store).answer(WHY_CLOSED)
