"""The folder that holds one installation's state."""

from __future__ import annotations

import tempfile
from dataclasses import dataclass
from pathlib import Path

from models.errors import VisaoError
from retrieval.store import Store


def writable_folder(path: Path, setting: str) -> Path:
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)  # a home holds documents and customers' messages
        tempfile.TemporaryFile(dir=path).close()
    except OSError as error:
        raise VisaoError(f"Cannot write to {path} ({error.strerror}). Set {setting} to another folder.") from None
    return path


@dataclass(frozen=True, slots=True)
class Home:
    path: Path

    @classmethod
    def at(cls, path: Path) -> Home:
        home = cls(writable_folder(path, "VISAO_HOME"))
        home.logs.mkdir(exist_ok=True)
        return home

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @property
    def telegram_inbox(self) -> Path:
        return self.path / "telegram.sqlite3"

    def demo(self) -> Home:
        return Home.at(self.path / "demo")

    def store(self) -> Store:
        return Store(self.path / "index.sqlite3")
