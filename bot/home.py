"""The folder that holds one installation's state."""

from __future__ import annotations

import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from actions.wording import Wording
from bot.settings import Settings
from desk.desk import Desk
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
    database_url: str | None = field(default=None, repr=False)

    @classmethod
    def of(cls, settings: Settings, *, demo: bool = False) -> Home:
        """The demo keeps to files of its own, so that it never mixes with a real database."""
        home = cls.at(settings.home, settings.database_url.get_secret_value() if settings.database_url else None)
        return cls.at(home.path / "demo") if demo else home

    @classmethod
    def at(cls, path: Path, database_url: str | None = None) -> Home:
        home = cls(writable_folder(path, "VISAO_HOME"), database_url)
        home.logs.mkdir(exist_ok=True)
        return home

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @property
    def database_files(self) -> list[Path]:
        return [] if self.database_url else sorted(self.path.glob("*.sqlite3"))

    def store(self) -> Store:
        return Store(self._location("index"), self.path / "search")

    def desk(self, wording: Wording | None = None) -> Desk:
        return Desk(self._location("desk"), wording)

    def _location(self, name: str) -> Path | str:
        if self.database_url:
            return self.database_url
        file = self.path / f"{name}.sqlite3"
        if not file.exists():
            file.touch(mode=0o600)  # private even in a folder that is not; SQLite's side files take the same mode
        return file
