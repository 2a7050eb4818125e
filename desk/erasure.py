"""Erasing one customer on request, and everyone's old conversations."""

from __future__ import annotations

from typing import Any

import sqlalchemy as sa

from desk.conversations import Channel
from desk.ledger import Ledger
from desk.queues import INBOX
from desk.schema import conversations, erasures, lines, queue_items, queue_keys
from desk.scrubbing import empty_log

DAY_SECONDS = 24 * 60 * 60
# Telegram offers an update for a day, and may number its updates afresh after a week.
KEY_SECONDS = 2 * DAY_SECONDS
# Customers' turns get to write between two batches.
_BATCH = 500


def erase(ledger: Ledger, channel: Channel, customer: str, asking_key: str | None = None) -> int:
    """Return how many conversations went. Messages that arrived after the one with `asking_key` are new, and stay."""
    with ledger.change() as change:
        execute = change.connection.execute
        gone = execute(conversations.delete().filter_by(channel=channel, customer=customer).returning(conversations))
        erased = gone.all()
        for row in erased:
            execute(erasures.insert().values(conversation_id=row.id, started_at=row.started_at, at=change.now))
        queued = queue_items.delete().filter_by(channel=channel, customer=customer)
        asking = execute(sa.select(queue_items.c.id).filter_by(queue=INBOX, channel=channel, key=asking_key)).scalar()
        execute(queued.where((queue_items.c.queue != INBOX) | (queue_items.c.id < asking)) if asking else queued)
    empty_log(ledger.file)
    return len(erased)


def erase_again(connection: sa.Connection) -> None:
    erased = sa.select(erasures.c.conversation_id, erasures.c.started_at)
    connection.execute(
        conversations.delete().where(sa.tuple_(conversations.c.id, conversations.c.started_at).in_(erased))
    )


def erase_old(ledger: Ledger, retention_days: int) -> None:
    cutoff = ledger.clock() - retention_days * DAY_SECONDS
    _delete_before(ledger, lines.c.at, cutoff)
    _delete_before(ledger, conversations.c.updated_at, cutoff)
    _delete_before(ledger, queue_items.c.at, cutoff)
    _delete_before(ledger, erasures.c.at, cutoff)
    _delete_before(ledger, queue_keys.c.at, ledger.clock() - KEY_SECONDS)


def _delete_before(ledger: Ledger, time: sa.Column[Any], cutoff: float) -> None:
    (key,) = time.table.primary_key
    batch = time.table.delete().where(key.in_(sa.select(key).where(time < cutoff).limit(_BATCH)))
    while True:
        with ledger.change() as change:
            if change.connection.execute(batch).rowcount < _BATCH:
                return
