"""The desk's database, with a clock, and a way to wait for what another task writes."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from os.path import samestat
from pathlib import Path

import sqlalchemy as sa

from retrieval.database import Database, DatabaseError

# A write takes milliseconds.
WRITER_WAIT_SECONDS = 10.0


@dataclass(frozen=True, slots=True)
class Change:
    """A writing transaction. Whoever watches one of its `topics` is woken once it is committed."""

    connection: sa.Connection
    now: float
    topics: set[Hashable] = field(default_factory=set)


class Ledger(Database):
    def __init__(self, location: Path | str, clock: Callable[[], float]) -> None:
        super().__init__(location, Path(__file__).parent / "migrations", "desk")
        self.clock = clock
        self.file = location if isinstance(location, Path) else None
        self._opened = self.file and self.file.stat()
        # Threads queue here. Left to SQLite they would poll, each holding one of the few connections.
        self._writer = threading.Lock()
        self._watchers: dict[Hashable, list[Callable[[], object]]] = {}

    @contextmanager
    def change(self) -> Iterator[Change]:
        if self.file and self._opened and not (self.file.exists() and samestat(self._opened, self.file.stat())):
            # SQLite would go on writing to the nameless file, and all of it would be lost at the next stop.
            raise DatabaseError(f"{self.file} was deleted or replaced. Restore a backup if need be, and restart Visao.")
        if not self._writer.acquire(timeout=WRITER_WAIT_SECONDS):
            raise DatabaseError("The desk's database is locked, or slow to answer. Look for a program that holds it.")
        try:
            with self.transaction(writes=True) as connection:
                change = Change(connection, self.clock())
                yield change
        finally:
            self._writer.release()
        for topic in change.topics:
            for wake in tuple(self._watchers.get(topic, ())):
                wake()

    @contextmanager
    def watching(self, topic: Hashable) -> Iterator[asyncio.Event]:
        """Only this process's changes set the event, so a watcher also looks for itself now and then."""
        changed = asyncio.Event()
        wake = partial(asyncio.get_running_loop().call_soon_threadsafe, changed.set)
        self._watchers.setdefault(topic, []).append(wake)
        try:
            yield changed
        finally:
            self._watchers[topic].remove(wake)
            if not self._watchers[topic]:
                del self._watchers[topic]


async def pause(until: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await until.wait()
    until.clear()
