"""The labelled data, split by company or by article into train, dev and test.

The encoders learn from train and the ranker from dev; test is only measured.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from evaluation.sets import Item, read_rows
from language.spans import Span
from models.embedder import Embedder
from retrieval.entries import Entry, analyse_document
from retrieval.folders import list_files
from retrieval.formats import read_file

Split = Literal["train", "dev", "test"]

CORPUS = Path(__file__).parent.parent / "models" / "corpus"
PUBLIC_SETS = (
    "qa/why-en-train.jsonl.gz",
    "qa/general-en-train.jsonl.gz",
    "qa/general-th-train.jsonl.gz",
    "qa/stories-en-train.jsonl",
)
PLAIN_TEXT = {"corpora/viwiki-spelling.jsonl.gz": "vi", "corpora/thaigov.jsonl.gz": "th"}
_BUCKETS = 12  # one for dev and one for test


@dataclass(frozen=True, slots=True)
class Paragraph:
    """A question that comes with its context."""

    origin: str
    item: Item
    span: Span | None


def companies(split: Split) -> list[Path]:
    held_out = {
        name: held for held, names in json.loads((CORPUS / "splits.json").read_text()).items() for name in names
    }
    return [
        folder for folder in sorted((CORPUS / "companies").iterdir()) if held_out.get(folder.name, "train") == split
    ]


def company_entries(folder: Path, embedder: Embedder) -> list[Entry]:
    files = list_files(folder / "docs").items()
    return [
        entry for source, path in files for entry in analyse_document(source, read_file(path, source).text, embedder)[1]
    ]


def locate(entries: Sequence[Entry], doc: str | None, quoted: Sequence[str]) -> tuple[list[Entry], list[Span]]:
    """The entries that hold any of `quoted`, the fullest first, and where those texts stand."""
    own = [entry for entry in entries if entry.document.source == doc]
    starts = [own[0].document.text.index(text) for text in quoted]
    spans = [Span(start, start + len(text)) for start, text in zip(starts, quoted, strict=True)]
    held = {entry: sum(map(entry.passage.span.contains, spans)) for entry in own}
    return sorted(filter(held.__getitem__, own), key=lambda entry: -held[entry]), spans


def split_of(row: dict[str, Any]) -> Split:
    """By article, or by paragraph in a set that names no articles."""
    article = str(row.get("page_id") or row["title"] or row["context"])
    splits: dict[int, Split] = {0: "dev", 1: "test"}
    return splits.get(zlib.crc32(article.encode()) % _BUCKETS, "train")


@cache
def public_rows(path: Path) -> list[dict[str, Any]]:
    return list(read_rows(path))


def paragraphs(public: Path, split: Split) -> Iterator[Paragraph]:
    """The public sets in the folder `public`, then our own questions about public paragraphs."""
    for name in PUBLIC_SETS:
        for row in public_rows(public / name):
            if split_of(row) == split:
                spans = (Span(answer["start"], answer["start"] + len(answer["text"])) for answer in row["answers"])
                yield Paragraph(Path(name).name.split(".")[0], Item.model_validate(row), next(spans, None))
    for path in sorted((CORPUS / "paragraphs").glob("*.jsonl")):
        for ours in read_rows(path):
            row = public_rows(public / ours["file"])[ours["line"] - 1]
            if split_of(row) == split:
                context = row.get("context") or row["text"]
                span = Span(ours["start"], ours["end"]) if "start" in ours else None
                labels = {"lang": path.stem, "context": context, "answers": [span.of(context)] if span else []}
                yield Paragraph(f"paragraphs-{path.stem}", Item.model_validate(ours | labels), span)
