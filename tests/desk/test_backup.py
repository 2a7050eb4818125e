import sqlite3

import pytest

from bot.backup import Contents, back_up, restore
from bot.home import Home
from desk.conversations import Who
from desk.desk import Desk
from desk.queues import Item
from models.errors import VisaoError
from reasoning.indexing import index_source, put_written
from reasoning.library import Library
from tests.retrieval.fakes import fake_models, quotable, search

AN, BINH, CHI = (Who("web", name, name) for name in ("an", "binh", "chi"))
LATE = "# Refunds\n\nRefunds are late because banks close."


@pytest.fixture
def backup(tmp_path):
    """Of another home, on SQLite, with one article and one conversation's worth of secrets."""
    home = Home.at(tmp_path / "old")
    put_written("refunds", LATE, home.store(), fake_models())
    home.desk().remember("secret:web", "old")
    back_up(home, tmp_path / "old.visao")
    return tmp_path / "old.visao"


async def test_a_running_server_follows_a_restore(start, tmp_path):
    services, file = start(), tmp_path / "ngày 1?.visao"
    store, assistant = services.home.store(), services.assistant
    put_written("refunds", LATE, store, fake_models())
    for who in (AN, BINH):
        await assistant.chat(who, "fees", "en")
    services.desk.secret("staff")
    saved = await assistant.history(AN)
    assert back_up(services.home, file) == Contents(1, 2, 0)
    assert (file.stat().st_mode & 0o777, sorted(tmp_path.iterdir())) == (0o600, [tmp_path / "home", file])

    put_written("refunds", "Nothing is late.", store, fake_models())
    library = Library(store, fake_models())
    assert search(library.index(), "late")[0].entry.excerpt.body == "Nothing is late."
    await assistant.chat(AN, "loans", "en")
    await assistant.chat(CHI, "loans", "en")
    await assistant.forget(BINH)
    renewed = services.desk.renew_secret("staff")
    await services.desk.inbox.put([Item(CHI, "acknowledged", {})])

    with pytest.raises(VisaoError, match=r"conversations: 2.*--replace"):
        restore(services.home, file, replace=False)
    assert restore(services.home, file, replace=True) == (Contents(1, 1, 0), [])
    assert "banks close" in search(library.index(), "late")[0].entry.excerpt.body
    assert [await assistant.history(who) for who in (AN, BINH, CHI)] == [saved, [], []]
    assert (services.desk.secret("staff"), services.desk.inbox.size()) == (renewed, 1)
    assert (await assistant.chat(AN, "/why", "en")).answer.question == "the reason of fees"


def test_a_backup_fills_a_new_home_on_either_database(start, backup):
    services = start()
    restore(services.home, backup, replace=False)
    store = services.home.store()
    put_written("fees", "Fees rose because costs did.", store, fake_models())  # its ids follow the restored ones
    assert (len(quotable(store)), services.desk.secret("web")) == (2, "old")


def test_an_article_that_has_become_internal_is_not_published_again(tmp_path):
    home, article = Home.at(tmp_path / "home"), tmp_path / "docs" / "a.md"
    article.parent.mkdir()
    article.write_text(LATE)
    index_source(article.parent, home.store(), fake_models())
    back_up(home, tmp_path / "b")
    article.write_text(f"---\ninternal: true\n---\n{LATE}")
    index_source(article.parent, home.store(), fake_models())
    restore(home, tmp_path / "b", replace=True)
    assert quotable(home.store()) == {}


def test_a_damaged_database_is_named_and_a_restore_replaces_it(tmp_path, backup):
    home = Home.at(tmp_path / "home")
    (home.path / "desk.sqlite3").write_bytes(b"scrambled" * 999)
    with pytest.raises(VisaoError, match=r"desk\.sqlite3.*restore a backup"):
        home.desk()
    assert restore(home, backup, replace=False) == (Contents(1, 0, 0), [home.path / "desk.damaged"])


def test_bad_files_and_places_are_refused_and_change_nothing(tmp_path, backup):
    home, bad = Home.at(tmp_path / "old"), tmp_path / "bad"
    Desk(tmp_path / "desk-only").close()
    whole = backup.read_bytes()
    for content in (b"", b"text", whole[: len(whole) // 2], (tmp_path / "desk-only").read_bytes()):
        bad.write_bytes(content)
        with pytest.raises(VisaoError, match="not a whole backup"):
            restore(home, bad, replace=True)
    bad.write_bytes(whole)
    with sqlite3.connect(bad) as newer:
        newer.execute("UPDATE desk_version SET version_num = '99'")
    for attempt, complaint in (
        (lambda: restore(home, bad, replace=True), "newer Visao"),
        (lambda: restore(home, tmp_path, replace=True), "no file"),
        (lambda: back_up(home, backup), "exists"),
        (lambda: back_up(home, tmp_path / "no" / "b"), "no folder"),
        (lambda: back_up(Home.at(tmp_path / "empty"), tmp_path / "b"), "nothing to back up"),
    ):
        with pytest.raises(VisaoError, match=complaint):
            attempt()
    assert (len(quotable(home.store())), backup.read_bytes()) == (1, whole)
