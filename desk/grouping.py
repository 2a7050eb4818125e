"""Putting each unmet question into the gap whose first question is alike, or into a new one."""

from __future__ import annotations

import asyncio
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import sqlalchemy as sa

from actions.answerer import Answerer
from desk.gaps import OPEN
from desk.ledger import Ledger
from desk.schema import question_vectors, questions
from language.question import analyse
from reasoning.sameness import LEAST_COSINE, Asked, alike

if TYPE_CHECKING:
    from models.batching import Floats
    from reasoning.engine import Engine

# Their vectors take 30 MB. A question like one in a gap older than these starts a gap of its own.
MAX_GAPS_HELD = 20_000
_GAPS_TRIED = 5
_BATCH = 100
_QUESTION = sa.select(*questions.c["id", "text", "language", "source"])


class Grouper:
    """Run one at a time. It holds vectors but no text, and uses the engine for one question at a time, when idle."""

    def __init__(self, ledger: Ledger, answerer: Answerer) -> None:
        self._ledger = ledger
        self._answerer = answerer
        self._embedder: str | None = None
        self._held = 0
        self._gaps = np.zeros(MAX_GAPS_HELD, np.int64)
        self._vectors: Floats = np.empty((0, 0), np.float32)

    async def catch_up(self) -> None:
        while waiting := await asyncio.to_thread(self._waiting):
            if self._embedder is None:
                await self._load()
            for row in waiting:
                await self._answerer.when_idle()
                gap, vector, source = await self._answerer.run(partial(self._place, row))
                await asyncio.to_thread(self._store, row.id, gap or row.id, None if gap else vector, source)
                if not gap:
                    self._hold(row.id, vector)

    async def _load(self) -> None:
        await self._answerer.when_idle()
        self._embedder = await self._answerer.run(lambda engine: engine.models.embedder_version)
        for row in await asyncio.to_thread(self._firsts):
            if row.embedder == self._embedder:
                self._hold(row.gap, np.frombuffer(row.vector, np.float32))
                continue
            # The question that began the gap was erased, or another embedder made its vector.
            await self._answerer.when_idle()
            vector = (await self._answerer.run(partial(_asked, row))).vector
            await asyncio.to_thread(self._store, row.id, row.gap, vector, row.source)
            self._hold(row.gap, vector)

    def _hold(self, gap: int, vector: Floats) -> None:
        if not self._held:
            self._vectors = np.zeros((MAX_GAPS_HELD, len(vector)), np.float32)
        self._gaps[self._held % MAX_GAPS_HELD], self._vectors[self._held % MAX_GAPS_HELD] = gap, vector
        self._held += 1

    def _place(self, row: sa.Row[Any], engine: Engine) -> tuple[int | None, Floats, str | None]:
        """The question's gap if there is one, its vector and its nearest article."""
        asked = _asked(row, engine)
        source = row.source or next((hit.entry.document.source for hit in engine.search(asked.question)), None)
        cosines = self._vectors[: self._held] @ asked.vector if self._held else np.empty(0)
        for slot in np.argsort(-cosines)[:_GAPS_TRIED]:
            gap = int(self._gaps[slot])
            first = self._first(gap) if cosines[slot] >= LEAST_COSINE else None
            if first and alike(Asked(analyse(first.text, first.language), self._vectors[slot]), asked, engine.models):
                return gap, asked.vector, source
        return None, asked.vector, source

    def _waiting(self) -> list[sa.Row[Any]]:
        query = _QUESTION.where(OPEN, questions.c.gap.is_(None)).order_by(questions.c.at).limit(_BATCH)
        with self._ledger.transaction() as connection:
            return list(connection.execute(query))

    def _first(self, gap: int) -> sa.Row[Any] | None:
        with self._ledger.transaction() as connection:
            return connection.execute(_QUESTION.filter_by(gap=gap).order_by(questions.c.id).limit(1)).first()

    def _firsts(self) -> list[sa.Row[Any]]:
        """The first question of each of the gaps that grew last."""
        firsts = sa.select(sa.func.min(questions.c.id)).where(questions.c.gap.is_not(None)).group_by(questions.c.gap)
        firsts = firsts.order_by(sa.func.max(questions.c.id).desc()).limit(MAX_GAPS_HELD).correlate(None)
        query = _QUESTION.add_columns(questions.c.gap, *question_vectors.c["embedder", "vector"])
        with self._ledger.transaction() as connection:
            query = query.outerjoin_from(questions, question_vectors).where(questions.c.id.in_(firsts))
            return list(connection.execute(query.order_by(questions.c.id)))

    def _store(self, question_id: int, gap: int, vector: Floats | None, source: str | None) -> None:
        with self._ledger.change() as change:
            execute = change.connection.execute
            exists = execute(questions.update().filter_by(id=question_id).values(gap=gap, source=source)).rowcount
            if exists and vector is not None:
                row = {"embedder": self._embedder, "vector": vector.astype(np.float32).tobytes()}
                execute(question_vectors.delete().filter_by(question_id=question_id))
                execute(question_vectors.insert().values(question_id=question_id, **row))


def _asked(row: sa.Row[Any], engine: Engine) -> Asked:
    question = analyse(row.text, row.language)
    return Asked(question, engine.embed([question.tidy])[0])
