"""Polls Telegram and sends the replies.

python-telegram-bot's own Updater acknowledges an update while it is only in memory, so the loop is ours.
"""

from __future__ import annotations

import asyncio
import json
import logging
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from telegram import ChatMember, LinkPreviewOptions, Message, ReplyParameters, Update, User
from telegram.constants import ChatType, UpdateType
from telegram.error import BadRequest, Conflict, Forbidden, InvalidToken, NetworkError, RetryAfter, TelegramError
from telegram.ext import AIORateLimiter, ExtBot

from actions.messages import Reply
from bot.assistant import Assistant, Unavailable
from bot.rate_limit import RateLimit
from bot.telegram.inbox import Inbox
from bot.telegram.incoming import Responder, topic_of
from bot.telegram.outgoing import keyboard_of, parts_of
from models.errors import VisaoError

POLL_SECONDS = 25
FIRST_PAUSE_SECONDS = 1.0
LONGEST_PAUSE_SECONDS = 30.0
# A restart overlaps the old process's last poll. With the pauses above, this many tries take a minute.
MAX_CONFLICTS = 7
# The limiter waits as long as each 429 asks.
FLOOD_RETRIES = 5
# Edits are left out: answering one would repeat an answer.
_UPDATE_TYPES = (UpdateType.MESSAGE, UpdateType.MY_CHAT_MEMBER)

_WRONG_TOKEN = "Telegram rejected VISAO_TELEGRAM_TOKEN. Copy the token again from @BotFather."
_CONFLICT = "Another program is polling with this bot's token, or the bot has a webhook."

T = TypeVar("T")
logger = logging.getLogger(__name__)


@asynccontextmanager
async def telegram_channel(
    token: str, api_url: str, assistant: Assistant, rate_limit: RateLimit, inbox: Path
) -> AsyncIterator[None]:
    limiter = AIORateLimiter(max_retries=FLOOD_RETRIES)
    bot = ExtBot(token, base_url=f"{api_url.rstrip('/')}/bot", rate_limiter=limiter)
    try:
        try:
            await bot.initialize()
        except InvalidToken:
            raise VisaoError(_WRONG_TOKEN) from None
        except (NetworkError, RetryAfter):  # an outage at Telegram must not keep the web chat down
            logger.warning("Telegram cannot be reached. Check the network and VISAO_TELEGRAM_API_URL.")
        except TelegramError:
            raise VisaoError("VISAO_TELEGRAM_API_URL does not answer as a Bot API server. Check the URL.") from None
        polling = asyncio.create_task(_serve(bot, assistant, rate_limit, inbox))
        try:
            yield
        finally:
            polling.cancel()
            await asyncio.wait([polling])
    finally:
        await bot.shutdown()


async def _serve(bot: ExtBot[int], assistant: Assistant, rate_limit: RateLimit, inbox_path: Path) -> None:
    try:
        me: User = await _persistently(bot.get_me)
        await _until_ready(assistant)  # meanwhile Telegram keeps the messages
        logger.info("Answering on Telegram as %s.", me.name)
        with closing(Inbox(inbox_path, me.id)) as inbox:
            await Poller(bot, inbox, Responder(me, assistant, rate_limit)).run()
    except InvalidToken:
        logger.error("%s The Telegram bot has stopped.", _WRONG_TOKEN)
    except Conflict:
        logger.error("%s Stop it or call deleteWebhook, then restart. The Telegram bot has stopped.", _CONFLICT)
    except Exception:
        logger.exception("The Telegram bot has stopped. Restart `visao serve`; unanswered messages are kept.")


class Poller:
    """Replies within a chat go in order; chats do not wait for each other."""

    def __init__(self, bot: ExtBot[int], inbox: Inbox, responder: Responder) -> None:
        self._bot = bot
        self._inbox = inbox
        self._responder = responder
        self._queues: dict[int, deque[tuple[int, Message]]] = {}
        self._workers: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        bodies = self._inbox.unfinished()
        offset = None
        try:
            while True:
                for body in bodies:
                    self._dispatch(Update.de_json(json.loads(body), self._bot))
                poll = partial(self._bot.get_updates, offset, timeout=POLL_SECONDS, allowed_updates=_UPDATE_TYPES)
                updates = await _persistently(poll)
                bodies = self._inbox.add([(update.update_id, update.to_json()) for update in updates])
                # An offset is sent only to acknowledge: after an idle week the numbering may restart below it.
                offset = updates[-1].update_id + 1 if updates else None
        finally:
            for worker in self._workers:
                worker.cancel()
            await asyncio.gather(*self._workers, return_exceptions=True)

    def _dispatch(self, update: Update) -> None:
        if update.message is None:
            change = update.my_chat_member
            if change and change.new_chat_member.status in (ChatMember.BANNED, ChatMember.LEFT):
                self._drop_waiting(change.chat.id)
            self._inbox.finish(update.update_id)
            return
        chat_id = update.message.chat_id
        if chat_id not in self._queues:
            self._queues[chat_id] = deque()
            worker = asyncio.create_task(self._work_through(chat_id))
            self._workers.add(worker)
            worker.add_done_callback(self._workers.discard)
        self._queues[chat_id].append((update.update_id, update.message))

    async def _work_through(self, chat_id: int) -> None:
        queue = self._queues[chat_id]
        while queue:
            update_id, message = queue.popleft()
            try:
                if reply := await self._responder.reply_to(message):
                    await self._send(reply, message)
            except InvalidToken:  # the message stays in the inbox for a start with the new token
                continue
            except Forbidden:  # the customer has blocked the bot
                self._drop_waiting(chat_id)
            except TelegramError as error:
                logger.warning("Telegram refused a reply: %s", error)
            except Exception:  # kept in the inbox, it would fail again at every start
                logger.exception("A Telegram message could not be handled.")
            self._inbox.finish(update_id)
        del self._queues[chat_id]

    async def _send(self, reply: Reply, question: Message) -> None:
        in_group = question.chat.type != ChatType.PRIVATE
        quoting = ReplyParameters(question.message_id, allow_sending_without_reply=True) if in_group else None
        for message in reply.messages:
            for part in parts_of(message):
                send = partial(
                    self._bot.send_message,
                    question.chat_id,
                    part.text,
                    entities=part.entities,
                    message_thread_id=topic_of(question),
                    reply_parameters=quoting,
                    reply_markup=keyboard_of(message),
                    link_preview_options=LinkPreviewOptions(is_disabled=True),
                )
                await _persistently(send)

    def _drop_waiting(self, chat_id: int) -> None:
        queue = self._queues.get(chat_id)
        while queue:
            self._inbox.finish(queue.popleft()[0])


async def _persistently(call: Callable[[], Awaitable[T]]) -> T:
    """Repeat a call for as long as its failure may pass."""
    pause = FIRST_PAUSE_SECONDS
    conflicts = 0
    while True:
        try:
            return await call()
        except BadRequest:  # a kind of NetworkError that no repeat can mend
            raise
        except Conflict:
            conflicts += 1
            if conflicts == MAX_CONFLICTS:
                raise
            logger.warning("%s Trying again in %.0f s.", _CONFLICT, pause)
        except (NetworkError, RetryAfter) as error:
            logger.warning("A call to Telegram failed (%s). Trying again in %.0f s.", error, pause)
        await asyncio.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)


async def _until_ready(assistant: Assistant) -> None:
    while True:
        with suppress(Unavailable):
            return await assistant.check_ready()
        await asyncio.sleep(FIRST_PAUSE_SECONDS)
