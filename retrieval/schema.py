"""The store's tables. A change here needs a migration."""

import sqlalchemy as sa

metadata = sa.MetaData()

sources = sa.Table(
    "sources",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),  # the path or URL that was indexed
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("synced_at", sa.Double),
    sa.Column("problems", sa.JSON, nullable=False),
)

# These outlive their source, so that removing it and indexing it again publishes nothing by surprise.
internal_rules = sa.Table(
    "internal_rules",
    metadata,
    sa.Column("source", sa.Text, primary_key=True),
    sa.Column("pattern", sa.Text, primary_key=True),
)

# An internal document has a row, so that it need not be read again, but no text and no passages.
documents = sa.Table(
    "documents",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("location", sa.Text, nullable=False, unique=True),  # the real path or the URL
    sa.Column("name", sa.Text, nullable=False, index=True),  # what an answer gives as its source
    sa.Column("internal", sa.Boolean, nullable=False),
    sa.Column("stamp", sa.Text, nullable=False),  # while this is the same, the document is not read
    sa.Column("digest", sa.Text, nullable=False),  # while this is the same, it is not analysed
    sa.Column("recipe", sa.Text, nullable=False, index=True),  # the parser and embedder that made its passages
    sa.Column("links", sa.JSON, nullable=False),
    sa.Column("body", sa.Text, nullable=False),
    sqlite_autoincrement=True,  # ids are remembered outside the database, so none is used twice
)

# Sources may overlap; a document that two of them reach is stored once.
listings = sa.Table(
    "listings",
    metadata,
    sa.Column("source", sa.Text, sa.ForeignKey("sources.name", ondelete="CASCADE"), primary_key=True),
    sa.Column("location", sa.Text, primary_key=True, index=True),
)

# Everything here can be made again from the document's text.
passages = sa.Table(
    "passages",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("document_id", sa.Integer, sa.ForeignKey("documents.id"), nullable=False, index=True),
    sa.Column("enriched", sa.Boolean, nullable=False, index=True),
    sa.Column("width", sa.Integer, nullable=False),  # of a vector
    sa.Column("keywords", sa.Text, nullable=False),
    sa.Column("analysis", sa.Text, nullable=False),
    sa.Column("meanings", sa.LargeBinary, nullable=False),  # float16: the passage's vector, then its sentences'
    sa.Column("effects", sa.LargeBinary, nullable=False),
    sqlite_autoincrement=True,
)

# A row for each change to the passages, by which search indexes catch up.
changes = sa.Table(
    "changes",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("token", sa.Text, nullable=False),  # random: a restored database reaches the same numbers another way
    sa.Column("total", sa.Integer, nullable=False),  # of passages, afterwards
    sa.Column("removed", sa.JSON, nullable=False),
    sa.Column("added", sa.JSON, nullable=False),
)
