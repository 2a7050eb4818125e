"""What SQLite keeps of deleted rows, though it overwrites them with zeros."""

from __future__ import annotations

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from retrieval.database import DatabaseError

# Writers wait while the log is emptied. If a long read is in the way, the next round of upkeep empties it.
_WAIT_SECONDS = 0.5


def empty_log(file: Path | None) -> None:
    """The write-ahead log holds earlier versions of pages."""
    if file:
        with suppress(sqlite3.Error):
            _run(file, "PRAGMA wal_checkpoint(TRUNCATE)")


def rebuild(file: Path) -> None:
    """A row that once moved to another page may have left a copy in the first page's spare room."""
    if shutil.disk_usage(file).free < 3 * file.stat().st_size:
        raise DatabaseError(f"Clearing {file} of erased data needs three times its size free on the disk. Make room.")
    try:
        _run(file, "VACUUM")
    except sqlite3.Error as error:
        raise DatabaseError(f"Cannot clear {file} of erased data now ({error}). It will be tried again.") from error


def _run(file: Path, statement: str) -> None:
    with closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=rw", uri=True, timeout=_WAIT_SECONDS)) as connection:
        connection.execute(statement)
