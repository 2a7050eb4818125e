"""Conversation ids that only this server can make, so that nobody can guess or choose their way into another's."""

from __future__ import annotations

import hmac
import secrets

_RANDOM_BYTES = 16


class ConversationIds:
    def __init__(self) -> None:
        # Conversations live in Rasa's memory, so their ids need not outlive the process either.
        self._key = secrets.token_bytes()

    def resume_or_start(self, claimed: str | None) -> str:
        if claimed and hmac.compare_digest(claimed.encode(), self._signed(claimed.partition("-")[0]).encode()):
            return claimed
        return self._signed(secrets.token_hex(_RANDOM_BYTES))

    def _signed(self, name: str) -> str:
        return f"{name}-{hmac.digest(self._key, name.encode(), 'sha256')[:_RANDOM_BYTES].hex()}"
