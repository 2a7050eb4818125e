"""Updates become inbox items. Nothing else of an update is kept: a quoted message, for one, is not masked."""

from __future__ import annotations

import asyncio
import logging
import re
from collections.abc import Sequence
from typing import Any

from telegram import Bot, CallbackQuery, ChatMember, Message, Update, User
from telegram.constants import CallbackQueryLimit, UpdateType

from bot.relay import Relay
from bot.services import Services
from bot.telegram.api import Errands
from bot.telegram.incoming import ID_COMMAND, Route, said_to, sender_of, who_is
from desk.buttons import PAYLOAD
from desk.queues import Item
from language.replies import known_language
from retrieval.database import DatabaseError

# Edits are left out: answering one would repeat an answer.
UPDATE_TYPES = (UpdateType.MESSAGE, UpdateType.CALLBACK_QUERY, UpdateType.MY_CHAT_MEMBER)
# The payload of the item which says that the bot was blocked or removed.
SHUT_OUT = {"shut_out": True}
_BUTTON = re.compile(rf"(?P<asker>-?[0-9]{{1,19}}) (?P<payload>{PAYLOAD.pattern})")

logger = logging.getLogger(__name__)


class Intake:
    def __init__(self, bot: Bot, services: Services, relay: Relay, errands: Errands) -> None:
        self._bot = bot
        self._services = services
        self._errands = errands
        self._relay = relay
        self._me: User | None = None

    async def store(self, updates: Sequence[dict[str, Any]]) -> None:
        """Once this returns, the updates may be acknowledged."""
        me = self._me = self._me or await self._bot.get_me()
        items = []
        for raw in updates:
            try:
                if item := await self._item(me, Update.de_json(raw, self._bot)):
                    items.append(item)
            except DatabaseError:
                raise
            except Exception:  # left unacknowledged, it would block every update after it
                logger.exception("An update from Telegram could not be read, and is skipped.")
        await self._services.desk.inbox.put(items)

    async def _item(self, me: User, update: Update) -> Item | None:
        key = f"{me.id} {update.update_id}"
        if update.message:
            return await self._written(me, update.message, key)
        if update.callback_query:
            return await self._pressed(update.callback_query, key)
        change = update.my_chat_member
        if change and change.new_chat_member.status in (ChatMember.BANNED, ChatMember.LEFT):
            # An item, so that it takes effect in its place and only once, though it may be delivered again.
            return Item(who_is(change.from_user.id, await self._first_id(change.chat.id), None), key, SHUT_OUT)
        return None

    async def _written(self, me: User, message: Message, key: str) -> Item | None:
        if message.migrate_to_chat_id or message.migrate_from_chat_id:
            old, new = message.migrate_from_chat_id or message.chat_id, message.migrate_to_chat_id or message.chat_id
            await remember_move(self._services, old, new)
        text, sender = said_to(me, message), sender_of(message)
        if text is None or sender is None:
            return None
        language = known_language(message.from_user.language_code if message.from_user else None)
        return await self._admit(sender, key, text, language, Route.back_to(message))

    async def _pressed(self, query: CallbackQuery, key: str) -> Item | None:
        language = known_language(query.from_user.language_code)
        replies = self._services.wording.replies(language)
        button = _BUTTON.fullmatch(query.data or "")
        if not button or not query.message:
            self._stop_spinner(query, replies.button_expired)
            return None
        asker, route = int(button["asker"]), Route.back_to(query.message)
        # An anonymous admin presses under their own name, so their buttons are open to the group.
        if asker != query.from_user.id and not (asker < 0 and route.chat < 0):
            self._stop_spinner(query, replies.not_your_button)
            return None
        self._stop_spinner(query)
        return await self._admit(asker, key, button["payload"], language, route)

    async def _admit(self, sender: int, key: str, text: str, language: str, route: Route) -> Item | None:
        chat = await self._first_id(route.chat)
        if self._services.staffing.telegram_staff_chat in (chat, route.chat) and text != ID_COMMAND:
            return None
        return await self._relay.admit(who_is(sender, chat, route.topic), key, text, language, route)

    def _stop_spinner(self, query: CallbackQuery, notice: str = "") -> None:
        self._errands.start(query.answer(notice[: CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH] or None))

    async def _first_id(self, chat: int) -> int:
        """A group that has become a supergroup goes on under its first id, and so keeps its conversations."""
        if chat > 0:
            return chat
        return int(await asyncio.to_thread(self._services.desk.recall, _first_id_of(chat)) or chat)


async def remember_move(services: Services, group: int, supergroup: int) -> None:
    await asyncio.to_thread(services.desk.remember, _first_id_of(supergroup), str(group))


def _first_id_of(supergroup: int) -> str:
    return f"telegram first id of {supergroup}"
