"""Locks that hold across processes, and lapse by themselves when their holder dies."""

from __future__ import annotations

import asyncio
import hashlib
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, Protocol
from weakref import WeakValueDictionary

import sqlalchemy as sa

from desk.ledger import Ledger
from desk.schema import leases
from models.errors import VisaoError

# After `kill -9`, what the process held waits this long.
LEASE_SECONDS = 10.0
RENEWALS_PER_LEASE = 3
# A turn of a conversation takes a few of these.
_RETRY_SECONDS = 0.1

logger = logging.getLogger(__name__)


class Leases(Protocol):
    async def take(self, name: str, owner: str) -> bool:
        """Take or renew the lease, unless it is another's."""

    async def release(self, name: str, owner: str) -> None: ...


class StoredLeases:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def take(self, name: str, owner: str) -> bool:
        return await asyncio.to_thread(self._take, name, owner)

    async def release(self, name: str, owner: str) -> None:
        await asyncio.to_thread(self._release, name, owner)

    def _take(self, name: str, owner: str) -> bool:
        with self._ledger.change() as change:
            execute = change.connection.execute
            execute(leases.delete().where((leases.c.until <= change.now) | _held(name, owner)))
            if execute(leases.select().where(leases.c.name == name)).first():
                return False
            execute(leases.insert().values(name=name, owner=owner, until=change.now + LEASE_SECONDS))
            return True

    def _release(self, name: str, owner: str) -> None:
        with self._ledger.change() as change:
            change.connection.execute(leases.delete().where(_held(name, owner)))


def _held(name: str, owner: str) -> sa.ColumnElement[bool]:
    return (leases.c.name == name) & (leases.c.owner == owner)


class Locks:
    def __init__(self, store: Leases) -> None:
        self._store = store
        self._owner = secrets.token_hex(8)
        self._local: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def hold(self, name: str, *, retry_seconds: float = _RETRY_SECONDS) -> AsyncIterator[asyncio.Task[None]]:
        """This process's holders go in the order they came. The task yielded ends if another process takes over."""
        name = hashlib.sha256(name.encode()).hexdigest()[:32]  # it may name a customer
        async with self._local.setdefault(name, asyncio.Lock()):
            while not await self._store.take(name, self._owner):  # noqa: ASYNC110
                await asyncio.sleep(retry_seconds)
            renewing = asyncio.create_task(self._renew_until_lost(name))
            try:
                yield renewing
            finally:
                await stop(renewing)
                with suppress(VisaoError):  # it will lapse
                    await self._store.release(name, self._owner)

    async def run_alone(self, name: str, job: Callable[[], Awaitable[object]]) -> None:
        """Run `job` in one process at a time. The others wait here to take over."""
        while True:
            running = None
            try:
                async with self.hold(name, retry_seconds=LEASE_SECONDS / 10) as renewing:
                    running = asyncio.ensure_future(job())
                    try:
                        await asyncio.wait([running, renewing], return_when=asyncio.FIRST_COMPLETED)
                        if running.done():
                            running.result()
                            return
                    finally:
                        await stop(running)
            except VisaoError as error:
                if running:
                    raise
                logger.warning("%s", error)
                await asyncio.sleep(LEASE_SECONDS / RENEWALS_PER_LEASE)

    async def _renew_until_lost(self, name: str) -> None:
        while True:
            await asyncio.sleep(LEASE_SECONDS / RENEWALS_PER_LEASE)
            with suppress(VisaoError):  # then nobody else can take it either
                if not await self._store.take(name, self._owner):
                    return


async def stop(*tasks: asyncio.Future[Any]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
