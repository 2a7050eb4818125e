"""Scores `visao check`: python -m evaluation.conflicts models/corpus/companies/NAME...

Each help centre gets an article of the sentences that conflicts.jsonl plants in it. Some conflict with its documents,
and the rest only look so. Every pair found is printed, since it may be a real conflict that was not planted.
"""

from __future__ import annotations

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from evaluation.sets import read_rows
from models.runtime import Models
from reasoning.contradictions import find_conflicts
from reasoning.indexing import index_source, put_written
from retrieval.store import Store


def score(companies: list[Path]) -> None:
    models, counts = Models(), Counter[str]()
    for company in companies:
        rows = [row for row in read_rows(Path(__file__).with_suffix(".jsonl")) if row["company"] == company.name]
        planted = {row["text"] for row in rows if row["conflicts"]}
        with TemporaryDirectory() as scratch:
            store = Store(Path(scratch, "index.sqlite3"))
            index_source(company / "docs", store, models)
            put_written("faq", "".join(f"## {row['heading']}\n\n{row['text']}\n\n" for row in rows), store, models)
            pairs = [(each.first.text, each.second.text) for each in find_conflicts(store, models)]
        for pair in pairs:
            kind = "planted pairs" if planted & {*pair} else "other pairs"
            counts[kind] += 1
            print(company.name, kind, *pair, sep="\t", flush=True)
        counts.update(planted=len(planted), found=len(planted & {text for pair in pairs for text in pair}))
    print(dict(counts))


if __name__ == "__main__":
    score(list(map(Path, sys.argv[1:])))
