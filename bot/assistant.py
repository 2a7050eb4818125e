"""What every channel talks to."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from actions.answerer import Answerer
from actions.messages import Reply
from language.question import Question
from reasoning.answer import Answer
from retrieval.store import NOTHING_INDEXED, Store

# Questions are answered one at a time, so the last of these waits about half a minute on two cores.
MAX_WAITING = 64

Dialogue = Callable[[str, str, str], Awaitable[Reply]]


class Unavailable(Exception):  # noqa: N818
    """Nothing is wrong with the message, but it cannot be answered now."""


class Assistant:
    def __init__(self, store: Store, answerer: Answerer) -> None:
        self._store = store
        self._answerer = answerer
        self._dialogue: Dialogue | None = None
        self._waiting = 0

    def open(self, dialogue: Dialogue) -> None:
        """Begin answering: the models are loaded and Rasa is up."""
        self._dialogue = dialogue

    async def check_ready(self) -> None:
        await self._ready_dialogue()

    async def answer(self, question: Question) -> Answer:
        await self.check_ready()
        with self._place_in_line():
            return await self._answerer.answer(question)

    async def chat(self, conversation: str, text: str, language: str) -> Reply:
        dialogue = await self._ready_dialogue()
        with self._place_in_line():
            return await dialogue(conversation, text, language)

    async def _ready_dialogue(self) -> Dialogue:
        if self._dialogue is None:
            raise Unavailable("Visao is starting. Try again in a moment.")
        if not await asyncio.to_thread(self._store.passage_count):
            raise Unavailable(NOTHING_INDEXED)
        return self._dialogue

    @contextmanager
    def _place_in_line(self) -> Iterator[None]:
        if self._waiting >= MAX_WAITING:
            raise Unavailable(f"{MAX_WAITING} questions are already waiting. Try again in a moment.")
        self._waiting += 1
        try:
            yield
        finally:
            self._waiting -= 1
