"""Work that goes on for as long as an application serves."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Any

from aiohttp import web

from desk.leases import stop


def keep_running(app: web.Application, *jobs: Callable[[], Coroutine[Any, Any, object]]) -> None:
    async def running(_app: web.Application) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(job()) for job in jobs]
        yield
        await stop(*tasks)

    app.cleanup_ctx.append(running)
