"""The store's tables. A change here needs a migration."""

from sqlalchemy import JSON, Column, ForeignKey, Integer, LargeBinary, MetaData, Table, Text, UniqueConstraint

metadata = MetaData()

documents = Table(
    "documents",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("root", Text, nullable=False),  # the path that was indexed
    Column("source", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("recipe", Text, nullable=False),  # the parser and embedder that made its passages
    UniqueConstraint("root", "source"),
)

# Everything here can be made again from the document's text.
passages = Table(
    "passages",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("document_id", Integer, ForeignKey("documents.id"), nullable=False, index=True),
    Column("analysis", Text, nullable=False),
    Column("keywords", JSON, nullable=False),
    Column("vectors", LargeBinary, nullable=False),
)

# One row, which counts the changes, so that a running server notices them.
generation = Table("generation", metadata, Column("number", Integer, nullable=False))
