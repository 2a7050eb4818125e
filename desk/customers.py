"""Finding a customer's conversations, as before erasing them."""

from __future__ import annotations

from dataclasses import dataclass

import sqlalchemy as sa

from desk.conversations import Who, who_of
from desk.ledger import Ledger
from desk.schema import conversations

_LISTED = 50


@dataclass(frozen=True, slots=True)
class Held:
    conversation_id: int
    who: Who
    updated_at: float


def conversations_of(ledger: Ledger, name: str | None) -> list[Held]:
    """Those of the customer or conversation with this name, or with none the newest. The latest come first."""
    query = conversations.select().order_by(conversations.c.updated_at.desc()).limit(_LISTED)
    if name:
        query = query.where(sa.or_(conversations.c.customer == name, conversations.c.name == name))
    with ledger.transaction() as connection:
        return [Held(row.id, who_of(row), row.updated_at) for row in connection.execute(query)]
