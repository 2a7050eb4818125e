"""How much was asked, and how well it was answered. Days are UTC's."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any

import sqlalchemy as sa

from desk.ledger import Ledger
from desk.schema import questions

EXPORTED = questions.c[
    "at", "conversation_id", "channel", "language", "text", "kind", "status", "confidence", "source", "reply_ms",
    "follow_up", "helpful", "gap",
]  # fmt: skip
# Each batch is a short read of its own, so a slow download holds nothing open.
_EXPORT_BATCH = 2000


@dataclass(frozen=True, slots=True)
class Figures:
    asked: int = 0
    answered: int = 0
    rated: int = 0
    helpful: int = 0
    median_ms: int | None = None
    slow_ms: int | None = None  # the 95th percentile

    @property
    def answered_share(self) -> float | None:
        return self.answered / self.asked if self.asked else None

    @property
    def helpful_share(self) -> float | None:
        return self.helpful / self.rated if self.rated else None


@dataclass(frozen=True, slots=True)
class Overview:
    total: Figures
    days: dict[date, Figures]  # every day of the period, in order


def overview(ledger: Ledger, days: int) -> Overview:
    period = _period(ledger, days)
    within = questions.c.day >= period[0]
    count = sa.func.count
    answered, helpful = count().filter(questions.c.status != "no_answer"), count().filter(questions.c.helpful)
    counted = sa.select(questions.c.day, count(), answered, count(questions.c.helpful), helpful).where(within)
    with ledger.transaction() as connection:

        def figures(counts: list[int], chosen: sa.ColumnElement[bool]) -> Figures:
            if not any(counts):
                return Figures()
            slowest_first = sa.select(questions.c.reply_ms).where(chosen).order_by(questions.c.reply_ms.desc())
            times = (connection.scalar(slowest_first.limit(1).offset(counts[0] // part)) for part in (2, 20))
            return Figures(*counts, *times)

        by_day = {day: counts for day, *counts in connection.execute(counted.group_by(questions.c.day))}
        return Overview(
            figures([sum(column) for column in zip(*by_day.values(), strict=True)], within),
            {day: figures(by_day.get(day, []), questions.c.day == day) for day in period},
        )


def asked_in(ledger: Ledger, days: int) -> Iterator[list[sa.Row[Any]]]:
    """The period's questions with the columns in `EXPORTED`, in order, a batch at a time."""
    query = sa.select(*EXPORTED).where(questions.c.day >= _period(ledger, days)[0])
    with ledger.transaction() as connection:
        ends = query.with_only_columns(sa.func.min(questions.c.id), sa.func.max(questions.c.id))
        first, last = connection.execute(ends).one()
    for start in range(first or 0, (last or -1) + 1, _EXPORT_BATCH):
        batch = query.where(questions.c.id.between(start, start + _EXPORT_BATCH - 1))
        with ledger.transaction() as connection:
            rows = list(connection.execute(batch.order_by(questions.c.id)))
        yield rows


def _period(ledger: Ledger, days: int) -> list[date]:
    today = datetime.fromtimestamp(ledger.clock(), UTC).date()
    return [today - timedelta(days=back) for back in reversed(range(days))]
