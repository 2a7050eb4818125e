"""Chatwoot's webhook. It waits five seconds at most, so a message is only stored here, and answered afterwards."""

from __future__ import annotations

import logging
from collections.abc import AsyncIterator

import aiohttp
from aiohttp import web
from pydantic import ValidationError
from yarl import URL

from actions.messages import Message
from bot.chatwoot.events import Event, MessageEvent, is_signed
from bot.chatwoot.sender import Handover, Letter, Route, Sender, leave_to_staff
from bot.chatwoot.settings import ChatwootSettings
from bot.relay import Relay, matches
from bot.services import Services
from desk.queues import Item
from desk.worker import work
from language.replies import known_language
from retrieval.database import DatabaseError

WEBHOOK_PATH = "/webhooks/chatwoot"
SENDING_LANES = 16
CALL_SECONDS = 30
# Chatwoot's other inboxes draw no buttons, or report a press by its title alone.
_WITH_BUTTONS = "Channel::WebWidget"

logger = logging.getLogger(__name__)


def attach(app: web.Application, services: Services) -> None:
    settings = ChatwootSettings.load()
    if not settings.chatwoot_token:
        return
    relay = Relay(services)
    channel = _Channel(settings, services, relay)
    # nginx drops the header under its documented name, api_access_token.
    headers = {"Api-Access-Token": settings.chatwoot_token.get_secret_value()}

    async def running(_app: web.Application) -> AsyncIterator[None]:
        desk = services.desk
        async with aiohttp.ClientSession(headers=headers, timeout=aiohttp.ClientTimeout(CALL_SECONDS)) as session:
            sender = Sender(session, URL(str(settings.chatwoot_url)), desk)
            sending = work(desk.outbox, "chatwoot", sender.send, SENDING_LANES)
            async with relay.running("chatwoot", channel.answer, sending):
                logger.info("Answering Chatwoot's webhooks at %s.", WEBHOOK_PATH)
                yield

    app.router.add_post(WEBHOOK_PATH, channel.receive)
    app.cleanup_ctx.append(running)


class _Channel:
    def __init__(self, settings: ChatwootSettings, services: Services, relay: Relay) -> None:
        self._settings = settings
        self._services = services
        self._relay = relay

    async def receive(self, request: web.Request) -> web.Response:
        body = await request.read()
        self._check_origin(request, body)
        try:
            if Event.model_validate_json(body).event in ("message_created", "message_updated"):
                await self._store(MessageEvent.model_validate_json(body))
        except ValidationError:
            raise web.HTTPBadRequest(text="Send a Chatwoot event as JSON.") from None
        except DatabaseError as error:
            logger.warning("%s", error)
            # Chatwoot tries again after 500, though not after 503, and then opens the conversation for staff.
            raise web.HTTPInternalServerError(text="The message cannot be stored now.") from None
        return web.Response()

    def _check_origin(self, request: web.Request, body: bytes) -> None:
        secret, in_url = self._settings.chatwoot_secret, self._settings.chatwoot_url_secret
        if secret and not is_signed(request.headers, body, secret.get_secret_value()):
            raise web.HTTPUnauthorized(
                text="The signature is wrong or old. Check VISAO_CHATWOOT_SECRET and the clocks."
            )
        if in_url and not matches(request.query.get("secret", ""), in_url.get_secret_value()):
            raise web.HTTPUnauthorized(text="End the webhook's URL with ?secret= and VISAO_CHATWOOT_URL_SECRET.")

    async def _store(self, event: MessageEvent) -> None:
        if (text := event.said) is not None:
            key = f"{event.account.id} {event.event} {event.id}"
            route = Route(has_buttons=event.conversation.channel == _WITH_BUTTONS)
            item = await self._relay.admit(event.who, key, text, known_language(event.browser_language), route)
            await self._services.desk.inbox.put([item])
        elif event.event == "message_created" and event.conversation.status == "open":
            await leave_to_staff(self._services.desk, event.who)

    async def answer(self, item: Item) -> None:
        line = await self._relay.answer(item)
        if line and line.wants:
            replies = self._services.wording.replies(line.language)
            note = Message(text=replies.urgent_note if line.wants == "urgent" else replies.hand_off_note)
            steps = (Letter(message=note, private=True), Handover(wants=line.wants))
            await self._relay.enqueue(item, "hand-off", (step.model_dump(mode="json") for step in steps))
