"""What a running server does for the desk by itself."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import NoReturn

from aiohttp import web

from bot.background import keep_running
from bot.notices import notify_staff
from bot.services import Services
from retrieval.database import DatabaseError

OVERDUE_CHECK_SECONDS = 5.0
RETENTION_CHECK_SECONDS = 60.0

logger = logging.getLogger(__name__)


def attach(app: web.Application, services: Services) -> None:
    desk = services.desk
    keep_running(
        app,
        partial(notify_staff, desk, services.staffing),
        partial(_every, OVERDUE_CHECK_SECONDS, desk.handoffs.release_overdue),
        partial(_every, RETENTION_CHECK_SECONDS, partial(desk.tidy, services.settings.retention_days)),
    )


async def _every(seconds: float, chore: Callable[[], None]) -> NoReturn:
    while True:
        try:
            await asyncio.to_thread(chore)
        except DatabaseError as error:
            logger.warning("%s", error)
        except Exception:
            logger.exception("The desk's upkeep failed.")
        await asyncio.sleep(seconds)
