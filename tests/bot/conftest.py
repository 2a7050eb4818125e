import asyncio

import pytest

from actions.wording import Wording
from bot.assistant import Assistant
from tests.actions.samples import answer, reason


class Backend:
    """Stands where the store, the engine and Rasa do, for testing the channels alone. tests/e2e has the real ones."""

    def __init__(self):
        self.passages = 1
        self.turns = []
        self.failure = None
        self.unblocked = asyncio.Event()
        self.assistant = Assistant(self, self)
        self.assistant.open(self.say)

    def passage_count(self):
        return self.passages

    async def answer(self, question):
        return answer(reason(), question=question.text)

    async def say(self, conversation, text, language):
        self.turns.append((conversation, text))
        if self.failure:
            raise self.failure
        if text.startswith("slow"):
            await self.unblocked.wait()
        return Wording().reply(answer(reason(text, f"😀 about {text}", source="a.txt"), question=text))


@pytest.fixture
def backend():
    return Backend()
