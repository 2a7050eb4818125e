"""One real `visao serve --demo`, with stand-ins for Telegram and Chatwoot. Run as a module, it times replies."""

import asyncio
import statistics
import tempfile
import time
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from pathlib import Path

import aiohttp
from aiohttp.test_utils import TestServer

from bot.web.labels import LABELS
from tests.bot import fake_bot_api, fake_chatwoot
from tests.e2e.processes import serving

STAFF = -5
QUESTIONS = {language: labels.demo_question for language, labels in LABELS.items()}


@asynccontextmanager
async def serving_channels(folder):
    telegram, chatwoot = fake_bot_api.FakeBotApi(), fake_chatwoot.FakeChatwoot()
    async with AsyncExitStack() as stack:
        urls = [str((await stack.enter_async_context(TestServer(s.app))).make_url("/")) for s in (telegram, chatwoot)]
        settings = {
            "telegram_api_url": urls[0],
            "telegram_token": fake_bot_api.TOKEN,
            "telegram_staff_chat": str(STAFF),
            "chatwoot_url": urls[1],
            "chatwoot_token": fake_chatwoot.TOKEN,
            "chatwoot_secret": fake_chatwoot.SECRET,
        }
        process = ExitStack()  # in a thread, since the stand-ins must answer while it starts and stops
        stack.push_async_callback(asyncio.to_thread, process.close)
        server = await asyncio.to_thread(process.enter_context, serving(folder, "--demo", **settings))
        chatwoot.client = await stack.enter_async_context(aiohttp.ClientSession(server.url))
        yield server, telegram, chatwoot


async def time_round_trips(folder, rounds=10):
    """Each question is asked in a new chat on Telegram, and in a new conversation of the web chat."""
    times = {"Telegram": [], "web chat": []}
    async with serving_channels(folder) as (_, telegram, chatwoot):
        for number, question in enumerate([*QUESTIONS.values()] * (rounds + 1), start=1):
            began = time.monotonic()
            telegram.push(question, chat=number)
            times["Telegram"].append((await telegram.replies(number))[-1]["at"] - began)
            began = time.monotonic()
            await (await chatwoot.client.post("/api/v1/chat", json={"text": question}, raise_for_status=True)).read()
            times["web chat"].append(time.monotonic() - began)
    for channel, seconds in times.items():
        warm = seconds[len(QUESTIONS) :]
        print(f"{channel}: median {statistics.median(warm):.3f} s, slowest {max(warm):.3f} s, of {len(warm)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(time_round_trips(Path(scratch)))
