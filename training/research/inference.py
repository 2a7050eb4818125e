"""Measuring `visao verify`. Nothing is trained or tuned on XNLI or XCOPA."""

from __future__ import annotations

import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from evaluation.records import Pair, read_labelled_pairs
from evaluation.sets import load_items, read_rows
from language.question import analyse
from models.runtime import Models
from reasoning.engine import Engine
from reasoning.indexing import index_source
from reasoning.verification import VLSP_LABELS, Label, check_claim, verify_pairs
from retrieval.store import Store
from training.corpus import companies

# The languages of the premise and of the hypothesis.
XNLI_SETS = ("vi-vi", "th-th", "en-en", "en-vi", "vi-en")


def _xnli(public: Path, languages: str, size: int) -> list[Pair]:
    """The same lines for every pair of languages."""
    first, second = (read_labelled_pairs(public / f"nli/xnli/test.{each}.jsonl.gz") for each in languages.split("-"))
    lines = Random(0).sample(range(len(first)), min(size, len(first)))
    return [first[line].model_copy(update={"hypothesis": second[line].hypothesis}) for line in lines]


def _labels(models: Models, pairs: Sequence[Pair]) -> list[Label]:
    return [each.label for each in verify_pairs(models, [(pair.premise, pair.hypothesis) for pair in pairs])]


def measure_xnli(public: Path, models: Models, languages: str, size: int) -> str:
    """For ViNLI's four labels, a third as many pairs again get another line's hypothesis and the label "other"."""
    pairs = _xnli(public, languages, size)
    strangers = [
        pair.model_copy(update={"hypothesis": other.hypothesis, "label": "other"})
        for pair, other in zip(pairs[: len(pairs) // 3], reversed(pairs), strict=False)
    ]
    marks = list(zip(_labels(models, pairs + strangers), (pair.label for pair in pairs + strangers), strict=True))
    three = sum(label is not None and VLSP_LABELS[ours] == VLSP_LABELS[label] for ours, label in marks[: len(pairs)])
    four = sum(ours == label for ours, label in marks)
    return (
        f"XNLI {languages}: {three / len(pairs):.1%} of {len(pairs)} pairs with three labels, "
        f"{four / len(marks):.1%} of {len(marks)} with four"
    )


def measure_xcopa(public: Path, models: Models, size: int) -> Iterator[str]:
    """The choice is the one for which the cause more entails, and less contradicts, the effect."""
    for path in sorted(public.glob("nli/xcopa/test.*.jsonl")):
        rows = list(read_rows(path))
        rows = Random(0).sample(rows, min(size, len(rows)))
        pairs = [
            (row["premise"], row[choice]) if row["question"] == "effect" else (row[choice], row["premise"])
            for row in rows
            for choice in ("choice1", "choice2")
        ]
        scores = [each.entailment - each.contradiction for each in models.nli.infer(pairs)]
        right = sum((scores[2 * n + 1] > scores[2 * n]) == row["label"] for n, row in enumerate(rows))
        yield f"XCOPA {path.suffixes[0][1:]}: {right / len(rows):.1%} of {len(rows)}"


def measure_claims(models: Models, count: int) -> str:
    """Each claim is a yes/no question of one of the first `count` dev companies, turned into a statement."""
    outcomes: Counter[str] = Counter()
    for folder in companies("dev")[:count]:
        with tempfile.TemporaryDirectory() as scratch:
            store = Store(Path(scratch, "index.sqlite3"))
            index_source(folder / "docs", store, models, lambda done, total: None)
            engine = Engine(models, store)
            for item in load_items(folder / "questions.jsonl"):
                if item.verdict:
                    label = check_claim(engine, analyse(item.question).statement).label
                    right = (label == "entailment") == (item.verdict == "yes")
                    outcomes["unsettled" if label == "neutral" else "right" if right else "wrong"] += 1
    return f"{outcomes.total()} claims: {', '.join(f'{number} {name}' for name, number in sorted(outcomes.items()))}"
