"""The few fields of a Chatwoot webhook that are read, and the proof that Chatwoot sent it."""

from __future__ import annotations

import hmac
import re
import time
from collections.abc import Mapping
from typing import Any

from actions.messages import Frozen
from bot.relay import matches
from desk.conversations import Who

# Chatwoot signs each attempt afresh, so only a replay or a wrong clock is older.
MAX_AGE_SECONDS = 300
_TIMESTAMP = re.compile(r"[0-9]{1,12}")


class _Record(Frozen):
    id: int


class _Meta(Frozen):
    sender: _Record  # the contact, whoever wrote this message


class _Conversation(_Record):
    status: str
    meta: _Meta | None = None
    channel: str | None = None
    additional_attributes: dict[str, Any] | None = None


class Event(Frozen):
    event: str


class MessageEvent(Event):
    id: int
    content: str | None = None
    content_type: str | None = None
    content_attributes: dict[str, Any] | None = None
    message_type: str
    private: bool = False
    sender: _Record | None = None
    account: _Record
    conversation: _Conversation

    @property
    def who(self) -> Who:
        account, conversation = self.account.id, self.conversation
        contact = conversation.meta.sender if conversation.meta else self.sender
        name = f"{account}/{conversation.id}"
        return Who("chatwoot", name, f"{account}/contact/{contact.id}" if contact else name)

    @property
    def browser_language(self) -> str:
        return str((self.conversation.additional_attributes or {}).get("browser_language"))

    @property
    def said(self) -> str | None:
        """What a customer has said to the bot, if anything; empty for a lone attachment."""
        if self.private or self.conversation.status != "pending":
            return None
        if self.event == "message_created":
            return (self.content or "") if self.message_type == "incoming" else None
        # The website widget reports a pressed button as a change to the message that offered it.
        match self.content_type, self.content_attributes:
            case "input_select", {"submitted_values": [{"value": str(value)}, *_]}:
                return value
        return None


def is_signed(headers: Mapping[str, str], body: bytes, secret: str) -> bool:
    timestamp = headers.get("X-Chatwoot-Timestamp", "")
    if not _TIMESTAMP.fullmatch(timestamp) or abs(time.time() - int(timestamp)) > MAX_AGE_SECONDS:
        return False
    digest = hmac.new(secret.encode(), f"{timestamp}.".encode() + body, "sha256").hexdigest()
    return matches(headers.get("X-Chatwoot-Signature", ""), f"sha256={digest}")
