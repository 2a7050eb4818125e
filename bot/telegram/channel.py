"""Starts and stops the bot. Every gateway answers from the inbox; one at a time polls and sends."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

from aiohttp import web
from telegram import Bot
from telegram.constants import BotCommandLimit, ChatAction
from telegram.error import BadRequest, InvalidToken, NetworkError, RetryAfter, TelegramError
from telegram.request import HTTPXRequest

from actions.messages import Message
from bot.console import hide_from_logs
from bot.relay import Relay, in_background
from bot.services import Services
from bot.telegram.api import WRONG_TOKEN, Errands, persistently
from bot.telegram.incoming import ID_COMMAND, MENU, Route
from bot.telegram.intake import SHUT_OUT, Intake
from bot.telegram.pace import Pace
from bot.telegram.receiving import WEBHOOK_PATH, Webhook, poll
from bot.telegram.sender import SENDING_LANES, Sender
from bot.telegram.settings import TelegramSettings
from desk.queues import Item
from desk.worker import work
from language.replies import REPLIES, known_language
from models.errors import VisaoError

# Giving up on a call that Telegram has in fact taken repeats a reply, so the wait is long.
READ_SECONDS = 30.0
FIRST_CONTACT_SECONDS = 5.0
# Telegram shows "typing" for five seconds.
TYPING_SECONDS = 4.0

logger = logging.getLogger(__name__)


def attach(app: web.Application, services: Services) -> None:
    settings = TelegramSettings.load()
    if not settings.telegram_token:
        if services.staffing.telegram_staff_chat is not None:
            raise VisaoError("VISAO_TELEGRAM_STAFF_CHAT needs VISAO_TELEGRAM_TOKEN: the bot posts the notices there.")
        return
    # These would log each URL, which holds the token, and whole updates.
    logging.getLogger("httpx").setLevel(logging.WARNING)
    logging.getLogger("telegram").setLevel(logging.CRITICAL + 1)
    channel = _Channel(settings.telegram_token.get_secret_value(), settings, services)
    if channel.webhook:
        app.router.add_post(WEBHOOK_PATH, channel.webhook.receive)
    app.cleanup_ctx.append(channel.running)


class _Channel:
    def __init__(self, token: str, settings: TelegramSettings, services: Services) -> None:
        request, root = HTTPXRequest(read_timeout=READ_SECONDS), str(settings.telegram_api_url).rstrip("/")
        self._bot = Bot(token, base_url=f"{root}/bot", request=request, get_updates_request=request)
        self._services = services
        self._desk = services.desk
        self._relay = Relay(services)
        self._errands = Errands()
        self._intake = Intake(self._bot, services, self._relay, self._errands)
        self._sender = Sender(self._bot, services, Pace(settings.telegram_senders))
        self.webhook = None
        if settings.telegram_webhook_url:
            given = settings.telegram_webhook_secret
            secret = given.get_secret_value() if given else services.desk.secret("telegram webhook")
            hide_from_logs(secret)
            self.webhook = Webhook(str(settings.telegram_webhook_url), secret, self._intake)

    async def running(self, _app: web.Application) -> AsyncIterator[None]:
        async with self._bot.request:
            await self._check_token()
            async with self._relay.running(
                "telegram", self._answer, self._services.locks.run_alone("telegram", self._lead)
            ):
                yield
            await self._errands.stop()

    async def _check_token(self) -> None:
        try:
            await self._bot.get_me(read_timeout=FIRST_CONTACT_SECONDS)
        except InvalidToken:
            raise VisaoError(WRONG_TOKEN) from None
        except (NetworkError, RetryAfter):  # an outage at Telegram must not keep the web chat down
            logger.warning("Telegram cannot be reached. Check the network and VISAO_TELEGRAM_API_URL.")
        except (TelegramError, KeyError, TypeError):
            raise VisaoError("VISAO_TELEGRAM_API_URL does not answer as a Bot API server. Check the URL.") from None

    async def _lead(self) -> None:
        """Telegram allows one poller, and its rate limits are the bot's, so one sender keeps count of them."""
        async with in_background(self._receive()):
            await work(self._desk.outbox, "telegram", self._sender.send, SENDING_LANES)

    async def _receive(self) -> None:
        bot, desk = self._bot, self._desk
        try:
            logger.info("Answering on Telegram as %s.", (await persistently(bot.get_me)).name)
            self._errands.start(self._publish_menu())
            await (self.webhook.register(bot, desk) if self.webhook else poll(bot, self._intake, desk))
        except InvalidToken:
            logger.error("%s Then restart; stored messages are kept.", WRONG_TOKEN)

    async def _publish_menu(self) -> None:
        for language in REPLIES:
            replies = self._services.wording.replies(language)
            menu = [(name, getattr(replies, f"menu_{name}")[: BotCommandLimit.MAX_DESCRIPTION]) for name in MENU]
            code = None if language == known_language(None) else language  # one menu serves all other languages
            try:
                await persistently(partial(self._bot.set_my_commands, menu, language_code=code))
            except BadRequest as error:
                logger.warning("Telegram refused the command menu: %s", error)

    async def _answer(self, item: Item) -> None:
        if item.payload == SHUT_OUT:
            await self._desk.outbox.drop("telegram", item.who.lane)
            return
        route = Route.model_validate(item.payload["route"])
        if item.payload["text"] == ID_COMMAND:
            await self._relay.post(item, "id", [Message(text=f"VISAO_TELEGRAM_STAFF_CHAT={route.chat}")])
            return
        answered = asyncio.Event()
        if item.payload["text"] and not item.attempts:
            self._errands.start(self._show_typing(item, route, answered))
        try:
            await self._relay.answer(item)
        finally:
            answered.set()

    async def _show_typing(self, item: Item, route: Route, until: asyncio.Event) -> None:
        if await self._services.assistant.status(item.who) != "staff":
            while not until.is_set():
                await self._bot.send_chat_action(route.chat, ChatAction.TYPING, route.topic)
                with suppress(TimeoutError):
                    await asyncio.wait_for(until.wait(), TYPING_SECONDS)
