"""Every kind of file becomes one stored text, which `retrieval.blocks` reads in one way."""

from __future__ import annotations

from pathlib import Path

from retrieval.documents import Document, read_text

SUFFIXES = (".md", ".markdown", ".txt")
MAX_FILE_BYTES = 50_000_000
# Raise this when a file would be read differently: unchanged files are then read again.
READER_VERSION = 1


def read_file(path: Path, source: str) -> Document:
    return Document(source, path.stem, read_text(path))


def read_bytes(content: bytes, *, source: str, media_type: str, url: str) -> Document:
    return Document(source, source, content.decode(), url)


def is_readable(media_type: str, url: str) -> bool:
    return media_type.startswith("text/")
