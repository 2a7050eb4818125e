"""A backup is one SQLite file with the rows of the index and the desk, whichever database they live in.

Both directions are ordinary transactions, so a server may go on running.
"""

from __future__ import annotations

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from bot.home import Home
from desk import schema as desk_schema
from desk.desk import Desk
from desk.erasure import erase_again
from desk.scrubbing import empty_log
from models.errors import VisaoError
from retrieval import schema as index_schema
from retrieval.passage_table import chunks, delete_passages, log_change
from retrieval.store import Store

# Work under way belongs to the present: restoring it would repeat old replies, and lose the ones that wait.
_LEFT_ALONE = {"queue_items", "queue_keys", "leases", "staff_sessions", "erasures"}
# A restore only adds to these, or it would undo a change of password or publish an internal article.
_ONLY_ADDED_TO = {"facts", "internal_rules"}
_ROWS_AT_ONCE = 200  # a row may be a whole document


@dataclass(frozen=True, slots=True)
class Contents:
    documents: int
    conversations: int
    corrections: int

    @property
    def is_empty(self) -> bool:
        return not (self.documents or self.conversations or self.corrections)

    def __str__(self) -> str:
        return (
            f"documents: {self.documents:,}, conversations: {self.conversations:,}, corrections: {self.corrections:,}"
        )


@dataclass(frozen=True, slots=True)
class _Both:
    index: sa.Connection
    desk: sa.Connection

    def contents(self) -> Contents:
        def count(connection: sa.Connection, table: sa.Table) -> int:
            return connection.execute(sa.select(sa.func.count()).select_from(table)).scalar_one()

        documents = count(self.index, index_schema.documents)
        return Contents(
            documents, count(self.desk, desk_schema.conversations), count(self.desk, desk_schema.corrections)
        )

    def copy_to(self, target: _Both) -> None:
        _copy(index_schema.metadata, self.index, target.index)
        _copy(desk_schema.metadata, self.desk, target.desk)


def back_up(home: Home, file: Path) -> Contents:
    if file.exists():
        raise VisaoError(f"{file} exists. Give the backup a new file name.")
    if not file.parent.is_dir():
        raise VisaoError(f"There is no folder {file.parent}. Make it, or choose another place.")
    with TemporaryDirectory(prefix=".visao-backup-", dir=file.parent) as scratch:
        draft = Path(scratch, "backup")
        draft.touch(mode=0o600)
        with _opened(home.store(), home.desk()) as live, _opened(Store(draft), Desk(draft), writes=True) as backup:
            if (contents := live.contents()).is_empty:
                raise VisaoError(f"There is nothing to back up in {home.path}. Check VISAO_HOME.")
            live.copy_to(backup)
        with closing(sqlite3.connect(draft)) as connection:
            connection.execute("PRAGMA journal_mode=DELETE")  # so that it is one file
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(file)
    return contents


def restore(home: Home, file: Path, *, replace: bool) -> tuple[Contents, list[Path]]:
    """What the home now holds, and the damaged files that were moved out of the way."""
    if not file.is_file():
        raise VisaoError(f"There is no file {file}. Give the file that `visao backup` wrote.")
    with TemporaryDirectory(prefix=".restore-", dir=home.path) as scratch:
        copy = Path(shutil.copyfile(file, Path(scratch, "backup")))  # opening may migrate it
        if damage(copy) or not _is_backup(copy):
            raise VisaoError(f"{file} is not a whole backup. Give a file that `visao backup` wrote.")
        with _opened(Store(copy), Desk(copy)) as backup:
            moved = [_set_aside(each) for each in home.database_files if damage(each)]
            desk = home.desk()
            with _opened(home.store(), desk, writes=True) as live:
                if not replace and not (held := live.contents()).is_empty:
                    raise VisaoError(f"Restoring replaces what Visao holds now ({held}). Add --replace to do that.")
                _replace(live, backup)
                contents = live.contents()
    empty_log(desk.database.file)
    return contents, moved


def damage(file: Path) -> str | None:
    """What SQLite finds wrong with a file. A lock or a full disk is no damage."""
    try:
        with closing(sqlite3.connect(file)) as connection:
            (finding,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.OperationalError:
        return None
    except sqlite3.DatabaseError as error:
        return str(error)
    return None if finding == "ok" else str(finding).splitlines()[-1]


def _is_backup(file: Path) -> bool:
    with closing(sqlite3.connect(file)) as connection:
        return {("index_version",), ("desk_version",)} <= set(connection.execute("SELECT name FROM sqlite_master"))


def _set_aside(file: Path) -> Path:
    aside = file.with_suffix(".damaged")
    for ending in ("-wal", "-shm", ""):
        if (part := Path(f"{file}{ending}")).exists():
            part.replace(f"{aside}{ending}")
    return aside


@contextmanager
def _opened(store: Store, desk: Desk, *, writes: bool = False) -> Iterator[_Both]:
    with ExitStack() as stack:
        stack.callback(store.database.close)
        stack.callback(desk.close)
        index = stack.enter_context(store.database.transaction(writes=writes))
        # Two writers of one SQLite file would wait for each other.
        is_one_file = desk.database.file and store.database.engine.url == desk.database.engine.url
        yield _Both(index, index if is_one_file else stack.enter_context(desk.database.transaction(writes=writes)))


def _replace(live: _Both, backup: _Both) -> None:
    documents = index_schema.documents
    internal = live.index.scalars(sa.select(documents.c.location).where(documents.c.internal)).all()
    backup.copy_to(live)
    erase_again(live.desk)
    for locations in chunks(internal):
        published = documents.c.location.in_(locations) & ~documents.c.internal
        log_change(live.index, delete_passages(live.index, published), [])
        live.index.execute(documents.delete().where(published))


def _copy(schema: sa.MetaData, source: sa.Connection, target: sa.Connection) -> None:
    tables = [table for table in schema.sorted_tables if table.name not in _LEFT_ALONE]
    for table in reversed(tables):
        if table.name not in _ONLY_ADDED_TO:
            target.execute(table.delete())
    for table in tables:
        kept = {tuple(row) for row in target.execute(sa.select(*table.primary_key))}
        for rows in source.execute(table.select().execution_options(yield_per=_ROWS_AT_ONCE)).mappings().partitions():
            if new := [dict(row) for row in rows if tuple(row[key] for key in table.primary_key) not in kept]:
                target.execute(table.insert(), new)
        if target.dialect.name == "postgresql" and (number := table.autoincrement_column) is not None:
            sequence = sa.func.pg_get_serial_sequence(table.name, number.name)
            highest = sa.func.greatest(sa.func.max(number), sa.func.nextval(sequence))
            target.execute(sa.select(sa.func.setval(sequence, highest)))
