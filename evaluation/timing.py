"""A timed run of one system over a set of questions, and its figures."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from pydantic import BaseModel

from evaluation.scoring import Figures, figures
from evaluation.sets import Item
from reasoning.answer import Answer

CLIENTS = 16

Ask = Callable[[Item], Answer]


class Run(BaseModel):
    answers: list[Answer]
    seconds: list[float]
    per_second: float | None = None  # with `CLIENTS` asking at once
    megabytes: float | None = None


def one_by_one(ask: Ask, items: Sequence[Item]) -> Run:
    run = Run(answers=[], seconds=[])
    for item in items:
        started = time.perf_counter()
        run.answers.append(ask(item))
        run.seconds.append(time.perf_counter() - started)
    return run


def throughput(ask: Ask, items: Sequence[Item]) -> float:
    started = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as clients:
        list(clients.map(ask, items))
    return len(items) / (time.perf_counter() - started)


def by_language(items: Sequence[Item], run: Run) -> dict[str, Figures]:
    places = defaultdict(list)
    for place, item in enumerate(items):
        places[item.lang].append(place)
    rows = {}
    for language, own in sorted(places.items()):
        median, slow = np.percentile([1000 * run.seconds[place] for place in own], [50, 95]).round().tolist()
        quality = figures([(items[place], run.answers[place]) for place in own])
        rows[language] = {"questions": len(own), "median ms": median, "95% ms": slow}
        rows[language] |= {name: quality[name] for name in ("right", "misleading")}
    return rows
