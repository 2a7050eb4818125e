"""Stored queues. An item is on disk until it is finished, and a lane's items are handed out one at a time, in order."""

from __future__ import annotations

import asyncio
import hashlib
import logging
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from desk import leases
from desk.conversations import Channel, Who
from desk.ledger import Change, Ledger
from desk.schema import queue_items, queue_keys
from retrieval.database import DatabaseError

INBOX, OUTBOX, NOTICES = "inbox", "outbox", "notices"
# Most of an hour's answering on two cores. Past it Telegram and Chatwoot keep the message, and offer it again.
MAX_INBOX_ITEMS = 10_000
DATABASE_PAUSE_SECONDS = 1.0

logger = logging.getLogger(__name__)


class QueueFullError(DatabaseError):
    pass


@dataclass(frozen=True, slots=True)
class Item:
    who: Who
    key: str  # an item whose key its queue and channel saw in the last two days is skipped
    payload: dict[str, Any]
    id: int = 0
    at: float = 0.0
    attempts: int = 0  # how often it has been put off


class Queue:
    def __init__(self, ledger: Ledger, name: str, capacity: int | None = None) -> None:
        self.ledger = ledger
        self.name = name
        self._capacity = capacity
        self._mine = queue_items.c.queue == name

    async def put(self, items: Iterable[Item]) -> int:
        """Store all or none, and return how many were new."""
        batch = list(items)
        return await asyncio.to_thread(self._put, batch) if batch else 0

    def _put(self, items: list[Item]) -> int:
        with self.ledger.change() as change:
            if self._capacity and self._size(change.connection) >= self._capacity:
                raise QueueFullError(f"{self._capacity:,} messages are already waiting. Try again in a moment.")
            return sum(enqueue(change, self.name, item) for item in items)

    def size(self) -> int:
        with self.ledger.transaction() as connection:
            return self._size(connection)

    def _size(self, connection: sa.Connection) -> int:
        return connection.execute(sa.select(sa.func.count()).where(self._mine)).scalar_one()

    def claim(self, channel: Channel, owner: str, limit: int, busy_lanes: Collection[str]) -> list[Item]:
        """Lease the first items of up to `limit` lanes."""
        firsts = sa.select(sa.func.min(queue_items.c.id)).where(self._mine, queue_items.c.channel == channel)
        firsts = firsts.where(queue_items.c.lane.not_in(busy_lanes)).group_by(queue_items.c.lane)
        is_due = queue_items.c.due_at <= self.ledger.clock()
        with self.ledger.transaction() as connection:  # an idle worker never takes the writers' lock
            query = sa.select(queue_items.c.id).where(queue_items.c.id.in_(firsts), is_due)
            ids = connection.scalars(query.order_by(queue_items.c.id).limit(limit)).all()
        if not ids:
            return []
        with self.ledger.change() as change:
            lease = queue_items.update().where(queue_items.c.id.in_(ids), is_due)
            lease = lease.values(owner=owner, due_at=change.now + leases.LEASE_SECONDS)
            rows = change.connection.execute(lease.returning(queue_items)).all()
        return [
            Item(Who(row.channel, row.conversation, row.customer), row.key, row.payload, row.id, row.at, row.attempts)
            for row in sorted(rows, key=lambda row: row.id)
        ]

    def extend_leases(self, owner: str, seconds: float) -> None:
        self._write(
            queue_items.update().where(queue_items.c.owner == owner).values(due_at=self.ledger.clock() + seconds)
        )

    async def finish(self, item: Item) -> None:
        await self._insist(queue_items.delete().where(queue_items.c.id == item.id))

    async def save(self, item: Item, payload: dict[str, Any]) -> None:
        """Keep the progress made on an item, for its next attempt."""
        await self._insist(queue_items.update().where(queue_items.c.id == item.id).values(payload=payload))

    async def put_off(self, item: Item, seconds: float) -> None:
        later = {"owner": None, "due_at": self.ledger.clock() + seconds, "attempts": item.attempts + 1}
        await self._insist(queue_items.update().where(queue_items.c.id == item.id).values(later))

    async def drop(self, channel: Channel, lane: str) -> None:
        chosen = (queue_items.c.channel == channel) & (queue_items.c.lane == lane)
        await self._insist(queue_items.delete().where(self._mine, chosen))

    async def _insist(self, statement: sa.Executable) -> None:
        """Wait out a full disk or a lock: giving up would have the item's work done twice."""
        while True:
            try:
                return await asyncio.to_thread(self._write, statement)
            except DatabaseError as error:
                logger.warning("%s", error)
                await asyncio.sleep(DATABASE_PAUSE_SECONDS)

    def _write(self, statement: sa.Executable) -> None:
        with self.ledger.change() as change:
            change.connection.execute(statement)


def enqueue(change: Change, queue: str, item: Item) -> bool:
    who = item.who
    digest = hashlib.sha256(f"{queue} {who.channel} {item.key}".encode()).hexdigest()[:32]
    if change.connection.scalar(sa.select(queue_keys.c.at).where(queue_keys.c.digest == digest)) is not None:
        return False
    change.connection.execute(queue_keys.insert().values(digest=digest, at=change.now))
    change.connection.execute(
        queue_items.insert().values(
            queue=queue,
            channel=who.channel,
            lane=who.lane,
            conversation=who.conversation,
            customer=who.customer,
            key=item.key,
            payload=item.payload,
            at=change.now,
            due_at=0,
            attempts=0,
        )
    )
    change.topics.add((queue, who.channel))
    return True
