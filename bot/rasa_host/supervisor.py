"""Keeping Rasa running."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import NoReturn

from bot.rasa_host.server import Server
from models.errors import VisaoError

# A start costs seconds of CPU, so starts that keep failing are tried ever more seldom.
FIRST_PAUSE_SECONDS = 1.0
MAX_PAUSE_SECONDS = 60.0

logger = logging.getLogger(__name__)


class Supervisor:
    def __init__(self, start: Callable[[], AbstractAsyncContextManager[Server]]) -> None:
        self._start = start
        self._server: Server | None = None
        self._up = asyncio.Event()

    @property
    def ready(self) -> bool:
        return self._server is not None and self._server.process.returncode is None

    async def server(self) -> Server:
        """The running server, once there is one."""
        while self._server is None:
            await self._up.wait()
        return self._server

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Only the first start may fail: then something needs mending, and the operator is there to read what."""
        keeping, started = asyncio.create_task(self._keep_running()), asyncio.create_task(self.server())
        try:
            await asyncio.wait([keeping, started], return_when=asyncio.FIRST_COMPLETED)
            if keeping.done():
                keeping.result()
            yield
        finally:
            started.cancel()
            keeping.cancel()
            await asyncio.wait([keeping])

    async def _keep_running(self) -> NoReturn:
        await self._run_once()
        pause = FIRST_PAUSE_SECONDS
        while True:
            try:
                await self._run_once()
                pause = FIRST_PAUSE_SECONDS
            except (VisaoError, OSError) as error:
                logger.error("%s\nTrying again in %d s.", error, pause)
                await asyncio.sleep(pause)
                pause = min(2 * pause, MAX_PAUSE_SECONDS)

    async def _run_once(self) -> None:
        async with self._start() as server:
            self._server = server
            self._up.set()
            try:
                logger.error("Rasa %s, and is being restarted.", await server.failure())
            finally:
                self._server = None
                self._up.clear()
