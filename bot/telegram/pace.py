"""When a message may leave: within Telegram's rate limits, and in its turn."""

from __future__ import annotations

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from cachetools import TTLCache
from telegram.constants import FloodLimit

# The most messages in so many seconds.
OVERALL_LIMIT = (FloodLimit.MESSAGES_PER_SECOND, 1.0)
CHAT_LIMIT = (FloodLimit.MESSAGES_PER_SECOND_PER_CHAT, 1.0)
GROUP_LIMIT = (FloodLimit.MESSAGES_PER_MINUTE_PER_GROUP, 60.0)
# Telegram takes a message in a fraction of this. A slower call gives up its turn, and goes on by itself.
PATIENCE_SECONDS = 1.0


class Pace:
    """A crash repeats each message that Telegram has taken and we have not yet recorded, so few go at once."""

    def __init__(self, at_once: int) -> None:
        self._turns = asyncio.Semaphore(at_once)
        self._at_once = at_once
        self._overall: deque[float] = deque(maxlen=OVERALL_LIMIT[0])
        # Room for every chat that the overall limit lets us write to in that time.
        self._chats: TTLCache[int, deque[float]] = TTLCache(OVERALL_LIMIT[0] * GROUP_LIMIT[1], GROUP_LIMIT[1])

    def seconds_to_wait(self, chat: int) -> float:
        limits = (CHAT_LIMIT, GROUP_LIMIT) if chat < 0 else (CHAT_LIMIT,)
        return max(_wait(self._chats.get(chat, deque()), *limit) for limit in limits)

    @asynccontextmanager
    async def turn(self, chat: int) -> AsyncIterator[Callable[[], None]]:
        """Send one message and record it within the block. Call what it yields once Telegram has answered."""
        held = [True]

        def leave() -> None:
            with suppress(IndexError):
                held.pop()
                self._turns.release()

        def answered() -> None:
            patience.cancel()
            # Counted from the answer: Telegram may have taken the message at any moment before it.
            self._overall.append(time.monotonic())
            self._chats[chat] = deque([*self._chats.get(chat, ()), time.monotonic()], maxlen=GROUP_LIMIT[0])

        await self._turns.acquire()
        try:
            allowed, seconds = OVERALL_LIMIT
            most = allowed - (self._at_once - 1)  # room for the others under way
            while wait := _wait(self._overall, most, seconds):  # noqa: ASYNC110
                await asyncio.sleep(wait)
            patience = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, leave)
            yield answered
        finally:
            leave()


def _wait(times: deque[float], most: int, seconds: float) -> float:
    return max(0.0, times[-most] + seconds - time.monotonic()) if len(times) >= most else 0.0
