"""Everything that is stored about conversations, behind one object. Call what is not async in a thread."""

from __future__ import annotations

import secrets
import time
from collections.abc import Callable
from pathlib import Path

import sqlalchemy as sa

from actions.wording import Wording
from desk import erasure, scrubbing
from desk.conversations import Channel, Conversations
from desk.handoffs import Handoffs
from desk.ledger import Change, Ledger
from desk.queues import INBOX, MAX_INBOX_ITEMS, NOTICES, OUTBOX, Queue
from desk.schema import erasures, facts
from desk.turns import Turns

# A rebuild holds up writers, so a larger file rests longer between two: 100 MB for about three hours.
_REBUILT_BYTES_A_SECOND = 10_000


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

    def tidy(self, retention_days: int) -> None:
        """Erase what is old, and clear SQLite's file of what was erased on request."""
        erasure.erase_old(self.database, retention_days)
        if (file := self.database.file) and self._is_due_for_rebuilding(file):
            began = self.database.clock()
            scrubbing.rebuild(file)
            self.remember("rebuilt", str(began))
        scrubbing.empty_log(file)

    def _is_due_for_rebuilding(self, file: Path) -> bool:
        with self.database.transaction() as connection:
            rebuilt = float(_fact(connection, "rebuilt") or 0)
            erased = connection.scalar(sa.select(erasures.c.at).order_by(erasures.c.id.desc()).limit(1)) or -1
        rest = min(file.stat().st_size / _REBUILT_BYTES_A_SECOND, erasure.DAY_SECONDS)
        return erased >= rebuilt and self.database.clock() >= rebuilt + rest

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
