"""The one loop that works through a stored queue."""

from __future__ import annotations

import asyncio
import logging
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NoReturn

from desk import leases
from desk.conversations import Channel
from desk.ledger import pause
from desk.queues import Item, Queue
from retrieval.database import DatabaseError

# How soon an item that another process stored is noticed.
POLL_SECONDS = 1.0
FIRST_PAUSE_SECONDS = 1.0
LONGEST_PAUSE_SECONDS = 30.0
# An item that keeps failing for an unforeseen reason must not block its lane for ever.
MAX_FAILURES = 5
# How long a stop waits for the items under way. The rest are done again at the next start.
GRACE_SECONDS = 10.0

Handler = Callable[[Item], Awaitable[None]]
logger = logging.getLogger(__name__)


class Retry(Exception):  # noqa: N818
    """A handler raises this to have its item, and the lane behind it, wait. By default each wait is twice the last."""

    def __init__(self, seconds: float | None = None) -> None:
        super().__init__()
        self.seconds = seconds


async def work(queue: Queue, channel: Channel, handler: Handler, concurrency: int) -> NoReturn:
    """Until cancelled, hand each item to `handler`, up to `concurrency` lanes at once. Returning finishes an item."""
    with queue.ledger.watching((queue.name, channel)) as wake:
        await _Worker(queue, channel, handler, wake).run(concurrency)


class _Worker:
    def __init__(self, queue: Queue, channel: Channel, handler: Handler, wake: asyncio.Event) -> None:
        self._queue = queue
        self._channel = channel
        self._handler = handler
        self._wake = wake
        self._owner = secrets.token_hex(8)
        self._failures: Counter[int] = Counter()
        self._lanes: dict[str, asyncio.Task[None]] = {}

    async def run(self, concurrency: int) -> NoReturn:
        renewing = asyncio.create_task(self._renew_leases())
        try:
            while True:
                if free := concurrency - len(self._lanes):
                    await self._start(free)
                await pause(self._wake, POLL_SECONDS)
        finally:
            try:
                if self._lanes:
                    await asyncio.wait(self._lanes.values(), timeout=GRACE_SECONDS)
            finally:
                await leases.stop(renewing, *self._lanes.values())
                await self._extend_leases(0)

    async def _start(self, limit: int) -> None:
        try:
            items = await asyncio.to_thread(self._queue.claim, self._channel, self._owner, limit, list(self._lanes))
        except DatabaseError as error:
            logger.warning("%s", error)
            return
        for item in items:
            self._lanes[item.who.lane] = asyncio.create_task(self._attend(item))

    async def _attend(self, item: Item) -> None:
        try:
            seconds = await self._attempt(item)
            if seconds is None:
                del self._failures[item.id]
                await self._queue.finish(item)
            else:
                await self._queue.put_off(item, seconds)
                asyncio.get_running_loop().call_later(seconds, self._wake.set)
        finally:
            del self._lanes[item.who.lane]
            self._wake.set()

    async def _attempt(self, item: Item) -> float | None:
        """The seconds until the next attempt, if there is to be one."""
        backoff = min(FIRST_PAUSE_SECONDS * 2.0 ** min(item.attempts, 16), LONGEST_PAUSE_SECONDS)
        try:
            await self._handler(item)
        except Retry as retry:
            return backoff if retry.seconds is None else retry.seconds
        except DatabaseError as error:
            logger.warning("%s", error)
            return backoff
        except Exception:
            self._failures[item.id] += 1
            is_last = self._failures[item.id] >= MAX_FAILURES
            logger.exception("An item of the %s failed%s.", self._queue.name, " again, and is dropped" * is_last)
            return None if is_last else backoff
        return None

    async def _renew_leases(self) -> None:
        while True:
            await asyncio.sleep(leases.LEASE_SECONDS / leases.RENEWALS_PER_LEASE)
            if self._lanes:
                await self._extend_leases(leases.LEASE_SECONDS)

    async def _extend_leases(self, seconds: float) -> None:
        with suppress(DatabaseError):  # then no other worker can take them either
            await asyncio.to_thread(self._queue.extend_leases, self._owner, seconds)
