"""Calls to Telegram that must get through in the end, and calls that nobody waits for."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from datetime import timedelta
from typing import Any, TypeVar

from telegram.error import BadRequest, Conflict, InvalidToken, RetryAfter, TelegramError

from desk import worker
from desk.leases import stop
from retrieval.database import DatabaseError

# A restart overlaps the old process's last poll. With the worker's pauses, this many tries take a minute.
MAX_CONFLICTS = 7
WRONG_TOKEN = "Telegram rejected VISAO_TELEGRAM_TOKEN. Copy the token again from @BotFather."
CONFLICT = "Another program is polling with this bot's token, or the bot has a webhook."

T = TypeVar("T")
logger = logging.getLogger(__name__)


def seconds_asked(flood: RetryAfter) -> float:
    asked = flood.retry_after
    return asked.total_seconds() if isinstance(asked, timedelta) else asked


async def persistently(call: Callable[[], Awaitable[T]]) -> T:
    """Repeat a call for as long as its failure may pass."""
    pause = worker.FIRST_PAUSE_SECONDS
    conflicts = 0
    while True:
        try:
            return await call()
        except (BadRequest, InvalidToken):
            raise
        except Conflict:
            conflicts += 1
            if conflicts == MAX_CONFLICTS:
                raise
            logger.warning("%s Trying again in %.0f s.", CONFLICT, pause)
        except RetryAfter as flood:
            pause = seconds_asked(flood)
        except TelegramError as error:
            logger.warning("A call to Telegram failed (%s). Trying again in %.0f s.", error, pause)
        except DatabaseError as error:
            logger.warning("%s", error)
        await asyncio.sleep(pause)
        pause = min(2 * pause, worker.LONGEST_PAUSE_SECONDS)


class Errands:
    """Calls, such as "typing", that hold nothing up, and whose failure costs no answer."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[object]] = set()

    def start(self, call: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(call)
        self._running.add(task)
        task.add_done_callback(self._ended)

    async def stop(self) -> None:
        await stop(*self._running)

    def _ended(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, TelegramError):
            logger.warning("A call to Telegram failed.", exc_info=error)
