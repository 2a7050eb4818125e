"""Sources, their documents and their passages."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "sources",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("synced_at", sa.Double),
        sa.Column("problems", sa.JSON, nullable=False),
    )
    op.create_table("internal_rules", *(sa.Column(name, sa.Text, primary_key=True) for name in ("source", "pattern")))
    op.create_table(
        "documents",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("location", sa.Text, nullable=False, unique=True),
        sa.Column("internal", sa.Boolean, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False, index=True) for name in ("name", "recipe")),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("stamp", "digest")),
        sa.Column("links", sa.JSON, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "listings",
        sa.Column("source", sa.Text, sa.ForeignKey("sources.name", ondelete="CASCADE"), primary_key=True),
        sa.Column("location", sa.Text, primary_key=True, index=True),
    )
    op.create_table(
        "passages",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("document_id", sa.Integer, sa.ForeignKey("documents.id"), nullable=False, index=True),
        sa.Column("enriched", sa.Boolean, nullable=False, index=True),
        sa.Column("width", sa.Integer, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("keywords", "analysis")),
        *(sa.Column(name, sa.LargeBinary, nullable=False) for name in ("meanings", "effects")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "changes",
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("token", sa.Text, nullable=False),
        sa.Column("total", sa.Integer, nullable=False),
        *(sa.Column(name, sa.JSON, nullable=False) for name in ("removed", "added")),
    )
