"""The real python-telegram-bot, Assistant and database, against a stand-in Bot API server."""

import pytest

from bot.telegram.channel import attach
from tests.bot.channels import gateway, hurry
from tests.bot.fake_bot_api import TOKEN, FakeBotApi


@pytest.fixture
async def api(aiohttp_server, monkeypatch, tmp_path):
    api = FakeBotApi()
    monkeypatch.chdir(tmp_path)  # away from a developer's .env
    monkeypatch.setenv("VISAO_TELEGRAM_API_URL", str((await aiohttp_server(api.app)).make_url("/")))
    monkeypatch.setenv("VISAO_TELEGRAM_TOKEN", TOKEN)
    return api


@pytest.fixture
def bot(api, services, monkeypatch):
    hurry(monkeypatch)
    return lambda services=services: gateway(services, attach)
