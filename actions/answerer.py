"""The engine, as coroutines that never block the event loop."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeVar

from language.question import Question
from reasoning.answer import Answer

if TYPE_CHECKING:
    from reasoning.engine import Engine

T = TypeVar("T")


class Answerer:
    _engine: Engine

    def __init__(self) -> None:
        # One question already keeps every core busy; a second thread would slow both.
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="inference")
        self._waiting = 0
        self._idle = asyncio.Event()

    async def start(self, open_engine: Callable[[], Engine]) -> None:
        self._engine = await asyncio.wrap_future(self._worker.submit(open_engine))
        self._idle.set()

    async def when_idle(self) -> None:
        """Wait until the engine has started and has nothing to do."""
        await self._idle.wait()

    async def run(self, work: Callable[[Engine], T]) -> T:
        """Call `work` with the engine, on its worker, after all that was asked for before."""
        self._waiting += 1
        self._idle.clear()
        try:
            return await asyncio.wrap_future(self._worker.submit(lambda: work(self._engine)))
        finally:
            self._waiting -= 1
            if not self._waiting:
                self._idle.set()

    async def answer(self, question: Question) -> Answer:
        return await self.run(lambda engine: engine.answer(question))

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)
