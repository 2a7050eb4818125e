"""Conversations, questions, corrections, hand-offs and queues."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None

ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    _numbered(
        "conversations",
        *_required(sa.Text, "channel", "name", "customer", "language"),
        *_required(sa.JSON, "state"),
        *_required(sa.Double, "started_at", "updated_at"),
        sa.UniqueConstraint("name", "channel"),
    )
    _numbered(
        "lines",
        _part_of("conversations", "conversation_id"),
        *_required(sa.Text, "role", "language"),
        *_required(sa.Double, "at"),
        *_required(sa.JSON, "messages"),
        *_optional(sa.JSON, "answer", "state"),
        *_optional(sa.Text, "key", "wants", "author"),
        *_optional(ID, "follows"),
    )
    _numbered(
        "questions",
        _part_of("lines", "line_id", unique=True),
        *_required(ID, "conversation_id"),
        *_required(sa.Double, "at", "confidence"),
        *_required(sa.Date, "day"),
        *_required(sa.Text, "channel", "language", "text", "kind", "status"),
        *_required(sa.Integer, "reply_ms"),
        *_required(sa.Boolean, "follow_up", "unmet", "closed"),
        *_optional(sa.Text, "source"),
        *_optional(sa.Boolean, "helpful"),
        *_optional(ID, "gap"),
    )
    op.create_table(
        "question_vectors",
        _part_of("questions", "question_id", primary_key=True),
        *_required(sa.Text, "embedder"),
        *_required(sa.LargeBinary, "vector"),
    )
    _numbered(
        "corrections",
        *_required(sa.Double, "saved_at"),
        *_required(sa.JSON, "body"),
        *_required(sa.Text, "embedder"),
        *_required(sa.LargeBinary, "vectors"),
    )
    _numbered(
        "handoffs",
        _part_of("conversations", "conversation_id", unique=True),
        *_required(sa.Text, "status"),
        *_required(sa.Boolean, "urgent"),
        *_required(sa.Double, "opened_at", "asked_at"),
        *_optional(sa.Text, "claimed_by"),
    )
    _numbered(
        "queue_items",
        *_required(sa.Text, "queue", "channel", "lane", "conversation", "customer", "key"),
        *_required(sa.JSON, "payload"),
        *_required(sa.Double, "at", "due_at"),
        *_required(sa.Integer, "attempts"),
        *_optional(sa.Text, "owner"),
    )
    _numbered("erasures", *_required(ID, "conversation_id"), *_required(sa.Double, "started_at", "at"))
    _named("staff_sessions", "digest", *_required(sa.Text, "name"), *_required(sa.Double, "expires_at"))
    _named("queue_keys", "digest", *_required(sa.Double, "at"))
    _named("leases", "name", *_required(sa.Text, "owner"), *_required(sa.Double, "until"))
    _named("facts", "name", *_required(sa.Text, "value"))

    for table, name, *columns in (
        ("conversations", "customer", "customer"),
        ("conversations", "updated_at", "updated_at"),
        ("lines", "at", "at"),
        ("lines", "in_order", "conversation_id", "id"),
        ("lines", "by_key", "conversation_id", "key"),
        ("questions", "by_day", "day", "reply_ms", "status", "helpful"),
        ("questions", "by_time", "reply_ms", "day"),
        ("questions", "unmet", "unmet", "closed", "gap", "at"),
        ("questions", "by_gap", "gap", "id"),
        ("queue_items", "in_order", "queue", "channel", "lane", "id"),
        ("queue_keys", "at", "at"),
    ):
        op.create_index(f"ix_{table}_{name}", table, columns)


def _numbered(table: str, *parts: sa.schema.SchemaItem) -> None:
    op.create_table(table, sa.Column("id", ID, primary_key=True), *parts, sqlite_autoincrement=True)


def _named(table: str, key: str, *parts: sa.schema.SchemaItem) -> None:
    op.create_table(table, sa.Column(key, sa.Text, primary_key=True), *parts)


def _part_of(table: str, name: str, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, ID, sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False, **options)


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _optional(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name in names]
