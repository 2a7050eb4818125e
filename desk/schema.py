"""The desk's tables. A change here needs a migration. Times are seconds since the epoch.

Whatever holds a customer's words hangs on `conversations` by a cascade, or is in `queue_items`: erasure relies on that.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()
# SQLite counts only in a column that is called INTEGER, and that has 64 bits there.
Id = BigInteger().with_variant(Integer, "sqlite")

conversations = Table(
    "conversations",
    metadata,
    Column("id", Id, primary_key=True),
    Column("channel", Text, nullable=False),
    Column("name", Text, nullable=False),  # the channel's own name for it
    Column("customer", Text, nullable=False, index=True),
    Column("language", Text, nullable=False),
    Column("state", JSON, nullable=False),  # the dialogue's slots
    Column("started_at", Double, nullable=False),
    Column("updated_at", Double, nullable=False, index=True),
    UniqueConstraint("name", "channel"),
    sqlite_autoincrement=True,  # an erased row's id must not come to mean another customer's
)

lines = Table(
    "lines",
    metadata,
    Column("id", Id, primary_key=True),
    Column("conversation_id", Id, ForeignKey("conversations.id", ondelete="CASCADE"), nullable=False),
    Column("role", Text, nullable=False),
    Column("at", Double, nullable=False, index=True),
    Column("language", Text, nullable=False),
    Column("messages", JSON, nullable=False),
    Column("answer", JSON(none_as_null=True)),
    Column("key", Text),  # the sender's name for a message; its reply has the same
    Column("state", JSON(none_as_null=True)),  # the slots to go on from when one of its buttons is pressed
    Column("wants", Text),
    Column("follows", Id),
    Column("author", Text),
    Index("ix_lines_in_order", "conversation_id", "id"),
    Index("ix_lines_by_key", "conversation_id", "key"),
    sqlite_autoincrement=True,
)

# One narrow row for each turn that asked the documents, so that staff's pages never read transcripts.
questions = Table(
    "questions",
    metadata,
    Column("id", Id, primary_key=True),
    Column("line_id", Id, ForeignKey("lines.id", ondelete="CASCADE"), nullable=False, unique=True),
    Column("conversation_id", Id, nullable=False),
    Column("at", Double, nullable=False),
    Column("day", Date, nullable=False),  # in UTC
    Column("channel", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("confidence", Double, nullable=False),
    Column("source", Text),  # the article that was quoted, or the nearest one
    Column("reply_ms", Integer, nullable=False),
    Column("follow_up", Boolean, nullable=False),
    Column("helpful", Boolean),
    Column("unmet", Boolean, nullable=False),  # unanswered or unhelpful, and not a follow-up
    Column("gap", Id),
    Column("closed", Boolean, nullable=False, default=False),
    Index("ix_questions_by_day", "day", "reply_ms", "status", "helpful"),
    Index("ix_questions_by_time", "reply_ms", "day"),
    Index("ix_questions_unmet", "unmet", "closed", "gap", "at"),
    Index("ix_questions_by_gap", "gap", "id"),
    sqlite_autoincrement=True,
)

question_vectors = Table(
    "question_vectors",
    metadata,
    Column("question_id", Id, ForeignKey("questions.id", ondelete="CASCADE"), primary_key=True),
    Column("embedder", Text, nullable=False),
    Column("vector", LargeBinary, nullable=False),
)

corrections = Table(
    "corrections",
    metadata,
    Column("id", Id, primary_key=True),
    Column("saved_at", Double, nullable=False),
    Column("body", JSON, nullable=False),
    Column("embedder", Text, nullable=False),
    Column("vectors", LargeBinary, nullable=False),
    sqlite_autoincrement=True,
)

staff_sessions = Table(
    "staff_sessions",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("expires_at", Double, nullable=False),
)

# Only open ones: handing a conversation back deletes its row.
handoffs = Table(
    "handoffs",
    metadata,
    Column("id", Id, primary_key=True),
    Column("conversation_id", Id, ForeignKey("conversations.id", ondelete="CASCADE"), nullable=False, unique=True),
    Column("status", Text, nullable=False),
    Column("urgent", Boolean, nullable=False),  # fraud or danger was reported
    Column("opened_at", Double, nullable=False),
    Column("asked_at", Double, nullable=False),  # the latest request, from which the wait is counted
    Column("claimed_by", Text),
    sqlite_autoincrement=True,
)

queue_items = Table(
    "queue_items",
    metadata,
    Column("id", Id, primary_key=True),
    Column("queue", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("lane", Text, nullable=False),
    Column("conversation", Text, nullable=False),
    Column("customer", Text, nullable=False),
    Column("key", Text, nullable=False),
    Column("payload", JSON, nullable=False),
    Column("at", Double, nullable=False),
    Column("due_at", Double, nullable=False),  # the end of a lease or of a pause
    Column("owner", Text),
    Column("attempts", Integer, nullable=False),
    Index("ix_queue_items_in_order", "queue", "channel", "lane", "id"),
    sqlite_autoincrement=True,
)

# These outlive erasure, or a message delivered again would undo it. Hence digests, tied to nobody.
queue_keys = Table(
    "queue_keys",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("at", Double, nullable=False, index=True),
)

# Conversations that were erased on request, so that restoring a backup does not bring them back.
erasures = Table(
    "erasures",
    metadata,
    Column("id", Id, primary_key=True),
    Column("conversation_id", Id, nullable=False),
    Column("started_at", Double, nullable=False),  # tells it from the same id in another installation's backup
    Column("at", Double, nullable=False),
    sqlite_autoincrement=True,
)

leases = Table(
    "leases",
    metadata,
    Column("name", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("until", Double, nullable=False),
)

# Secrets, and the few facts that channels remember.
facts = Table("facts", metadata, Column("name", Text, primary_key=True), Column("value", Text, nullable=False))
