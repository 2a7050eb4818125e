"""The texts that a research command is given: typed, piped, or in a file, a JSONL file or a folder."""

from __future__ import annotations

import logging
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from evaluation.records import TextRecord, read_records
from models.errors import VisaoError
from reasoning.annotation import Notation
from retrieval.documents import Document
from retrieval.folders import list_files
from retrieval.formats import MAX_TEXT_BYTES, SUFFIXES, read_file
from retrieval.formats.decoding import decode

logger = logging.getLogger(__name__)

NOTATIONS: dict[str, Notation] = {".vdtb": "treebank", ".vaad": "vaad", ".rs3": "rs3", ".rs4": "rs3"}
_ROWS = (".jsonl", ".ndjson", ".json", ".jsonl.gz")
_FILES = (*SUFFIXES, *NOTATIONS)
# One word, or what ends as a file's name does, is a mistyped path and not a text.
_ONE_WORD = re.compile(r"[!-~]+")

Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Input:
    name: str  # a path within the folder, with a row's id or number
    read: Callable[[], Document]
    notation: Notation = "text"


def find_inputs(source: str, notation: Notation | None = None) -> list[Input]:
    """`notation` overrules what a file's suffix says."""
    if source == "-":
        return [Input("text", partial(_decoded, sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)), notation or "text")]
    if not os.path.exists(source):  # noqa: PTH110 (Path.exists fails on a long text)
        if _ONE_WORD.fullmatch(source) or source.lower().endswith((*_FILES, *_ROWS)):
            raise VisaoError(f"There is no file or folder '{source}'. Check the path.")
        return [Input("text", partial(_decoded, os.fsencode(source)), notation or "text")]
    root = Path(source)
    files = list_files(root, suffixes=_FILES) if root.is_dir() else {root.name: root}
    inputs = [each for name, path in files.items() for each in _in_file(name, path, notation)]
    if not inputs:
        raise VisaoError(f"{source} holds no texts. Give files that end in {', '.join(_FILES)}.")
    return inputs


def _in_file(name: str, path: Path, given: Notation | None) -> Iterator[Input]:
    notation = given or NOTATIONS.get(path.suffix.lower(), "text")
    if name.lower().endswith(_ROWS):
        for number, row in enumerate(read_records(path, TextRecord), 1):
            label = f"{name}/{number if row.id is None else row.id}"
            yield Input(label, partial(Document, label, row.title, row.text), notation)
    elif notation == "text" and path.suffix.lower() not in NOTATIONS:
        yield Input(name, partial(read_file, path, name))
    else:
        yield Input(name, partial(_plain_file, path), notation)


def _plain_file(path: Path) -> Document:
    with path.open("rb") as file:
        return _decoded(file.read(MAX_TEXT_BYTES + 1))


def _decoded(content: bytes) -> Document:
    if len(content) > MAX_TEXT_BYTES:
        raise VisaoError(f"it has more than {MAX_TEXT_BYTES:,} bytes; split it")
    return Document("text", "", decode(content))


def each_result(inputs: Sequence[Input], work: Callable[[Input], Result]) -> Iterator[tuple[Input, Result]]:
    """One bad input among several is named and skipped, and the command fails once the rest are done."""
    skipped = 0
    for each in inputs:
        try:
            result = work(each)
        except (VisaoError, OSError) as error:
            if len(inputs) == 1:
                raise VisaoError(f"Cannot read {each.name}: {error}.") from None
            logger.warning("Skipped %s: %s.", each.name, error)
            skipped += 1
        else:
            yield each, result
    if skipped:
        raise VisaoError(f"{skipped:,} of {len(inputs):,} texts were skipped. Mend them and run again.")
