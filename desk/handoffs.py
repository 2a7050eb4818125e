"""Conversations that wait for a person, or have one."""

from __future__ import annotations

import secrets
from dataclasses import dataclass
from typing import Any, Literal

import sqlalchemy as sa

from actions.messages import Message
from actions.wording import Wording
from desk.conversations import Role, Who, append, storable, who_of
from desk.ledger import Change, Ledger
from desk.queues import NOTICES, OUTBOX, Item, enqueue
from desk.schema import conversations, handoffs, lines
from models.errors import VisaoError

# The bot is silent while one is waiting or claimed. An unattended one stays in the queue, and the bot answers.
Status = Literal["waiting", "unattended", "claimed"]

CLAIM_WITHIN_SECONDS = 10 * 60
MAX_REPLY_CHARS = 4000  # one Telegram message
MAX_LISTED = 500

_OPEN = sa.select(
    conversations, *(column for column in handoffs.c if column.name != "id"), handoffs.c.id.label("handoff_id")
).join_from(handoffs, conversations)


@dataclass(frozen=True, slots=True)
class Handoff:
    id: int
    conversation_id: int
    who: Who
    language: str
    urgent: bool
    status: Status
    opened_at: float
    claimed_by: str | None
    last_text: str  # the customer's


class Handoffs:
    def __init__(self, ledger: Ledger, wording: Wording) -> None:
        self._ledger = ledger
        self._wording = wording

    def queue(self) -> list[Handoff]:
        """Fraud and safety first, then whoever has waited longest."""
        return self._list()

    def unclaimed(self) -> int:
        return sum(count for status, count in self.counts().items() if status != "claimed")

    def of_conversation(self, conversation_id: int) -> Handoff | None:
        return next(iter(self._list(handoffs.c.conversation_id == conversation_id)), None)

    def counts(self) -> dict[Status, int]:
        with self._ledger.transaction() as connection:
            rows = connection.execute(sa.select(handoffs.c.status, sa.func.count()).group_by(handoffs.c.status))
            return dict(rows.all())

    def claim(self, handoff_id: int, staff: str, *, take_over: bool = False) -> None:
        with self._ledger.change() as change:
            self._claim(change, handoff_id, staff, take_over)

    def reply(self, handoff_id: int, staff: str, text: str) -> None:
        """Replying also claims."""
        text = storable(text)
        if not 0 < len(text) <= MAX_REPLY_CHARS:
            raise VisaoError(f"A reply has 1 to {MAX_REPLY_CHARS:,} characters, and this one has {len(text):,}.")
        with self._ledger.change() as change:
            _tell(change, self._claim(change, handoff_id, staff, take_over=False), "staff", text, author=staff)

    def hand_back(self, handoff_id: int) -> None:
        with self._ledger.change() as change:
            row = _open_one(change, handoff_id)
            change.connection.execute(handoffs.delete().where(handoffs.c.id == handoff_id))
            if row.status != "unattended":
                _tell(change, row, "bot", self._wording.replies(row.language).handed_back)

    def release_overdue(self) -> None:
        """Tell whoever has waited too long for a person, and let the bot answer them again."""
        deadline = self._ledger.clock() - CLAIM_WITHIN_SECONDS
        overdue = _OPEN.where(handoffs.c.status == "waiting", handoffs.c.asked_at <= deadline)
        with self._ledger.transaction() as connection:
            if not connection.execute(overdue.limit(1)).first():
                return
        with self._ledger.change() as change:
            for row in change.connection.execute(overdue).all():
                _set(change, row.handoff_id, status="unattended")
                _tell(change, row, "bot", self._wording.replies(row.language).unclaimed)

    def _claim(self, change: Change, handoff_id: int, staff: str, take_over: bool) -> sa.Row[Any]:
        row = _open_one(change, handoff_id)
        if row.claimed_by not in (None, staff) and not take_over:
            raise VisaoError(f"{row.claimed_by} has this conversation. Take it over before you reply.")
        _set(change, handoff_id, status="claimed", claimed_by=staff)
        if row.status != "claimed":
            _tell(change, row, "bot", self._wording.replies(row.language).staff_joined)
        return row

    def _list(self, *conditions: sa.ColumnElement[bool]) -> list[Handoff]:
        said = sa.select(lines.c.messages).where(lines.c.conversation_id == conversations.c.id)
        last_said = said.where(lines.c.role == "customer").order_by(lines.c.id.desc()).limit(1).scalar_subquery()
        query = _OPEN.add_columns(last_said.label("said")).where(*conditions)
        with self._ledger.transaction() as connection:
            rows = connection.execute(query.order_by(handoffs.c.urgent.desc(), handoffs.c.id).limit(MAX_LISTED))
            return [
                Handoff(
                    *(row.handoff_id, row.id, who_of(row), row.language, row.urgent, row.status, row.opened_at),
                    claimed_by=row.claimed_by,
                    last_text=row.said[0]["text"] if row.said else "",
                )
                for row in rows
            ]


def request(change: Change, conversation: sa.Row[Any], status: Status | None, *, urgent: bool) -> None:
    """Queue the conversation, or with no `status` only note its urgency if it is queued.

    Staff hear of it when it is new, waits afresh, or has become urgent.
    """
    before = change.connection.execute(handoffs.select().filter_by(conversation_id=conversation.id)).first()
    if before:
        waits_afresh = before.status == "unattended" and status == "waiting"
        if not waits_afresh and (before.urgent or not urgent):
            return
        urgent = urgent or before.urgent
        _set(change, before.id, urgent=urgent, **({"status": status, "asked_at": change.now} if waits_afresh else {}))
    elif status:
        row = {"status": status, "urgent": urgent, "opened_at": change.now, "asked_at": change.now}
        change.connection.execute(handoffs.insert().values(conversation_id=conversation.id, **row))
    else:
        return
    # Nothing of the customer's leaves the desk, where erasure could not follow it.
    notice = {"channel": conversation.channel, "language": conversation.language, "urgent": urgent}
    about = Who("web", str(conversation.id), customer="")
    enqueue(change, NOTICES, Item(about, secrets.token_hex(16), {"conversation": conversation.id, **notice}))


def _open_one(change: Change, handoff_id: int) -> sa.Row[Any]:
    row = change.connection.execute(_OPEN.where(handoffs.c.id == handoff_id)).first()
    if row is None:
        raise VisaoError("This hand-off has ended: it was handed back, or the customer's data was erased.")
    return row


def _set(change: Change, handoff_id: int, **values: object) -> None:
    change.connection.execute(handoffs.update().where(handoffs.c.id == handoff_id).values(**values))


def _tell(change: Change, conversation: sa.Row[Any], role: Role, text: str, author: str | None = None) -> None:
    """Say something that no message of the customer's is waiting for."""
    message, who = Message(text=text), who_of(conversation)
    append(change, conversation, role, message, author=author)
    touch = conversations.update().where(conversations.c.id == conversation.id).values(updated_at=change.now)
    change.connection.execute(touch)
    if who.channel != "web":  # a page reads the transcript itself
        enqueue(change, OUTBOX, Item(who, secrets.token_hex(16), {"message": message.model_dump(mode="json")}))
