"""A SQL database that is migrated when it is opened: a SQLite file, or a server that several machines share."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from models.errors import VisaoError

_LOCK_WAIT_SECONDS = 30
_CONNECT_SECONDS = 10


class DatabaseError(VisaoError):
    """The database cannot be used now; the transaction changed nothing."""


class Database:
    def __init__(self, location: Path | str, migrations: Path, name: str) -> None:
        """`location` is a file or a SQLAlchemy URL. `migrations/versions/vN_*.py` makes format version N."""
        self._name = name
        if isinstance(location, Path):
            self._place = str(location)
            self.engine = sa.create_engine(
                sa.URL.create("sqlite", database=str(location)),
                connect_args={"timeout": _LOCK_WAIT_SECONDS, "isolation_level": None},
                hide_parameters=True,
            )
            sa.event.listen(self.engine, "connect", _configure_sqlite)
        else:
            self.engine = sa.create_engine(
                location, pool_pre_ping=True, connect_args={"connect_timeout": _CONNECT_SECONDS}, hide_parameters=True
            )
            self._place = self.engine.url.render_as_string(hide_password=True)
        self._migrate(migrations)

    @contextmanager
    def transaction(self, *, writes: bool = False) -> Iterator[sa.Connection]:
        """Readers see one moment of the database, and writers take turns, on any server as on SQLite."""
        try:
            with self.engine.connect() as connection:
                is_sqlite = connection.dialect.name == "sqlite"
                if not is_sqlite and not writes:
                    connection.execution_options(isolation_level="REPEATABLE READ")
                with connection.begin():
                    if is_sqlite:  # Python's sqlite3 would leave reads and schema changes outside the transaction
                        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
                    elif writes:
                        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.func.hashtext(self._name))))
                    yield connection
        except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
            cause = str(error.orig).partition("\n")[0] if isinstance(error, sa.exc.DBAPIError) else "it does not answer"
            raise DatabaseError(
                f"Cannot use the {self._name} at {self._place}: {cause}. Check that it can "
                "be reached and written, and that the disk has space; if it is damaged, restore a backup."
            ) from error

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self, migrations: Path) -> None:
        versions = sa.table(f"{self._name}_version", sa.column("version_num"))
        with self.transaction() as connection:
            exists = sa.inspect(connection).has_table(versions.name)
            current = connection.scalar(sa.select(versions)) if exists else None
        if current == str(len(list(migrations.glob("versions/v*.py")))):
            return

        # Alembic is slow to import, and most starts have nothing to migrate.
        from alembic import command
        from alembic.config import Config
        from alembic.util import CommandError

        config = Config()
        config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
        config.set_main_option("path_separator", "newline")
        config.set_main_option("version_locations", str(migrations / "versions").replace("%", "%%"))
        with self.transaction(writes=True) as connection:
            config.attributes.update(connection=connection, version_table=versions.name)
            try:
                command.upgrade(config, "head")
            except CommandError as error:
                raise VisaoError(
                    f"The {self._name} at {self._place} was written by a newer Visao. Upgrade Visao."
                ) from error


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode=WAL")  # readers pass a writer
    connection.execute("PRAGMA foreign_keys=ON")
    connection.execute("PRAGMA secure_delete=ON")  # what is erased does not linger in free pages
