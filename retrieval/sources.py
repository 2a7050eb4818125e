"""What can be indexed, and what a scan of it finds."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from models.errors import VisaoError
from retrieval.addresses import start_address
from retrieval.documents import Document

Kind = Literal["files", "site", "written"]


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    kind: Kind

    @classmethod
    def named(cls, given: str | Path) -> Source:
        if isinstance(given, str) and "://" in given:
            return cls(start_address(given), "site")
        if not given or printable(given) != str(given):
            raise VisaoError(f"'{printable(given)}' is no path in UTF-8. Give a file, a folder or a URL.")
        # Links are not resolved: a source named `current` stays one source as the link moves on.
        return cls(os.path.abspath(Path(given).expanduser()), "files")  # noqa: PTH100


WRITTEN = Source("Answers written at the desk", "written")


@dataclass(frozen=True, slots=True)
class SourceState:
    name: str
    kind: Kind
    documents: int  # the public ones
    internal: int
    synced_at: datetime | None  # when a sync last ran to its end
    problems: tuple[str, ...]  # of the last sync

    @property
    def source(self) -> Source:
        return Source(self.name, self.kind)


class Known(NamedTuple):
    """What the store remembers of a document, short of its text."""

    name: str
    stamp: str
    digest: str
    internal: bool


@dataclass(frozen=True, slots=True)
class Found:
    location: str
    name: str
    stamp: str  # empty when only reading can tell whether it has changed
    read: Callable[[], Document]  # raises VisaoError with the cause
    links: Sequence[str] = ()


@dataclass(slots=True)
class Findings:
    """What a scan learns beside its documents. It is final once they are all found."""

    total: int = 0
    done: int = 0
    missed: list[str] = field(default_factory=list)  # why the listing may be incomplete
    gone: set[str] = field(default_factory=set)  # certainly so, even if the listing is incomplete
    notes: list[str] = field(default_factory=list)  # what was left out on purpose


class Scan(Protocol):
    findings: Findings

    def __iter__(self) -> Iterator[Found]: ...


def printable(path: str | Path) -> str:
    return os.fsencode(path).decode(errors="backslashreplace")
