"""Keeping a running server's documents fresh: syncing on a schedule, and finishing an enrichment that was left.

Both run in a child process of low priority, so that a slow file or a crash in its reader costs no customer a reply.
"""

from __future__ import annotations

import asyncio
import logging
import os
import sys
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial

from aiohttp import web

from bot.background import keep_running
from bot.document_settings import DocumentSettings
from bot.services import Services
from models.errors import VisaoError
from retrieval.store import Store

logger = logging.getLogger(__name__)

_POLL_SECONDS = 15
_AFTER_FAILURE_SECONDS = 600
_NICENESS = 10


def attach(app: web.Application, services: Services) -> None:
    interval = DocumentSettings.load().resync
    jobs = {"enrich": partial(_enrich_what_is_left, services)}
    if interval:
        jobs["resync"] = partial(_sync_every, interval, services)

    if not services.demo:  # its documents never change
        keep_running(app, *(partial(services.locks.run_alone, name, job) for name, job in jobs.items()))


async def _sync_every(interval: timedelta, services: Services) -> None:
    since = timedelta()
    with suppress(VisaoError):
        since = await asyncio.to_thread(_since_oldest_sync, services.store)
    await asyncio.sleep((interval - since).total_seconds())
    while True:
        await _run("sync", services)
        await asyncio.sleep(interval.total_seconds())


def _since_oldest_sync(store: Store) -> timedelta:
    """A server that restarts often must still sync."""
    now = datetime.now(UTC)
    synced = [state.synced_at for state in store.sources() if state.kind != "written"]
    return max((now - moment if moment else timedelta(days=365) for moment in synced), default=timedelta())


async def _enrich_what_is_left(services: Services) -> None:
    first: list[int] = []
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        with suppress(VisaoError):  # an outage of the database is reported by whoever needs it now
            earlier, first = first, await asyncio.to_thread(services.store.passages.unenriched, 1)
            # While the same passage stays first, nobody is working on them.
            if first and first == earlier and not await _run("enrich", services):
                await asyncio.sleep(_AFTER_FAILURE_SECONDS)


async def _run(job: str, services: Services) -> bool:
    variables = {**os.environ, "VISAO_HOME": str(services.home.path)}
    if services.home.database_url:
        variables["VISAO_DATABASE_URL"] = services.home.database_url
    try:
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "bot.resync_job", job),
            env=variables,
            stdin=asyncio.subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is for the server, which then stops the child
        )
    except OSError as error:
        logger.warning("Cannot start the background %s: %s.", job, error.strerror)
        return False
    try:
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, child.pid, _NICENESS)
        if status := await child.wait():
            logger.warning("The background %s ended with status %d, and will be tried again.", job, status)
        return not status
    finally:
        with suppress(ProcessLookupError):
            child.kill()  # it loses at most the batch in hand
        await child.wait()
