"""Judging answers: word overlap for spans, and right, partial or misleading for what a customer reads."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import PurePosixPath
from statistics import fmean
from typing import Literal

import regex
from pythainlp.tokenize import word_tokenize

from evaluation.sets import Item
from reasoning.answer import Answer
from reasoning.quotes import quote_budget

Mark = Literal["right", "partial", "misleading"]
Figures = dict[str, float]

# A quote holds a gold answer when it has this share of its words.
_COVERED_SHARE = 0.8
_ARTICLES = {"a", "an", "the"}


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    """As SQuAD counts them, with Thai segmented first."""
    text = unicodedata.normalize("NFC", text).lower()
    if regex.search(r"\p{Thai}", text):
        text = " ".join(word_tokenize(text, engine="newmm"))
    return tuple(word for word in regex.sub(r"[\p{P}\p{S}]", "", text).split() if word not in _ARTICLES)


def _shared(got: str, gold: str) -> int:
    return (Counter(_words(got)) & Counter(_words(gold))).total()


def word_f1(got: str, gold: str) -> float:
    return 2 * _shared(got, gold) / max(1, len(_words(got)) + len(_words(gold)))


def contains(got: str, gold: str) -> bool:
    return bool(_words(gold)) and "".join(_words(gold)) in "".join(_words(got))


def covers(got: str, gold: str) -> bool:
    return _shared(got, gold) >= _COVERED_SHARE * len(_words(gold))


def mark(item: Item, answer: Answer) -> Mark:
    """`partial` is silence where there is an answer, or a list with causes missing."""
    answerable = bool(item.answers or item.verdict)
    if answer.status == "no_answer":
        return "partial" if answerable else "right"
    status = "contradicted" if item.kind == "false_premise" else "answered"
    if not answerable or answer.status != status or item.verdict not in (None, answer.verdict):
        return "misleading"
    if not item.answers:
        return "right"
    needed = len(item.answers) if item.all else 1
    quotes = list(dict.fromkeys(reason.quote for reason in answer.reasons))
    if (
        (item.doc and any(PurePosixPath(reason.source).name != item.doc for reason in answer.reasons))
        or sum(map(len, quotes)) > quote_budget(needed)
        or not any(covers(quotes[0], gold) for gold in item.answers)
    ):
        return "misleading"
    found = sum(any(covers(quote, gold) for quote in quotes) for gold in item.answers)
    return "right" if found >= needed else "partial"


def figures(pairs: Sequence[tuple[Item, Answer]]) -> Figures:
    """Percentages; one that has no questions to go on is left out."""
    marks = [mark(item, answer) for item, answer in pairs]
    spans = [
        (answer.reasons[0].text if answer.status == "answered" else "", item.answers)
        for item, answer in pairs
        if item.answers and item.kind != "false_premise"
    ]
    outcomes: dict[str, Iterable[float]] = {
        **{name: [given == name for given in marks] for name in ("right", "partial", "misleading")},
        "f1": (max(word_f1(got, gold) for gold in golds) for got, golds in spans),
        "rate": (any(contains(got, gold) for gold in golds) for got, golds in spans),
        "declined": (answer.status == "no_answer" for item, answer in pairs if not (item.answers or item.verdict)),
        "verdicts": (answer.verdict == item.verdict for item, answer in pairs if item.verdict),
    }
    listed = {name: list(values) for name, values in outcomes.items()}
    return {"questions": len(pairs)} | {name: round(100 * fmean(each), 1) for name, each in listed.items() if each}
