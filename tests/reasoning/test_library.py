import shutil

import pytest

from models.errors import VisaoError
from reasoning import library as library_module
from reasoning import upkeep
from reasoning.indexing import index_source, put_written, remove_source, remove_written, sync
from reasoning.library import Library
from reasoning.syncing import Options
from retrieval import saved
from retrieval.entries import analyse_document
from retrieval.passage_table import PassageTable
from retrieval.search import SearchIndex
from retrieval.sources import Source
from retrieval.store import Store
from tests.retrieval.fakes import WordEmbedder, fake_models, search

THINGS = ("pool", "gym", "sauna", "lift", "garage", "bar", "garden", "desk", "shop", "spa", "roof", "hall")


def article(thing, cause="the pump broke"):
    return f"# The {thing}\n\nThe {thing} is closed because {cause}. {'It opens soon. ' * len(thing)}"


def scores(index, text="Why is the sauna closed?"):
    return {hit.entry.document.source: pytest.approx(hit.score, abs=1e-3) for hit in search(index, text, 20)}


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "index.db")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "help").mkdir()
    for thing in THINGS:
        (tmp_path / "help" / f"{thing}.md").write_text(article(thing))
    return tmp_path / "help"


@pytest.fixture
def saving(monkeypatch):
    monkeypatch.setattr(saved, "UNSAVED_PASSAGES", 5)
    monkeypatch.setattr(library_module, "UNSAVED_PASSAGES", 5)


@pytest.fixture
def built(monkeypatch):
    """The ids of the passages that were read in order to index them."""
    ids, searchable = [], PassageTable.searchable
    monkeypatch.setattr(PassageTable, "searchable", lambda self, own: ids.extend(own) or searchable(self, own))
    return ids


def test_after_many_edits_scores_equal_those_of_a_fresh_index(store):
    library, texts = Library(store, models := fake_models()), {}
    for step in range(40):
        thing = THINGS[step * 5 % len(THINGS)]
        if step % 7 == 6:
            remove_written(thing, store)
            texts.pop(thing, None)
        else:
            texts[thing] = put_written(thing, article(thing, f"fuse {step} blew"), store, models).text
        entries = [entry for name in texts for entry in analyse_document(name, texts[name], models.embedder)[1]]
        assert scores(library.index()) == scores(SearchIndex.over(entries))


def test_a_passage_is_enriched_on_demand_as_it_would_be_later(folder, store):
    sync(Source.named(folder), store, models := fake_models(), Options())
    assert len(models.embedder.embedded) == len(THINGS)
    library = Library(store, models)
    early = scores(library.index())
    assert upkeep.enrich(store, models) == len(THINGS)
    assert early == scores(Library(store, models).index())
    (hit,) = library.index().effects_like(WordEmbedder().embed(["The gym is closed"])[0], 1)
    assert hit.relation.effect.of(hit.entry.document.text) == "The gym is closed"
    assert hit.entry is search(library.index(), "gym")[0].entry


def test_enrichment_resumes(folder, store, monkeypatch):
    monkeypatch.setattr(upkeep, "_ENRICHED_AT_ONCE", 5)
    sync(Source.named(folder), store, fake_models(), Options())
    with pytest.raises(ZeroDivisionError):
        upkeep.enrich(store, fake_models(), lambda done, total: done and 1 / 0)
    assert upkeep.enrich(store, fake_models()) == len(THINGS) - 5


def test_an_edit_in_the_middle_of_a_search_is_answered_from_the_new_text(store, monkeypatch):
    put_written("pool", article("pool"), store, fake_models())
    index, vectors = Library(store, fake_models()).index(), store.passages.vectors

    def edit_first(ids, **options):
        monkeypatch.undo()
        put_written("pool", article("pool", "a pipe burst"), store, fake_models())
        return vectors(ids, **options)

    monkeypatch.setattr(store.passages, "vectors", edit_first)
    assert "a pipe burst" in search(index, "pool")[0].entry.document.text


def test_a_start_uses_the_saved_index_and_reads_only_later_edits(folder, store, saving, built):
    index_source(folder, store, fake_models())
    (folder / "sauna.md").write_text(article("sauna", "the stove is cold"))
    index_source(folder, store, fake_models())
    built.clear()
    hits = search(Library(store, fake_models()).index(), "Why is the sauna closed?", 20)
    assert ("stove" in hits[0].entry.document.text, len(hits), len(built)) == (True, len(THINGS), 1)


@pytest.mark.parametrize(
    "damage", [lambda whole: b"", lambda whole: whole[:-99], lambda whole: whole[:3000] + b"?" * 9000 + whole[12000:]]
)
def test_a_damaged_saved_index_is_built_again(folder, store, saving, built, damage):
    index_source(folder, store, fake_models())
    expected, (file,) = scores(Library(store, fake_models()).index()), store.folder.glob("*.npz")
    file.write_bytes(damage(file.read_bytes()))
    assert scores(Library(store, fake_models()).index()) == expected
    built.clear()
    Library(store, fake_models()).index()
    assert built == []


def test_a_saved_index_of_another_history_is_not_used(folder, store, saving, tmp_path):
    index_source(folder, store, fake_models())
    (folder / "sauna.md").rename(folder / "a.md")  # the same ids now mean other passages
    index_source(folder, other := Store(tmp_path / "other.db"), fake_models())
    expected = scores(Library(other, fake_models()).index())
    shutil.copytree(store.folder, other.folder, dirs_exist_ok=True)
    assert scores(Library(other, fake_models()).index()) == expected


def test_a_large_source_can_be_removed_whole(folder, store, saving):
    index_source(folder, store, fake_models())
    library = Library(store, fake_models())
    library.index()
    remove_source(Source.named(folder), store)
    with pytest.raises(VisaoError, match="visao index"):
        library.index()
    put_written("pool", article("pool"), store, fake_models())
    assert list(scores(library.index())) == ["pool"]


def test_a_new_model_renews_the_index_from_its_stored_text(folder, store, saving):
    index_source(folder, store, fake_models())
    shutil.rmtree(folder)
    newer = fake_models("two")
    embed = newer.embedder.embed
    newer.embedder.embed = lambda texts: embed(texts)[:, :32].copy()
    hits = Library(store, newer).index().search(newer.embedder.embed(["sauna"])[0], [], 20)
    assert (hits[0].entry.document.source, len(hits), store.outdated(upkeep.recipe_of(newer))) == ("sauna.md", 12, [])
