"""Conversation ids that only this server can make, so that nobody can guess or choose their way into another's."""

from __future__ import annotations

import hmac
import secrets

from bot.web.errors import Refusal
from desk.conversations import Who

_RANDOM_BYTES = 16


class ConversationIds:
    """An id is a name and its signature. Only the name is stored or shown to staff, and it opens nothing."""

    def __init__(self, key: str) -> None:
        self._key = key.encode()

    def issue(self) -> str:
        return self._signed(secrets.token_hex(_RANDOM_BYTES))

    def is_issued(self, claimed: str) -> bool:
        return hmac.compare_digest(claimed.encode(), self._signed(_name(claimed)).encode())

    def holder(self, claimed: str) -> Who:
        if not self.is_issued(claimed):
            message = "This server did not issue that conversation. Get one from POST /api/v1/conversations."
            raise Refusal("unknown_conversation", message)
        return Who("web", _name(claimed), customer=_name(claimed))

    def _signed(self, name: str) -> str:
        return f"{name}-{hmac.digest(self._key, name.encode(), 'sha256')[:_RANDOM_BYTES].hex()}"


def _name(conversation: str) -> str:
    return conversation.partition("-")[0]
