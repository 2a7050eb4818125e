"""Who is signed in at the desk. The database holds only digests of their tokens."""

from __future__ import annotations

import hmac
import secrets

import sqlalchemy as sa

from desk.desk import Desk
from desk.schema import staff_sessions

SESSION_SECONDS = 12 * 60 * 60  # a long shift
_SECRET_NAME = "desk_login"


def new_token() -> str:
    return secrets.token_urlsafe(32)


class Sessions:
    def __init__(self, desk: Desk, chosen_secret: str | None = None) -> None:
        """`chosen_secret` takes the place of the stored one. Changing it ends every session."""
        self._desk = desk
        self._ledger = desk.database
        self._chosen_secret = chosen_secret

    def secret(self) -> str:
        return self._chosen_secret or self._desk.secret(_SECRET_NAME)

    def renew_secret(self) -> str:
        secret = self._desk.renew_secret(_SECRET_NAME)
        with self._ledger.change() as change:
            change.connection.execute(staff_sessions.delete())
        return secret

    def sign_in(self, name: str, secret: str) -> str | None:
        """A new session's token, if the secret is right."""
        if not hmac.compare_digest(secret.encode(), self.secret().encode()):
            return None
        token = new_token()
        with self._ledger.change() as change:
            change.connection.execute(staff_sessions.delete().where(staff_sessions.c.expires_at < change.now))
            row = {"digest": self._digest(token), "name": name, "expires_at": change.now + SESSION_SECONDS}
            change.connection.execute(staff_sessions.insert().values(row))
        return token

    def sign_out(self, token: str) -> None:
        with self._ledger.change() as change:
            change.connection.execute(staff_sessions.delete().filter_by(digest=self._digest(token)))

    def name_of(self, token: str) -> str | None:
        live = sa.select(staff_sessions.c.name).where(staff_sessions.c.expires_at > self._ledger.clock())
        with self._ledger.transaction() as connection:
            return connection.execute(live.filter_by(digest=self._digest(token))).scalar()

    def _digest(self, token: str) -> str:
        return hmac.digest((self._chosen_secret or "").encode(), token.encode(), "sha256").hex()
