"""Telegram and Chatwoot through one real `visao serve`: real Rasa, real models, and stand-ins for the two services."""

import asyncio
import statistics
import time
from contextlib import ExitStack

import aiohttp

from bot.bundle import DEMO_DOCUMENTS
from tests.bot import fake_bot_api, fake_chatwoot
from tests.bot.fake_bot_api import buttons_of, stressed
from tests.bot.waiting import until
from tests.e2e.processes import serving

STAFF = -5
