"""The two ways in which updates arrive. Either way, Telegram hears that one has arrived only once it is stored.

python-telegram-bot's own Updater acknowledges an update while it is only in memory, so it is not used.
"""

from __future__ import annotations

import asyncio
import json
import logging
import warnings
from functools import partial
from typing import Any

from aiohttp import web
from telegram import Bot
from telegram.error import BadRequest, Conflict, TelegramError

from bot.relay import matches
from bot.telegram.api import CONFLICT, persistently
from bot.telegram.intake import UPDATE_TYPES, Intake
from desk.desk import Desk
from retrieval.database import DatabaseError

POLL_SECONDS = 25
WEBHOOK_PATH = "/webhooks/telegram"
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_OUR_WEBHOOK = "telegram webhook"

logger = logging.getLogger(__name__)


async def poll(bot: Bot, intake: Intake, desk: Desk) -> None:
    await persistently(partial(_remove_our_webhook, bot, desk))
    # Bot.get_updates fails the whole batch for one update that it cannot read, and logs customers' texts as it does.
    warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'")
    offset = None
    try:
        while True:
            asking = {"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": UPDATE_TYPES}
            fetch = partial(bot.do_api_request, "getUpdates", asking, read_timeout=2 * POLL_SECONDS)
            updates: list[dict[str, Any]] = await persistently(fetch)
            await persistently(partial(intake.store, updates))
            # An offset is sent only to acknowledge: after an idle week the numbering may restart below it.
            offset = updates[-1]["update_id"] + 1 if updates else None
    except Conflict:
        logger.error("%s Stop it or call deleteWebhook, then restart. Polling has stopped.", CONFLICT)


async def _remove_our_webhook(bot: Bot, desk: Desk) -> None:
    """Another installation's webhook stays, and shows as a conflict."""
    if ours := await asyncio.to_thread(desk.recall, _OUR_WEBHOOK):
        if (await bot.get_webhook_info()).url == ours:
            await bot.delete_webhook()
        await asyncio.to_thread(desk.remember, _OUR_WEBHOOK, "")


class Webhook:
    def __init__(self, address: str, secret: str, intake: Intake) -> None:
        self._url = address.rstrip("/").removesuffix(WEBHOOK_PATH) + WEBHOOK_PATH
        self._secret = secret
        self._intake = intake

    async def register(self, bot: Bot, desk: Desk) -> None:
        await persistently(partial(asyncio.to_thread, desk.remember, _OUR_WEBHOOK, self._url))
        try:
            await persistently(
                partial(bot.set_webhook, self._url, allowed_updates=UPDATE_TYPES, secret_token=self._secret)
            )
        except BadRequest as error:
            logger.error("Telegram refused VISAO_TELEGRAM_WEBHOOK_URL (%s). Mend it, or unset it to poll.", error)

    async def receive(self, request: web.Request) -> web.Response:
        """Telegram sends an update again until it gets 200."""
        if not matches(request.headers.get(SECRET_HEADER, ""), self._secret):
            raise web.HTTPForbidden(text=f"{SECRET_HEADER} is missing or wrong.")
        try:
            update = json.loads(await request.read())
        except (ValueError, RecursionError):
            raise web.HTTPBadRequest(text="Send an update as JSON.") from None
        try:
            await self._intake.store([update])
        except (DatabaseError, TelegramError) as error:
            logger.warning("An update is left with Telegram for now. %s", error)
            raise web.HTTPServiceUnavailable(text="Send the update again.", headers={"Retry-After": "5"}) from None
        return web.Response()
