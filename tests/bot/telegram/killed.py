"""The real channel, Assistant and database in a process of their own, to be killed. Only the dialogue is scripted."""

import asyncio
import os

from bot.console import configure_logging
from bot.telegram.channel import attach
from desk import leases, worker
from tests.bot.channels import gateway
from tests.bot.fake_bot_api import TOKEN
from tests.bot.scripted import Script, scripted_services


def serve(home, api_url):
    os.environ.update(VISAO_TELEGRAM_TOKEN=TOKEN, VISAO_TELEGRAM_API_URL=api_url)
    configure_logging()
    leases.LEASE_SECONDS = 0.6
    worker.FIRST_PAUSE_SECONDS = 0.1

    async def forever():
        async with gateway(scripted_services(home, Script()), attach):
            await asyncio.Event().wait()

    asyncio.run(forever())
