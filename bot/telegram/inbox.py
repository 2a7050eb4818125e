"""Updates that Telegram has handed over. It forgets them at the next poll, so they are on disk before that."""

from __future__ import annotations

import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path

# Telegram keeps an update for a day. An id must be forgotten within a week, when its numbering may restart.
REMEMBER_SECONDS = 2 * 24 * 60 * 60


class Inbox:
    def __init__(self, path: Path, bot_id: int) -> None:
        self._bot_id = bot_id
        self._db = sqlite3.connect(path)
        self._db.executescript(
            """
            PRAGMA secure_delete = ON;
            CREATE TABLE IF NOT EXISTS updates (
                bot_id INTEGER NOT NULL,
                update_id INTEGER NOT NULL,
                received REAL NOT NULL,
                body TEXT,  -- null once the update is dealt with
                UNIQUE (bot_id, update_id)
            );
            CREATE INDEX IF NOT EXISTS updates_by_age ON updates (received);
            """
        )

    def add(self, updates: Sequence[tuple[int, str]]) -> list[str]:
        """Store (id, body) pairs, and return the bodies that were not here before."""
        now = time.time()
        insert = "INSERT OR IGNORE INTO updates VALUES (?, ?, ?, ?)"
        with self._db:
            self._db.execute("DELETE FROM updates WHERE received < ?", (now - REMEMBER_SECONDS,))
            return [body for id_, body in updates if self._db.execute(insert, (self._bot_id, id_, now, body)).rowcount]

    def unfinished(self) -> list[str]:
        query = "SELECT body FROM updates WHERE bot_id = ? AND body IS NOT NULL ORDER BY rowid"
        return [body for (body,) in self._db.execute(query, (self._bot_id,))]

    def finish(self, update_id: int) -> None:
        with self._db:
            self._db.execute(
                "UPDATE updates SET body = NULL WHERE bot_id = ? AND update_id = ?", (self._bot_id, update_id)
            )

    def close(self) -> None:
        self._db.close()
