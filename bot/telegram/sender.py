"""Sends the outbox's items, and decides what each of Telegram's refusals means for them."""

from __future__ import annotations

import asyncio
import logging
from typing import NoReturn

from telegram import Bot, LinkPreviewOptions, ReplyParameters
from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken, RetryAfter, TelegramError

from actions.messages import Frozen, Message
from bot.services import Services
from bot.telegram.api import WRONG_TOKEN, seconds_asked
from bot.telegram.incoming import Route
from bot.telegram.intake import remember_move
from bot.telegram.outgoing import entities_of, keyboard_of, split
from bot.telegram.pace import Pace
from desk.queues import Item
from desk.worker import Retry

# Far more than are ever being served, so that chats whose calls hang leave room for the others.
SENDING_LANES = 64
# A longer wait for a chat's rate limit is left to the outbox, which frees the lane's place.
_LONGEST_NAP_SECONDS = 1.0

logger = logging.getLogger(__name__)


class Letter(Frozen):
    message: Message
    route: Route | None = None  # staff's replies and notices have none


class Sender:
    def __init__(self, bot: Bot, services: Services, pace: Pace) -> None:
        self._bot = bot
        self._services = services
        self._outbox = services.desk.outbox
        self._pace = pace

    async def send(self, item: Item) -> None:
        letter = Letter.model_validate(item.payload)
        route = letter.route or Route.of(item.who)
        try:
            await self._send_next_part(item, letter, route)
        except ChatMigrated as moved:
            await remember_move(self._services, route.chat, moved.new_chat_id)
            # A supergroup numbers its messages afresh, so there is none to reply to.
            await self._try_again(item, letter.but(route=Route(chat=moved.new_chat_id)))
        except RetryAfter as flood:
            raise Retry(seconds_asked(flood)) from None
        except Forbidden as error:  # the bot is blocked, or was removed
            self._report(item, error)
            await self._outbox.drop("telegram", item.who.lane)
        except BadRequest as error:  # no repeat can mend it, but a link that Telegram dislikes can be spelt out
            if letter.message.marks:
                plain = letter.message.but(text=letter.message.with_addresses(), marks=())
                await self._try_again(item, letter.but(message=plain))
            self._report(item, error)
        except InvalidToken:
            logger.error("%s Replies are kept until then.", WRONG_TOKEN)
            raise Retry from None
        except TelegramError as error:
            logger.warning("A reply did not reach Telegram (%s), and will be sent again.", error)
            raise Retry from None

    async def _send_next_part(self, item: Item, letter: Letter, route: Route) -> None:
        part, rest = split(letter.message)
        if (wait := self._pace.seconds_to_wait(route.chat)) > _LONGEST_NAP_SECONDS:
            raise Retry(wait)
        await asyncio.sleep(wait)
        async with self._pace.turn(route.chat) as answered:
            try:
                await self._bot.send_message(
                    route.chat,
                    part.text,
                    entities=entities_of(part),
                    message_thread_id=route.topic,
                    reply_parameters=_quoting(route),
                    reply_markup=keyboard_of(part.buttons, item.who.customer),
                    link_preview_options=LinkPreviewOptions(is_disabled=True),
                )
            finally:
                answered()
            if rest:
                await self._try_again(item, letter.but(message=rest))
            await self._outbox.finish(item)

    async def _try_again(self, item: Item, letter: Letter) -> NoReturn:
        await self._outbox.save(item, letter.model_dump(mode="json"))
        raise Retry(0)

    def _report(self, item: Item, error: TelegramError) -> None:
        if item.who.lane == str(self._services.staffing.telegram_staff_chat):
            logger.error(
                "Staff were not notified (%s). Add the bot to their chat, send /id there, and set "
                "VISAO_TELEGRAM_STAFF_CHAT to its answer.",
                error,
            )
        elif not isinstance(error, Forbidden):
            logger.warning("Telegram refused a reply: %s", error)


def _quoting(route: Route) -> ReplyParameters | None:
    return ReplyParameters(route.reply_to, allow_sending_without_reply=True) if route.reply_to else None
