"""Rasa's server and the endpoint of its actions, each on a loopback port of its own."""

from __future__ import annotations

import asyncio
import json
import logging
import socket
import tempfile
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import aiohttp
from aiohttp import web
from rasa_sdk.executor import ActionExecutor
from rasa_sdk.interfaces import Action

from bot.listening import listening
from bot.rasa_host.child import Command
from bot.rasa_host.project import MODEL_FILE, Project

LOOPBACK = "127.0.0.1"
# Rasa starts in 15 s on two idle cores; a busy machine with a cold disk takes many times that.
START_TIMEOUT_SECONDS = 600
_PROBE_PAUSE_SECONDS = 0.2

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class RasaServer:
    url: str
    command: Command
    process: asyncio.subprocess.Process

    async def watch(self) -> NoReturn:
        """Wait until Rasa stops, which it never should."""
        status = await self.process.wait()
        raise self.command.error(f"Rasa stopped with status {status}. Start `visao serve` again.")


@asynccontextmanager
async def running_rasa(project: Project, actions: Iterable[Action], logs: Path) -> AsyncIterator[RasaServer]:
    async with AsyncExitStack() as stack:
        action_url = await stack.enter_async_context(_action_endpoint(actions))
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="visao-rasa-")))
        endpoints = {
            "action_endpoint": {"url": action_url},
            "tracker_store": {"type": "bot.in_rasa.tracker_store.TrimmingTrackerStore"},
        }
        (scratch / "endpoints.yml").write_text(json.dumps(endpoints))
        (scratch / "credentials.yml").write_text("rest:\n")
        with socket.create_server((LOOPBACK, 0)) as probe:
            port = probe.getsockname()[1]
        command = project.rasa(
            *("run", "--model", MODEL_FILE, "--interface", LOOPBACK, "--port", str(port)),
            *("--endpoints", scratch / "endpoints.yml", "--credentials", scratch / "credentials.yml"),
            log=logs / "rasa.log",
        )
        logger.info("Starting Rasa.")
        server = RasaServer(f"http://{LOOPBACK}:{port}", command, await stack.enter_async_context(command.running()))
        await _wait_until_listening(server)
        yield server


async def _wait_until_listening(server: RasaServer) -> None:
    """Rasa loads its model before it takes a request."""
    with suppress(TimeoutError):
        async with asyncio.timeout(START_TIMEOUT_SECONDS), aiohttp.ClientSession(raise_for_status=True) as session:
            while server.process.returncode is None:
                with suppress(aiohttp.ClientError):
                    async with session.get(server.url):
                        return
                await asyncio.sleep(_PROBE_PAUSE_SECONDS)
    raise server.command.error(f"Rasa did not start. Delete {server.command.folder} and start again.")


@asynccontextmanager
async def _action_endpoint(actions: Iterable[Action]) -> AsyncIterator[str]:
    executor = ActionExecutor()
    for action in actions:
        executor.register_action(action)

    async def run_action(request: web.Request) -> web.Response:
        result = await executor.run(await request.json())
        if result is None:
            raise web.HTTPBadRequest
        return web.json_response(result.model_dump())

    app = web.Application()
    app.router.add_post("/webhook", run_action)
    async with listening(app, LOOPBACK, 0) as url:
        yield str(url / "webhook")
