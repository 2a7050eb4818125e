import os
import sqlite3
import threading
from types import SimpleNamespace

import pytest

from language.question import analyse
from models.errors import VisaoError
from reasoning import syncing
from reasoning.engine import Engine
from reasoning.indexing import index_source, put_written, remove_source, remove_written, sync
from reasoning.syncing import Options
from reasoning.upkeep import enrich
from retrieval import folders
from retrieval.sources import Source
from retrieval.store import Store
from tests.retrieval.fakes import fake_models, quotable

POOL = "The pool is closed because the pump broke."
GYM = "The gym opens at six."
INTERNAL = "---\ninternal: true\n---\n"
NOT_TEXT = bytes(range(256)) * 8


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "index.db")


@pytest.fixture
def run(store):
    def run(path, models=None, **options):
        return sync(Source.named(path), store, models or fake_models(), Options(**options))

    return run


@pytest.fixture
def folder(tmp_path, run):
    folder = tmp_path / "help"
    (folder / "sport").mkdir(parents=True)
    (folder / "pool.md").write_text(f"# Pool\n\n{POOL}")
    (folder / "sport" / "gym.md").write_text(f"# Gym\n\n{GYM}")
    assert run(folder).published == ["pool.md", "sport/gym.md"]
    return folder


def counts(report):
    return report.added, report.changed, report.unchanged, report.removed


def fill(folder, count):
    for number in range(count):
        (folder / f"{number}.md").write_text(f"Locker {number} is locked because its key is lost.")


def test_a_running_engine_follows_edits_and_deletions(folder, tmp_path, models):
    store, question = Store(tmp_path / "real.db"), analyse("Why is the pool closed?")
    engine = Engine(models, store)
    with pytest.raises(VisaoError, match="visao index"):
        engine.answer(question)
    sync(Source.named(folder), store, models, Options())  # not enriched
    assert engine.answer(question).reasons[0].text == "the pump broke"
    (folder / "pool.md").write_text("# Pool\n\nThe pool is closed because the tiles are being replaced.")
    assert counts(index_source(folder, store, models)) == (0, 1, 1, 0)
    assert engine.answer(question).reasons[0].text == "the tiles are being replaced"
    (folder / "pool.md").unlink()
    assert counts(index_source(folder, store, models)) == (0, 0, 1, 1)
    assert engine.answer(question).status == "no_answer"


def test_an_unchanged_sync_needs_no_model_and_then_reads_no_file(folder, store, run, monkeypatch):
    monkeypatch.setattr(folders, "_FRESH_NANOSECONDS", 0)
    no_embedder, before = SimpleNamespace(embedder_version="one"), store.passages.generation()
    (folder / "pool.md").touch()
    assert counts(run(folder, no_embedder)) == (0, 0, 2, 0)
    monkeypatch.setattr(folders, "read_file", lambda *_: pytest.fail("a file was read"))
    assert counts(run(folder, no_embedder)) == (0, 0, 2, 0)
    assert store.passages.generation() == before


