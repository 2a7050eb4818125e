"""The engine, as coroutines that never block the event loop."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeVar

from language.question import Question
from reasoning.answer import Answer, Reason

if TYPE_CHECKING:
    from reasoning.engine import Engine

T = TypeVar("T")


class Answerer:
    _engine: Engine

    def __init__(self) -> None:
        # One question already keeps every core busy; a second thread would slow both.
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="inference")

    async def start(self, open_engine: Callable[[], Engine]) -> None:
        self._engine = await self._run(open_engine)

    async def answer(self, question: Question) -> Answer:
        return await self._run(lambda: self._engine.answer(question))

    async def follow_up(self, question: Question, trail: Sequence[Reason]) -> Answer:
        return await self._run(lambda: self._engine.follow_up(question, trail))

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    async def _run(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._worker.submit(work))
