"""Every kind of file becomes one stored text, which `retrieval.blocks` reads in one way."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from pkgutil import resolve_name
from urllib.parse import unquote, urlsplit

from models.errors import VisaoError
from retrieval.blocks import title_of
from retrieval.documents import Document
from retrieval.formats.markdown import says_internal

# Raise this when a file would be read differently: unchanged files are then read again.
READER_VERSION = 2
MAX_FILE_BYTES = 100_000_000  # a PDF or a Word file is mostly pictures
MAX_TEXT_BYTES = 20_000_000  # a long manual is about one megabyte of text
_TOP_BYTES = 20_000  # holds any front matter
_OFFICE = "application/vnd.openxmlformats-officedocument"


@dataclass(frozen=True, slots=True)
class _Format:
    reader: str  # imported on first use, as the libraries are slow to load
    suffixes: tuple[str, ...]
    media_types: tuple[str, ...]
    max_bytes: int = MAX_TEXT_BYTES


_MARKDOWN = _Format("markdown:read_markdown", (".md", ".markdown", ".txt"), ("text/markdown", "text/x-markdown"))
_FORMATS = (
    _MARKDOWN,
    _Format("web:read_html", (".html", ".htm", ".xhtml"), ("text/html", "application/xhtml+xml")),
    _Format("pdf:read_pdf", (".pdf",), ("application/pdf",), MAX_FILE_BYTES),
    _Format("word:read_docx", (".docx",), (f"{_OFFICE}.wordprocessingml.document",), MAX_FILE_BYTES),
    _Format("excel:read_xlsx", (".xlsx", ".xlsm"), (f"{_OFFICE}.spreadsheetml.sheet",), MAX_FILE_BYTES),
    _Format("sheets:read_csv", (".csv", ".tsv"), ("text/csv", "text/tab-separated-values")),
    _Format("sheets:read_jsonl", (".jsonl", ".ndjson"), ("application/jsonl", "application/x-ndjson")),
)
_BY_SUFFIX = {suffix: each for each in _FORMATS for suffix in each.suffixes}
_BY_MEDIA_TYPE = {media_type: each for each in _FORMATS for media_type in each.media_types}
# Servers say these of any file that they do not know, so its name decides.
_VAGUE_MEDIA_TYPES = {"": None, "application/octet-stream": None, "text/plain": _MARKDOWN}

SUFFIXES = tuple(_BY_SUFFIX)


def read_file(path: Path, source: str) -> Document:
    kind = _BY_SUFFIX.get(path.suffix.lower())
    if not kind:
        raise VisaoError(f"its kind is not one that can be read; save it as one of {', '.join(SUFFIXES)}")
    try:
        if not path.is_file():
            raise VisaoError("it is a broken link or not a regular file; remove it")
        size = path.stat().st_size
        with path.open("rb") as file:
            content = file.read(_TOP_BYTES if size > kind.max_bytes else size)
    except OSError as error:
        raise VisaoError(f"{error.strerror}; make it readable") from error
    return _read(kind, content, size, source, PurePosixPath(source).stem)


def read_bytes(content: bytes, *, source: str, media_type: str, url: str) -> Document:
    """`media_type` may be a whole Content-Type header."""
    kind = _format_of(media_type, url)
    if not kind:
        raise VisaoError(f"it is {media_type or 'of no known type'}, which cannot be read")
    name = PurePosixPath(unquote(urlsplit(url).path)).stem or urlsplit(url).netloc
    return replace(_read(kind, content, len(content), source, name), url=url)


def is_readable(media_type: str, url: str) -> bool:
    return _format_of(media_type, url) is not None


def _format_of(media_type: str, url: str) -> _Format | None:
    name = media_type.partition(";")[0].strip().lower()
    if name in _VAGUE_MEDIA_TYPES:
        return _BY_SUFFIX.get(PurePosixPath(urlsplit(url).path).suffix.lower(), _VAGUE_MEDIA_TYPES[name])
    return _BY_MEDIA_TYPE.get(name)


def _read(kind: _Format, content: bytes, size: int, source: str, name: str) -> Document:
    reader: Callable[[bytes], Document] = resolve_name(f"{__name__}.{kind.reader}")
    try:
        if size > kind.max_bytes:
            raise VisaoError(f"it has {size:,} bytes and the limit is {kind.max_bytes:,}; split it")
        document = reader(content)
    except VisaoError:
        # An unreadable file keeps its earlier version, which must not stay public.
        if kind is _MARKDOWN and says_internal(content[:_TOP_BYTES].decode("utf-8-sig", "ignore").replace("\0", "")):
            return Document(source, name, "", internal=True)
        raise
    title = title_of(document.text) or document.title or unicodedata.normalize("NFC", name)
    return replace(document, source=source, title=title)