def test_an_edit_that_keeps_size_and_date_is_seen(folder, store, run):
    before = (folder / "pool.md").stat()
    (folder / "pool.md").write_text(f"# Pool\n\n{POOL}".replace("pump", "pipe"))
    os.utime(folder / "pool.md", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert counts(run(folder)) == (0, 1, 1, 0)


def test_an_edit_embeds_only_the_passages_that_changed(folder, store, run):
    enrich(store, fake_models())
    (folder / "pool.md").write_text(f"# Pool\n\n{POOL}\n\n## Towels\n\nTowels are free.")
    run(folder, models := fake_models())
    assert models.embedder.embedded == ["Pool > Towels\nTowels are free."]
    assert len(store.passages.unenriched()) == 1


def test_an_unreadable_file_keeps_its_earlier_version_and_the_others_go_on(folder, store, run):
    (folder / "pool.md").write_bytes(NOT_TEXT)
    (folder / "sport" / "gym.md").write_text("")
    assert run(folder).failures == ["pool.md: it is not text; save it as UTF-8."]
    assert quotable(store) == {"pool.md": POOL}
    assert store.sources()[0].problems == ("pool.md: it is not text; save it as UTF-8.",)


def test_a_failed_listing_deletes_nothing(folder, store, run):
    folder.rename(folder.with_name("unmounted"))
    with pytest.raises(VisaoError, match="Nothing was changed"):
        run(folder)
    assert quotable(store) == {"pool.md": POOL, "sport/gym.md": GYM}
    assert "no file or folder" in store.sources()[0].problems[0]


def test_a_folder_that_cannot_be_listed_loses_nothing_and_the_others_go_on(folder, store, run, monkeypatch):
    def scandir(path, listing=os.scandir):
        if path.endswith("sport"):
            raise PermissionError(13, "Permission denied")
        return listing(path)

    monkeypatch.setattr(os, "scandir", scandir)
    (folder / "pool.md").write_text("The pool is open.")
    (folder / "rules.doc").touch()
    report = run(folder)
    assert ("sport: Permission denied" in report.failures[0], "rules.doc" in report.notes[0]) == (True, True)
    assert quotable(store) == {"pool.md": "The pool is open.", "sport/gym.md": GYM}


def test_a_folder_with_no_documents_is_not_a_source(tmp_path, store, run):
    with pytest.raises(VisaoError, match="holds no document"):
        run(tmp_path)
    assert store.sources() == []


@pytest.mark.parametrize(("files", "deleted", "refused"), [(8, 6, True), (8, 5, False), (7, 7, False)])
def test_losing_over_half_of_ten_or_more_needs_prune(folder, store, run, files, deleted, refused):
    fill(folder, files)
    run(folder)
    for number in range(deleted):
        (folder / f"{number}.md").unlink()
    report = run(folder)
    assert ("--prune" in "".join(report.failures), report.removed) == (refused, 0 if refused else deleted)
    assert store.passage_count() == files + 2 - report.removed
    run(folder, prune=True)
    assert store.passage_count() == files + 2 - deleted


def test_another_source_is_left_alone(folder, store, run, tmp_path):
    (tmp_path / "pool.md").write_text("The sauna is for adults.")
    assert counts(run(tmp_path / "pool.md")) == (1, 0, 0, 0)
    assert store.public_document("pool.md", "sauna").text == "The sauna is for adults."
    assert remove_source(Source.named(folder), store) == 2
    assert quotable(store) == {"pool.md": "The sauna is for adults."}


def test_nested_sources_share_one_copy(folder, store, run):
    assert counts(run(folder / "sport")) == (0, 0, 1, 0)
    (folder / "sport" / "gym.md").write_text("The gym opens at seven.")
    run(folder / "sport")
    assert quotable(store) == {"pool.md": POOL, "sport/gym.md": "The gym opens at seven."}
    assert [state.documents for state in store.sources()] == [2, 1]
    assert remove_source(Source.named(folder), store) == 1
    assert list(quotable(store)) == ["sport/gym.md"]


def test_links_do_not_lead_out_of_the_folder(folder, store, run, tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "private" / "pay.md").write_text("Salaries rise in May.")
    (folder / ".secret.md").write_text("The code is 1234.")
    links = {
        "pay.md": "../private/pay.md",
        "all": "../private",
        "code.md": ".secret.md",
        "same.md": "pool.md",
        "up": ".",
    }
    for name, target in links.items():
        (folder / name).symlink_to(target)
    assert sorted(note.split()[0] for note in run(folder).notes) == ["all", "code.md", "pay.md"]
    assert quotable(store) == {"pool.md": POOL, "sport/gym.md": GYM}


def test_a_source_that_is_a_link_follows_it(folder, tmp_path):
    store, current = Store(tmp_path / "other.db"), tmp_path / "current"
    for target in (folder, folder / "sport"):
        current.unlink(missing_ok=True)
        current.symlink_to(target)
        index_source(current, store, fake_models())
    assert list(quotable(store).values()) == [GYM]


@pytest.mark.parametrize("body", [POOL.encode(), NOT_TEXT])
def test_an_article_that_turns_internal_leaves_no_text_behind(folder, store, run, tmp_path, body):
    (folder / "pool.md").write_bytes(INTERNAL.encode() + body)
    assert run(folder).internal == ["pool.md"]
    assert list(quotable(store)) == ["sport/gym.md"]
    assert store.public_document("pool.md", "") is None
    assert "pump" not in "".join(sqlite3.connect(tmp_path / "index.db").iterdump())
    (folder / "pool.md").write_text(POOL)
    assert run(folder).published == ["pool.md"]


@pytest.mark.parametrize(
    "pattern", ["sport", "Sport/", "sport/*", "./sport/gym.md", "GYM.*", "help/sport/*", "**/gym.md"]
)
def test_a_pattern_is_remembered_until_it_is_dropped(folder, store, run, pattern):
    assert run(folder, internal=[pattern]).internal == ["sport/gym.md"]
    run(folder)
    run(folder / "sport" / "gym.md")
    remove_source(Source.named(folder), store)
    run(folder)
    assert list(quotable(store)) == ["pool.md"]
    assert run(folder, public=[pattern]).published == ["sport/gym.md"]


def test_a_pattern_holds_even_if_the_source_cannot_be_listed(folder, store, run):
    folder.rename(folder.with_name("unmounted"))
    with pytest.raises(VisaoError):
        run(folder, internal=["pool.md"])
    assert list(quotable(store)) == ["sport/gym.md"]


def test_a_pattern_that_matches_nothing_is_named(folder, run):
    assert "'help' matches nothing" in run(folder, internal=["help"]).notes[0]


def test_an_interrupted_sync_leaves_whole_documents_and_resumes(folder, store, run, monkeypatch):
    monkeypatch.setattr(syncing, "_BATCH_PASSAGES", 2)
    fill(folder, 5)
    models = fake_models()
    embed = models.embedder.embed
    models.embedder.embed = lambda texts: 1 / 0 if models.embedder.embedded else embed(texts)
    with pytest.raises(ZeroDivisionError):
        run(folder, models)
    assert sorted(quotable(store)) == ["0.md", "1.md", "pool.md", "sport/gym.md"]
    assert counts(run(folder)) == (3, 0, 4, 0)


def test_two_syncs_at_once_do_the_work_once(folder, tmp_path):
    fill(folder, 20)
    models = fake_models()
    runs = [threading.Thread(target=index_source, args=(folder, Store(tmp_path / "index.db"), models)) for _ in "ab"]
    for each in runs:
        each.start()
    for each in runs:
        each.join()
    assert Store(tmp_path / "index.db").passage_count() == 22
    assert models.embedder.embedded.count("Locker 7 is locked because its key is lost.") == 1


def test_a_written_answer_outlives_syncs_until_it_is_removed(folder, store, run):
    document = put_written("sauna", "# Sauna\r\n\r\nThe sauna is cold.", store, fake_models())
    run(folder, prune=True)
    assert store.public_document("sauna", "cold") == document
    remove_written("sauna", store)
    assert "sauna" not in quotable(store)
