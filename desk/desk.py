"""Everything that is stored about conversations, behind one object. Call what is not async in a thread."""

from __future__ import annotations

import secrets
import time
from collections.abc import Callable
from pathlib import Path

import sqlalchemy as sa

from actions.wording import Wording
from desk import erasure
from desk.conversations import Channel, Conversations
from desk.handoffs import Handoffs
from desk.ledger import Change, Ledger
from desk.queues import INBOX, MAX_INBOX_ITEMS, NOTICES, OUTBOX, Queue
from desk.schema import facts
from desk.turns import Turns


class Desk:
    def __init__(
        self, location: Path | str, wording: Wording | None = None, clock: Callable[[], float] = time.time
    ) -> None:
        self.database = Ledger(location, clock)
        self.conversations = Conversations(self.database)
        self.turns = Turns(self.database)
        self.handoffs = Handoffs(self.database, wording or Wording())
        self.inbox = Queue(self.database, INBOX, MAX_INBOX_ITEMS)
        self.outbox = Queue(self.database, OUTBOX)
        self.notices = Queue(self.database, NOTICES)

    def erase(self, channel: Channel, customer: str, asking_key: str | None = None) -> int:
        return erasure.erase(self.database, channel, customer, asking_key)

    def recall(self, name: str) -> str | None:
        with self.database.transaction() as connection:
            return _fact(connection, name)

    def remember(self, name: str, value: str) -> None:
        with self.database.change() as change:
            _put_fact(change, name, value)

    def secret(self, name: str) -> str:
        """Made on first use, and the same in every process from then on."""
        with self.database.change() as change:
            return _fact(change.connection, f"secret:{name}") or _new_secret(change, name)

    def renew_secret(self, name: str) -> str:
        with self.database.change() as change:
            return _new_secret(change, name)

    def check_writable(self) -> None:
        self.remember("checked", str(self.database.clock()))

    def close(self) -> None:
        self.database.close()


def _fact(connection: sa.Connection, name: str) -> str | None:
    return connection.execute(sa.select(facts.c.value).filter_by(name=name)).scalar()


def _put_fact(change: Change, name: str, value: str) -> str:
    change.connection.execute(facts.delete().filter_by(name=name))
    change.connection.execute(facts.insert().values(name=name, value=value))
    return value


def _new_secret(change: Change, name: str) -> str:
    return _put_fact(change, f"secret:{name}", secrets.token_urlsafe(24))
