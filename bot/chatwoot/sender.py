"""Makes the outbox's calls to Chatwoot: replies, notes to staff, and handing a conversation over."""

from __future__ import annotations

import logging
from contextlib import suppress
from http import HTTPStatus
from typing import Any, Literal

import aiohttp
from yarl import URL

from actions.messages import Frozen, Message
from bot.chatwoot.markdown import markdown_of
from desk.conversations import Who
from desk.desk import Desk
from desk.queues import Item
from desk.worker import Retry

# Chatwoot has understood the call, and will never take it: the conversation is deleted, for one.
_FINAL = (HTTPStatus.BAD_REQUEST, HTTPStatus.UNPROCESSABLE_ENTITY)

logger = logging.getLogger(__name__)


class Route(Frozen):
    has_buttons: bool = False


class Letter(Frozen):
    message: Message
    route: Route = Route()
    private: bool = False


class Handover(Frozen):
    wants: Literal["person", "urgent"]


class Sender:
    def __init__(self, session: aiohttp.ClientSession, root: URL, desk: Desk) -> None:
        self._session = session
        self._root = root
        self._desk = desk

    async def send(self, item: Item) -> None:
        if "message" in item.payload:
            await self._call(item.who, "messages", _body_of(Letter.model_validate(item.payload)))
            return
        if Handover.model_validate(item.payload).wants == "urgent":
            with suppress(Retry):  # older servers keep this call from bots, and the hand-off must not wait for it
                await self._call(item.who, "toggle_priority", {"priority": "urgent"})
        await self._call(item.who, "toggle_status", {"status": "open"})
        await leave_to_staff(self._desk, item.who)

    async def _call(self, who: Who, action: str, body: dict[str, Any]) -> None:
        account, conversation = who.conversation.split("/")
        url = self._root.joinpath("api/v1/accounts", account, "conversations", conversation, action)
        try:
            # A redirect would take the token elsewhere.
            async with self._session.post(url, json=body, allow_redirects=False) as response:
                await response.read()
        except (aiohttp.ClientError, TimeoutError) as error:
            logger.warning("Chatwoot cannot be reached (%r). Check VISAO_CHATWOOT_URL. Replies are kept.", error)
            raise Retry from None
        status = response.status
        # A 404 that is not JSON comes from a wrong address, and not from a deleted conversation.
        if status in _FINAL or (status == HTTPStatus.NOT_FOUND and response.content_type == "application/json"):
            logger.warning("Chatwoot refused a call to %s with status %d.", action, status)
        elif status >= HTTPStatus.MULTIPLE_CHOICES:
            is_passing = status >= HTTPStatus.INTERNAL_SERVER_ERROR or status == HTTPStatus.TOO_MANY_REQUESTS
            advice = "" if is_passing else " Check VISAO_CHATWOOT_URL and VISAO_CHATWOOT_TOKEN."
            logger.warning("Chatwoot answered %s with status %d.%s Replies are kept.", action, status, advice)
            raise Retry


async def leave_to_staff(desk: Desk, who: Who) -> None:
    """Staff see the customer's waiting messages in Chatwoot, and the bot must not talk over them."""
    await desk.inbox.drop(who.channel, who.lane)
    await desk.outbox.drop(who.channel, who.lane)


def _body_of(letter: Letter) -> dict[str, Any]:
    body: dict[str, Any] = {
        "content": markdown_of(letter.message),
        "message_type": "outgoing",
        "private": letter.private,
    }
    if letter.message.buttons and letter.route.has_buttons:
        items = [{"title": button.title, "value": button.payload} for button in letter.message.buttons]
        body |= {"content_type": "input_select", "content_attributes": {"items": items}}
    return body
