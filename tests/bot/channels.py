"""A gateway with one channel attached, for the length of a block."""

from contextlib import asynccontextmanager

from aiohttp.test_utils import TestClient, TestServer

from bot import relay
from bot.telegram import pace
from bot.web.gateway import create_gateway
from desk import worker


def hurry(monkeypatch):
    """Shorten every pause, for tests that are not about them."""
    monkeypatch.setattr(worker, "FIRST_PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(worker, "GRACE_SECONDS", 0.05)
    monkeypatch.setattr(relay, "RETRY_SECONDS", (0.02, 0.02))
    monkeypatch.setattr(relay, "DRAIN_SECONDS", 0.05)
    monkeypatch.setattr(pace, "CHAT_LIMIT", (1, 0.0))


@asynccontextmanager
async def gateway(services, attach):
    app = create_gateway(services)
    attach(app, services)
    async with TestClient(TestServer(app)) as client:
        yield client


def is_idle(services):
    return not services.desk.inbox.size() and not services.desk.outbox.size()


def stored_bytes(services):
    return b"".join(path.read_bytes() for path in services.home.path.rglob("*") if path.is_file())
