"""What is known before a turn of a conversation, and storing all that came of it at once."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from actions.messages import Message, Reply
from desk import buttons
from desk.buttons import Press
from desk.conversations import Line, Who, append, held_by, read_lines
from desk.handoffs import Status, request
from desk.ledger import Change, Ledger
from desk.schema import conversations, handoffs, lines, questions
from reasoning.answer import Answer

# These buttons go on from the moment of their own message, however much has been said since.
_RESUMING = ("why", "choice")


@dataclass(frozen=True, slots=True)
class Context:
    conversation_id: int | None = None
    language: str | None = None
    state: dict[str, Any] = field(default_factory=dict)
    handoff: Status | None = None
    press: Press | None = None
    earlier: tuple[Line, ...] = ()  # a message with the same key, and its reply if it had one

    @property
    def is_with_staff(self) -> bool:
        return self.handoff in ("waiting", "claimed")

    @property
    def resumed(self) -> Press | None:
        return self.press if self.press and self.press.button.kind in _RESUMING else None


@dataclass(frozen=True, slots=True)
class Turn:
    said: str  # masked
    key: str | None
    language: str
    state: dict[str, Any]
    reply: Reply | None = None
    reply_ms: int = 0
    urgent: bool = False
    handoff: Status | None = None  # the customer is to be queued for a person


class Turns:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def context(self, who: Who, text: str = "", key: str | None = None) -> Context:
        query = sa.select(conversations, handoffs.c.status).select_from(conversations.outerjoin(handoffs))
        with self._ledger.transaction() as connection:
            row = connection.execute(query.where(held_by(who))).first()
            if row is None:
                return Context()
            earlier = read_lines(connection, lines.c.conversation_id == row.id, lines.c.key == key) if key else []
            press = buttons.pressed(connection, row.id, text)
        return Context(row.id, row.language, row.state, row.status, press, tuple(earlier))

    def record(self, who: Who, context: Context, turn: Turn) -> Line | None:
        """Return the reply as stored. A conversation that was erased during the turn stays erased."""
        with self._ledger.change() as change:
            execute = change.connection.execute
            now = {"language": turn.language, "state": turn.state, "updated_at": change.now}
            conversation = execute(
                conversations.update().where(held_by(who)).values(now).returning(conversations)
            ).first()
            if conversation is None:
                if context.conversation_id is not None:
                    return None
                new = conversations.insert().values(channel=who.channel, name=who.conversation, customer=who.customer)
                conversation = execute(new.values(started_at=change.now, **now).returning(conversations)).one()
            append(change, conversation, "customer", Message(text=turn.said), key=turn.key)
            if context.press and context.press.button.kind in ("helpful", "unhelpful"):
                _rate(change, context.press.line_id, helpful=context.press.button.kind == "helpful")
            if turn.handoff or turn.urgent:
                request(change, conversation, turn.handoff, urgent=turn.urgent)
            return _add_reply(change, conversation, context, turn, turn.reply) if turn.reply else None


def _add_reply(change: Change, conversation: sa.Row[Any], context: Context, turn: Turn, reply: Reply) -> Line:
    can_resume = any(button.kind in _RESUMING for message in reply.messages for button in message.buttons)
    line_id = append(
        change,
        conversation,
        "bot",
        *reply.messages,
        answer=reply.answer.model_dump(mode="json") if reply.answer else None,
        key=turn.key,
        state=turn.state if can_resume else None,
        wants=reply.wants,
        follows=_explained(change, conversation.id, context) if reply.follow_up else None,
    )
    if reply.answer:
        _add_question(change, conversation, line_id, reply, reply.answer, turn.reply_ms)
    return read_lines(change.connection, lines.c.id == line_id)[0]


def _explained(change: Change, conversation_id: int, context: Context) -> int | None:
    if context.resumed:
        return context.resumed.line_id
    answered = sa.select(lines.c.id).join(questions).where(questions.c.status != "no_answer")
    query = answered.where(lines.c.conversation_id == conversation_id).order_by(lines.c.id.desc()).limit(1)
    return change.connection.execute(query).scalar()


def _add_question(
    change: Change, conversation: sa.Row[Any], line_id: int, reply: Reply, answer: Answer, reply_ms: int
) -> None:
    change.connection.execute(
        questions.insert().values(
            line_id=line_id,
            conversation_id=conversation.id,
            at=change.now,
            day=datetime.fromtimestamp(change.now, UTC).date(),
            channel=conversation.channel,
            language=answer.language,
            text=answer.question,
            kind=answer.kind,
            status=answer.status,
            confidence=answer.confidence,
            source=answer.reasons[0].source if answer.reasons else reply.nearest,
            reply_ms=reply_ms,
            follow_up=reply.follow_up,
            unmet=answer.status == "no_answer" and not reply.follow_up,
        )
    )


def _rate(change: Change, line_id: int, *, helpful: bool) -> None:
    failed = questions.c.status == "no_answer" if helpful else sa.true()
    rating = questions.update().values(helpful=helpful, unmet=sa.and_(~questions.c.follow_up, failed))
    change.connection.execute(rating.where(questions.c.line_id == line_id))
