"""The questions that got no answer or an unhelpful one, in groups."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa

from desk.erasure import DAY_SECONDS
from desk.ledger import Ledger
from desk.schema import questions

OPEN = sa.and_(questions.c.unmet, ~questions.c.closed)
# A gap is described by its latest questions, so that a large one costs no more to show.
_SAMPLE = 200


@dataclass(frozen=True, slots=True)
class Phrasing:
    conversation_id: int  # of its latest use
    text: str
    language: str
    count: int
    unhelpful: bool  # it was answered, and the customer said that this did not help


@dataclass(frozen=True, slots=True)
class Gap:
    id: int
    count: int
    last_at: float
    phrasings: tuple[Phrasing, ...]  # the commonest first
    nearest: str | None  # an article's source

    @property
    def languages(self) -> list[str]:
        return sorted({phrasing.language for phrasing in self.phrasings})


class Gaps:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def ranked(self, days: int, limit: int, offset: int = 0) -> list[Gap]:
        recent = questions.c.at >= self._ledger.clock() - days * DAY_SECONDS
        return self._read(questions.c.gap.is_not(None), recent, limit=limit, offset=offset)

    def get(self, gap_id: int) -> Gap | None:
        return next(iter(self._read(questions.c.gap == gap_id, limit=1, offset=0)), None)

    def ungrouped(self) -> int:
        with self._ledger.transaction() as connection:
            return connection.execute(sa.select(sa.func.count()).where(OPEN, questions.c.gap.is_(None))).scalar_one()

    def close(self, gap_id: int, texts: Collection[str] | None = None) -> None:
        """Take its questions, or those with these texts, off the list. One that is asked again brings the gap back."""
        chosen = questions.update().where(OPEN, questions.c.gap == gap_id).values(closed=True)
        with self._ledger.change() as change:
            change.connection.execute(chosen if texts is None else chosen.where(questions.c.text.in_(texts)))

    def _read(self, *conditions: sa.ColumnElement[bool], limit: int, offset: int) -> list[Gap]:
        count, last_at = sa.func.count(), sa.func.max(questions.c.at)
        grouped = sa.select(questions.c.gap, count, last_at).where(OPEN, *conditions).group_by(questions.c.gap)
        ranked = grouped.order_by(count.desc(), last_at.desc(), questions.c.gap).limit(limit).offset(offset)
        latest = questions.select().where(OPEN, *conditions, questions.c.gap == sa.bindparam("chosen"))
        latest = latest.order_by(questions.c.at.desc()).limit(_SAMPLE)
        gaps = []
        with self._ledger.transaction() as connection:
            for gap_id, asked, at in connection.execute(ranked).all():
                rows = connection.execute(latest, {"chosen": gap_id}).all()
                newest = {row.text: row for row in reversed(rows)}
                phrasings = tuple(
                    Phrasing(row.conversation_id, text, row.language, uses, row.status != "no_answer")
                    for text, uses in Counter(row.text for row in rows).most_common()
                    for row in [newest[text]]
                )
                sources = Counter(row.source for row in rows if row.source)
                gaps.append(Gap(gap_id, asked, at, phrasings, max(sources, key=sources.__getitem__, default=None)))
        return gaps
