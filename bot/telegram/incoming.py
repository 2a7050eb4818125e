"""Which Telegram messages are meant for the bot, and what it says to them."""

from __future__ import annotations

import logging
import re

from telegram import Message, User
from telegram.constants import ChatType

from actions.messages import Reply
from bot.assistant import Assistant, Unavailable
from bot.rate_limit import RateLimit
from language.detect import detect_language
from language.question import MAX_QUESTION_CHARS
from language.replies import REPLIES, known_language

_COMMAND = re.compile(r"/(?P<name>\w+)(?:@(?P<bot>\w+))?(?:\s+(?P<rest>.*))?", re.ASCII | re.DOTALL)
_WELCOME_COMMANDS = ("start", "help")
_WHY_COMMAND = "why"

logger = logging.getLogger(__name__)


def topic_of(message: Message) -> int | None:
    """A chain of replies has a thread id too, which Telegram refuses as a topic's."""
    return message.message_thread_id if message.is_topic_message else None


class Responder:
    def __init__(self, me: User, assistant: Assistant, rate_limit: RateLimit) -> None:
        self._me = me
        self._mention = re.compile(rf"(?<!\w)@{me.username}(?!\w)", re.ASCII | re.IGNORECASE)
        self._assistant = assistant
        self._rate_limit = rate_limit
        self._warnings = RateLimit("1/minute")

    async def reply_to(self, message: Message) -> Reply | None:
        text = message.text or message.caption or ""
        sender = message.from_user
        if sender is None or not self._is_for_us(message, text):
            return None
        command = _COMMAND.fullmatch(text)
        device_language = known_language(sender.language_code)
        # A command's name says nothing of the customer's language.
        replies = REPLIES[detect_language(command["rest"] or "" if command else text, device_language)]
        if self._rate_limit.seconds_to_wait(f"telegram:{sender.id}"):
            # One warning, or a flood of messages would get a flood of replies.
            return None if self._warnings.seconds_to_wait(str(sender.id)) else Reply.saying(replies.too_fast)
        if not text:
            return Reply.saying(replies.text_only)
        if len(text) > MAX_QUESTION_CHARS:
            return Reply.saying(replies.too_long.format(limit=MAX_QUESTION_CHARS))
        if command and command["name"].lower() in _WELCOME_COMMANDS:
            return Reply.saying(replies.greeting)
        if command and command["name"].lower() == _WHY_COMMAND:
            text = command["rest"] or replies.why_is_that
        elif not (text := self._mention.sub("", text).strip()):
            return Reply.saying(replies.greeting)

        conversation = f"telegram:{message.chat_id}:{topic_of(message)}:{sender.id}"
        try:
            return await self._assistant.chat(conversation, text, device_language)
        except Unavailable as error:
            logger.warning("A Telegram message got no answer. %s", error)
        except Exception:  # whatever broke, the customer must not meet silence
            logger.exception("A Telegram message got no answer.")
        return Reply.saying(replies.unavailable)

    def _is_for_us(self, message: Message, text: str) -> bool:
        if not text and not message.effective_attachment:  # somebody joined, or pinned a message
            return False
        if message.chat.type == ChatType.PRIVATE:
            return True
        if command := _COMMAND.fullmatch(text):
            if command["bot"]:
                return bool(self._mention.fullmatch(f"@{command['bot']}"))
            return command["name"].lower() in (*_WELCOME_COMMANDS, _WHY_COMMAND)
        replied = message.reply_to_message
        return bool(self._mention.search(text) or (replied and replied.from_user == self._me))
