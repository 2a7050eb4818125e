"""Finding and reading the files of a source."""

from __future__ import annotations

import os
import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from charset_normalizer import from_bytes

from models.errors import VisaoError

SUFFIXES = (".md", ".markdown", ".txt")
# A long manual is about one megabyte of text.
MAX_FILE_BYTES = 10_000_000
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1258", "cp874"]
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Document:
    source: str
    title: str
    text: str
    url: str | None = None
    pages: tuple[int, ...] = ()  # the offset at which each page begins
    # Where each section begins, in order, with its URL fragment, a whole URL of its own, or nothing.
    anchors: tuple[tuple[int, str], ...] = ()
    internal: bool = False
    omissions: tuple[str, ...] = field(default=(), compare=False)  # what could not be read, and why; not stored

    def page_at(self, offset: int) -> int | None:
        return bisect_right(self.pages, offset) or None

    def link_at(self, offset: int) -> str | None:
        before = bisect_right(self.anchors, offset, key=lambda anchor: anchor[0])
        anchor = self.anchors[before - 1][1] if before else ""
        if anchor.lower().startswith(("http://", "https://")):
            return anchor
        return f"{self.url.partition('#')[0]}#{quote(anchor)}" if self.url and anchor else self.url


def list_files(root: Path) -> dict[str, Path]:
    """The readable kinds of file under `root`, by their source name. Hidden files and folders are left out."""
    if not root.exists():
        raise VisaoError(f"{root} does not exist. Give a folder, or a file that ends in {', '.join(SUFFIXES)}.")
    if not root.is_dir():
        if root.suffix.lower() not in SUFFIXES:
            raise VisaoError(f"Cannot read {root}. Save it as one of {', '.join(SUFFIXES)}.")
        return {_source_name(Path(root.name)): root}

    def refuse(error: OSError) -> None:
        # An unlisted folder must not look like deleted documents.
        raise VisaoError(f"Cannot list {error.filename}: {error.strerror}. Nothing was changed.")

    files = {}
    for folder, folders, names in os.walk(root, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for path in (Path(folder, name) for name in names if not name.startswith((".", "~$"))):
            if path.suffix.lower() in SUFFIXES:
                files[_source_name(path.relative_to(root))] = path
    return dict(sorted(files.items()))


def _source_name(relative: Path) -> str:
    return os.fsencode(relative.as_posix()).decode(errors="backslashreplace")


def read_text(path: Path) -> str:
    """The text to store: NFC, with LF line ends, and with comments blanked so that nobody is quoted one."""
    try:
        if not path.is_file():
            raise VisaoError("it is a broken link or not a regular file; remove it")
        if (size := path.stat().st_size) > MAX_FILE_BYTES:
            raise VisaoError(f"it has {size:,} bytes and the limit is {MAX_FILE_BYTES:,}; split it")
        decoded = from_bytes(path.read_bytes(), cp_isolation=_ENCODINGS, threshold=0.5).best()
    except OSError as error:
        raise VisaoError(f"{error.strerror}; make it readable") from error
    if decoded is None or "\0" in str(decoded):
        raise VisaoError("it is not text; save it as UTF-8")
    text = unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", str(decoded).removeprefix("\ufeff")))
    return _COMMENT.sub(lambda comment: re.sub(r".", " ", comment[0]), text)
