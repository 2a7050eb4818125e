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
_HIDDEN = (".", "~$", "__MACOSX", "lost+found", "$RECYCLE.BIN", "#recycle", "System Volume Information")
_OTHER_DOCUMENTS = (".doc", ".xls", ".ppt", ".pptx", ".odt", ".ods", ".odp", ".rtf", ".pages", ".epub", ".mdx", ".rst")
_OTHERS_NAMED = 10


def list_files(root: Path, findings: Findings | None = None, suffixes: Sequence[str] = SUFFIXES) -> dict[str, Path]:
    """The readable kinds of file under `root`, by name. Links are not followed. `findings` is told what is left out."""
    if not root.exists():
        raise VisaoError(f"There is no file or folder '{root}'. Check the path. Nothing was changed.")
    if not root.is_dir():
        if root.suffix.lower() not in suffixes:
            raise VisaoError(f"Cannot read {root}. Save it as one of {', '.join(suffixes)}.")
        return {printable(root.name): root.resolve()}
    root, notes = root.resolve(), findings.notes if findings else []
    files: dict[str, Path] = {}
    others = []
    for name, entry in _walk(root, findings):
        suffix = os.path.splitext(name)[1].lower()  # noqa: PTH122 (a Path for each is slow)
        if entry.is_symlink():
            target = Path(os.path.realpath(entry.path))
            if (suffix in suffixes or target.is_dir()) and not _is_within(target, root):
                notes.append(f"{name} is a link that leads out of the folder; to publish its target, index that.")
        elif suffix in suffixes:
            files[name] = Path(entry.path)
        elif suffix in _OTHER_DOCUMENTS:
            others.append(name)
        if len(files) > MAX_FILES:
            raise VisaoError(f"{root} holds over {MAX_FILES:,} documents. Index the folders within it that you need.")
    if others:
        named = ", ".join(sorted(others)[:_OTHERS_NAMED]) + (
            f" ({len(others):,} in all)" if others[_OTHERS_NAMED:] else ""
        )
        notes.append(f"Left out for their kind: {named}. Save them as DOCX, XLSX, PDF or Markdown.")
    return dict(sorted(files.items()))


def _walk(root: Path, findings: Findings | None) -> Iterator[tuple[str, os.DirEntry[str]]]:
    folders = [(str(root), "")]
    while folders:
        folder, above = folders.pop()
        try:
            entries = _visible(folder)
        except OSError as error:
            # An unlisted folder must not look like deleted documents.
            problem = f"Cannot list {printable(folder)}: {error.strerror}. Make it readable; nothing was removed."
            if not (above and findings):
                raise VisaoError(problem) from None
            findings.missed.append(problem)
            continue
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                folders.append((entry.path, f"{above}{printable(entry.name)}/"))
            else:
                yield above + printable(entry.name), entry


def _visible(folder: str) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as listing:
        entries = [entry for entry in listing if not entry.name.startswith(_HIDDEN)]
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
        files = list_files(self._root, self.findings)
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
