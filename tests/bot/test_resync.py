import asyncio

import pytest
from aiohttp import web

from bot import resync
from bot.document_settings import DocumentSettings
from models.errors import VisaoError
from reasoning.indexing import sync
from reasoning.syncing import Options
from retrieval.sources import Source
from tests.bot.waiting import until


async def test_a_server_finishes_enrichment_and_syncs_on_its_schedule(
    make_services, models, tmp_path, monkeypatch, aiohttp_server
):
    monkeypatch.setenv("VISAO_RESYNC", "1s")
    monkeypatch.setattr(resync, "_POLL_SECONDS", 0.1)
    (article := tmp_path / "pool.md").write_text("The pool is closed because the pump broke.")
    store = make_services().home.store()
    await asyncio.to_thread(sync, Source.named(article), store, models, Options())
    resync.attach(app := web.Application(), make_services(store=store))
    await aiohttp_server(app)
    article.write_text("The pool is closed because a pipe burst.")
    await until(lambda: store.public_document("pool.md", "pipe") and not store.passages.unenriched(), seconds=120)


@pytest.mark.parametrize(("given", "seconds"), [("15m", 900), ("6 H", 21600), ("off", None)])
def test_an_interval_is_written_with_its_unit(monkeypatch, given, seconds):
    monkeypatch.setenv("VISAO_RESYNC", given)
    interval = DocumentSettings.load().resync
    assert (interval and interval.total_seconds()) == seconds


@pytest.mark.parametrize("given", ["15", "0m", "-1h"])
def test_any_other_interval_is_refused(monkeypatch, given):
    monkeypatch.setenv("VISAO_RESYNC", given)
    with pytest.raises(VisaoError, match=r"VISAO_RESYNC.*15m"):
        DocumentSettings.load()
