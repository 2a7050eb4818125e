"""The folder that holds one installation's state."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from retrieval.store import Store

from models.errors import VisaoError


@dataclass(frozen=True, slots=True)
class Home:
    path: Path

    @classmethod
    def at(cls, path: Path) -> Home:
        home = cls(path)
        try:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds documents and customers' messages
            home.logs.mkdir(exist_ok=True)
            if not os.access(path, os.W_OK):
                raise PermissionError(0, "Permission denied")
        except OSError as error:
            raise VisaoError(
                f"Cannot use {path} as the home folder ({error.strerror}). Set VISAO_HOME to a folder you can write to."
            ) from None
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
