"""Who is talking, and the transcript of what was said."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any, Literal

import sqlalchemy as sa

from actions.messages import Message
from desk import buttons
from desk.ledger import Change, Ledger
from desk.schema import conversations, lines, questions
from reasoning.answer import Answer

Channel = Literal["web", "telegram", "chatwoot"]
Role = Literal["customer", "bot", "staff"]
Wants = Literal["person", "urgent"]

# A reader gets the newest lines, and nobody scrolls back through more.
MAX_LINES_READ = 1000
# PostgreSQL cannot store a NUL, nor UTF-8 half of a surrogate pair.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Who:
    channel: Channel
    conversation: str
    customer: str

    @property
    def lane(self) -> str:
        """Conversations named "CHAT:…" share one chat, whose messages are kept in order."""
        return self.conversation.partition(":")[0]


@dataclass(frozen=True, slots=True)
class Line:
    id: int  # grows within a conversation; 0 for a reply that is not stored
    role: Role
    at: float
    messages: tuple[Message, ...]
    answer: Answer | None
    language: str
    key: str | None = None
    wants: Wants | None = None
    follows: int | None = None  # the line whose reason this one explains
    helpful: bool | None = None
    author: str | None = None  # a member of staff


class Conversations:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def history(self, who: Who, after: int = 0) -> list[Line]:
        return self._read(sa.select(conversations.c.id).where(held_by(who)).scalar_subquery(), after)

    def transcript(self, conversation_id: int, after: int = 0) -> list[Line]:
        return self._read(conversation_id, after)

    def who(self, conversation_id: int) -> Who | None:
        with self._ledger.transaction() as connection:
            row = connection.execute(conversations.select().where(conversations.c.id == conversation_id)).first()
        return who_of(row) if row else None

    def _read(self, conversation_id: int | sa.ScalarSelect[int], after: int) -> list[Line]:
        with self._ledger.transaction() as connection:
            return read_lines(connection, lines.c.conversation_id == conversation_id, lines.c.id > after)


def storable(text: str) -> str:
    return _UNSTORABLE.sub("", text).replace("\r\n", "\n").strip()


def held_by(who: Who) -> sa.ColumnElement[bool]:
    return (conversations.c.name == who.conversation) & (conversations.c.channel == who.channel)


def who_of(row: sa.Row[Any]) -> Who:
    return Who(row.channel, row.name, row.customer)


def topic_of(who: Who) -> tuple[str, ...]:
    return ("lines", who.channel, who.conversation)


def read_lines(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> list[Line]:
    query = sa.select(lines, questions.c.helpful).select_from(lines.outerjoin(questions)).where(*conditions)
    rows = connection.execute(query.order_by(lines.c.id.desc()).limit(MAX_LINES_READ)).all()
    return [
        Line(
            id=row.id,
            role=row.role,
            at=row.at,
            messages=buttons.sealed(row.id, [Message.model_validate(message) for message in row.messages]),
            answer=Answer.model_validate(row.answer) if row.answer else None,
            language=row.language,
            key=row.key,
            wants=row.wants,
            follows=row.follows,
            helpful=row.helpful,
            author=row.author,
        )
        for row in reversed(rows)
    ]


def append(change: Change, conversation: sa.Row[Any], role: Role, *messages: Message, **columns: object) -> int:
    """Add a line, in the conversation's language, and return its id."""
    row = lines.insert().values(
        conversation_id=conversation.id,
        role=role,
        at=change.now,
        language=conversation.language,
        messages=[message.model_dump(mode="json") for message in messages],
        **columns,
    )
    change.topics.add(topic_of(who_of(conversation)))
    return int(change.connection.execute(row.returning(lines.c.id)).scalar_one())
