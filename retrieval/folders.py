"""Finding the documents in a folder."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from models.errors import VisaoError
from retrieval.formats import READER_VERSION, SUFFIXES, read_file
from retrieval.sources import Findings, Found, printable

# Far more than any help centre: a folder with more was given by mistake.
MAX_FILES = 200_000
# Some file systems keep times this coarsely, so a file this fresh may change again and look the same.
_FRESH_NANOSECONDS = 2_000_000_000
_HIDDEN = (".", "~$", "__MACOSX")


def list_files(root: Path, notes: list[str] | None = None, suffixes: Sequence[str] = SUFFIXES) -> dict[str, Path]:
    """The readable kinds of file under `root`, by name. Links are not followed; `notes` names those that lead away."""
    if not root.exists():
        raise VisaoError(f"There is no file or folder '{root}'. Check the path. Nothing was changed.")
    if not root.is_dir():
        if root.suffix.lower() not in suffixes:
            raise VisaoError(f"Cannot read {root}. Save it as one of {', '.join(suffixes)}.")
        return {printable(root.name): root.resolve()}
    root = root.resolve()
    files: dict[str, Path] = {}
    folders = [(str(root), "")]
    while folders:
        folder, above = folders.pop()
        for entry in _visible(folder):
            name = above + printable(entry.name)
            is_document = os.path.splitext(name)[1].lower() in suffixes  # noqa: PTH122 (a Path for each is slow)
            if entry.is_symlink():
                target = Path(os.path.realpath(entry.path))
                if notes is not None and (is_document or target.is_dir()) and not _is_within(target, root):
                    notes.append(f"{name} is a link that leads out of the folder; to publish its target, index that.")
            elif entry.is_dir():
                folders.append((entry.path, f"{name}/"))
            elif is_document:
                files[name] = Path(entry.path)
        if len(files) > MAX_FILES:
            raise VisaoError(f"{root} holds over {MAX_FILES:,} documents. Index the folders within it that you need.")
    return dict(sorted(files.items()))


def _visible(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as listing:
            entries = [entry for entry in listing if not entry.name.startswith(_HIDDEN)]
    except OSError as error:
        # An unlisted folder must not look like deleted documents.
        raise VisaoError(f"Cannot list {printable(folder)}: {error.strerror}. Nothing was changed.") from None
    # A browser saves a page's frames and adverts in a folder beside it.
    pages = (entry.name.rpartition(".")[0] for entry in entries if entry.name.lower().endswith((".html", ".htm")))
    saved_parts = {f"{page}_files" for page in pages}
    return [entry for entry in entries if entry.name not in saved_parts]


def _is_within(target: Path, root: Path) -> bool:
    """Then it is found under its own name."""
    return target.is_relative_to(root) and not any(part.startswith(_HIDDEN) for part in target.relative_to(root).parts)


class FolderScan:
    def __init__(self, root: Path) -> None:
        self._root = root
        self.findings = Findings()

    def __iter__(self) -> Iterator[Found]:
        files = list_files(self._root, self.findings.notes)
        self.findings.total = len(files)
        for name, path in files.items():
            self.findings.done += 1
            yield Found(printable(path), name, _stamp(path), partial(read_file, path, name))


def _stamp(path: Path) -> str:
    try:
        status = path.stat()
    except OSError:
        return ""
    # The change time moves even when a copy keeps the size and the modification time.
    if abs(time.time_ns() - status.st_ctime_ns) < _FRESH_NANOSECONDS:
        return ""
    return f"{READER_VERSION} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
