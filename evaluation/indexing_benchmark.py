"""Times `visao index` on many articles: python -m evaluation.indexing_benchmark COUNT SCRATCH TEXT...

TEXT is a folder of Markdown, or a JSONL file of {title, text}. The articles and their home are left in SCRATCH.
"""

from __future__ import annotations

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import chain, cycle, islice, zip_longest
from pathlib import Path
from textwrap import wrap
from typing import NamedTuple

from evaluation.sets import read_rows
from models.runtime import Models
from retrieval.entries import excerpt_of
from retrieval.passages import outline
from retrieval.store import Store

_ARTICLE_CHARS = 900
_EMBEDDED_ARTICLES = 1_000  # the time of embedding alone is measured on so many, spread evenly


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s ({self.cpu_seconds:.1f} s of CPU), {self.megabytes:,.0f} MB"


def short_articles(texts: Path) -> Iterator[tuple[str, str]]:
    files = ({"title": file.stem, "text": file.read_text()} for file in sorted(texts.rglob("*.md")))
    for row in files if texts.is_dir() else read_rows(texts):
        body = ""
        for paragraph in (piece for line in row["text"].splitlines() for piece in wrap(line, _ARTICLE_CHARS)):
            if len(body) + len(paragraph) > _ARTICLE_CHARS and len(body) > _ARTICLE_CHARS / 2:
                yield row["title"][:80], body
                body = ""
            body += f"{paragraph}\n\n"
        if len(body) > _ARTICLE_CHARS / 2:
            yield row["title"][:80], body


def write_articles(count: int, folder: Path, texts: Sequence[Path]) -> list[Path]:
    """Each of `texts` gives an equal share. One that runs out starts again, under other titles."""
    mixed = chain.from_iterable(zip_longest(*(cycle(short_articles(each)) for each in texts)))
    files = []
    for number, (title, body) in enumerate(islice(mixed, count)):
        files.append(folder / f"{number // 100}" / f"{number}.md")
        files[-1].parent.mkdir(parents=True, exist_ok=True)
        files[-1].write_text(f"# {title} {number}\n\n{body}", encoding="utf-8")
    return files


def visao(home: Path, *arguments: str | Path) -> Cost:
    started = time.monotonic()
    command = [Path(sys.executable).with_name("visao"), *arguments]
    child = subprocess.Popen(command, env={**os.environ, "VISAO_HOME": str(home)}, cwd=home, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"visao {arguments[0]} failed.")
    return Cost(time.monotonic() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def embedding_alone(files: Sequence[Path], passages: int) -> str:
    """With the model already loaded, and the passages already cut."""
    sample = [file.read_text(encoding="utf-8") for file in files[:: max(1, len(files) // _EMBEDDED_ARTICLES)]]
    texts = [excerpt_of(text, passage).text for text in sample for passage in outline(text)[1]]
    embedder = Models().embedder
    started, cpu_started = time.monotonic(), time.process_time()
    embedder.embed(texts)
    scale = passages / len(texts)
    return f"{(time.monotonic() - started) * scale:.1f} s ({(time.process_time() - cpu_started) * scale:.1f} s of CPU)"


def run(count: int, scratch: Path, texts: Sequence[Path]) -> None:
    home, folder = scratch / "home", scratch / "articles"
    home.mkdir(parents=True)  # it must be new
    files = write_articles(count, folder, texts)
    print("Searchable:", visao(home, "index", folder, "--no-enrich"), flush=True)
    print("Enrichment:", visao(home, "index", folder), flush=True)
    print("Unchanged:", visao(home, "index", folder), flush=True)
    files[0].write_text("# Pool\n\nThe pool is closed because the pump broke.")
    print("One edit:", visao(home, "index", folder), flush=True)
    print("visao ask:", visao(home, "ask", "Why is the pool closed?"), flush=True)
    passages = Store(home / "index.sqlite3").passage_count()
    size = sum(file.stat().st_size for file in home.rglob("*")) / 1e6
    print(f"Embedding alone: {embedding_alone(files, passages)}\n{passages:,} passages, {size:,.0f} MB on disk")


if __name__ == "__main__":
    run(int(sys.argv[1]), Path(sys.argv[2]).resolve(), list(map(Path, sys.argv[3:])))
