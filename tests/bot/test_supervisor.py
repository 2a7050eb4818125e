"""Supervision, of a small web server in Rasa's place."""

import asyncio
import signal
import socket
import sys
from contextlib import asynccontextmanager

import aiohttp
import pytest

from bot.assistant import Unavailable
from bot.rasa_host import dialogue, server, supervisor
from bot.rasa_host.child import Command
from models.errors import VisaoError


class Starts:
    def __init__(self, folder):
        self.folder = folder
        self.failures = 0
        self.servers = []

    @asynccontextmanager
    async def __call__(self):
        if self.failures:
            self.failures -= 1
            raise VisaoError("Rasa did not start.")
        with socket.create_server((server.LOOPBACK, 0)) as probe:
            port = probe.getsockname()[1]
        arguments = [sys.executable, "-m", "http.server", str(port), "--bind", server.LOOPBACK]
        async with Command(arguments, self.folder, {}, self.folder / "log").running() as process:
            started = server.Server(f"http://{server.LOOPBACK}:{port}", process)
            assert await started.replies_within(60, 0.02)
            self.servers.append(started)
            yield started


@pytest.fixture
def starts(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "SILENCE_SECONDS", 1)
    monkeypatch.setattr(server, "WATCH_PROBE_SECONDS", 0.02)
    monkeypatch.setattr(supervisor, "FIRST_PAUSE_SECONDS", 0.01)
    return Starts(tmp_path)


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP])
async def test_a_dead_or_hanging_server_is_replaced_though_starts_fail(starts, fault):
    kept = supervisor.Supervisor(starts)
    async with kept.running(), asyncio.timeout(60):
        first = await kept.server()
        starts.failures = 2
        first.process.send_signal(fault)
        await first.process.wait()
        assert not kept.ready
        while await kept.server() is first:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        assert kept.ready and not starts.failures
    assert all(each.process.returncode is not None for each in starts.servers)


async def test_a_first_start_that_fails_is_reported(starts):
    starts.failures = 1
    with pytest.raises(VisaoError, match="did not start"):
        async with supervisor.Supervisor(starts).running():
            pass


async def test_a_turn_gives_up_when_no_server_comes(starts, monkeypatch):
    monkeypatch.setattr(dialogue, "TURN_SECONDS", 0.05)
    async with aiohttp.ClientSession() as session:
        with pytest.raises(Unavailable, match="Try again"):
            await dialogue.Dialogue(supervisor.Supervisor(starts), session).say("a", "hello", "en", {})
