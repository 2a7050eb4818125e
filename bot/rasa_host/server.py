"""One run of Rasa's server, on a loopback port of its own."""

from __future__ import annotations

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import aiohttp

from bot.rasa_host.project import Project

LOOPBACK = "127.0.0.1"
# Rasa starts in 15 s on two idle cores; a busy machine with a cold disk takes many times that.
START_TIMEOUT_SECONDS = 600
# It replies to a probe between any two turns, so this much silence means that it hangs.
SILENCE_SECONDS = 30
_START_PROBE_SECONDS = 0.2
WATCH_PROBE_SECONDS = 2

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Server:
    url: str
    process: asyncio.subprocess.Process

    async def failure(self) -> str:
        """Wait until Rasa stops or hangs, and say which."""
        while await self.replies_within(SILENCE_SECONDS, WATCH_PROBE_SECONDS):
            with suppress(TimeoutError):
                await asyncio.wait_for(self.process.wait(), WATCH_PROBE_SECONDS)
        status = self.process.returncode
        return "no longer replies" if status is None else f"stopped with status {status}"

    async def replies_within(self, seconds: float, pause: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds), aiohttp.ClientSession(raise_for_status=True) as session:
                while self.process.returncode is None:
                    with suppress(aiohttp.ClientError):
                        async with session.get(self.url):
                            return True
                    await asyncio.sleep(pause)
        return False


@asynccontextmanager
async def running_rasa(project: Project, action_url: str, logs: Path) -> AsyncIterator[Server]:
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    command = project.rasa(
        *("run", "--model", project.model, "--interface", LOOPBACK, "--port", str(port)),
        *("--endpoints", "bot/in_rasa/endpoints.yml", "--credentials", "bot/in_rasa/credentials.yml"),
        log=logs / "rasa.log",
        ACTION_URL=action_url,
    )
    logger.info("Starting Rasa.")
    async with command.running() as process:
        server = Server(f"http://{LOOPBACK}:{port}", process)
        # Rasa loads its model before it takes a request.
        if not await server.replies_within(START_TIMEOUT_SECONDS, _START_PROBE_SECONDS):
            raise command.error(f"Rasa did not start. Delete {project.model.parent} and start again.")
        yield server
