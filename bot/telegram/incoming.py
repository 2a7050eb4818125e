"""Which Telegram messages are meant for the bot, what they say, and whose conversation they belong to."""

from __future__ import annotations

import re

from telegram import MaybeInaccessibleMessage, Message, User
from telegram.constants import ChatType

from actions.messages import Frozen
from desk.conversations import Who

MENU = ("start", "help", "why", "human", "forget")
# For staff, so not in the menu.
ID_COMMAND = "/id"
_COMMANDS = (*(f"/{name}" for name in MENU), ID_COMMAND)
_COMMAND = re.compile(r"(?P<name>/[A-Za-z0-9_]+)(?P<bot>@[A-Za-z0-9_]+)?(?:\s+(?P<rest>.*))?", re.DOTALL)


class Route(Frozen):
    """Where the reply to a message goes."""

    chat: int
    topic: int | None = None
    reply_to: int | None = None

    @classmethod
    def back_to(cls, message: MaybeInaccessibleMessage) -> Route:
        # A chain of replies has a thread id too, which Telegram refuses as a topic's.
        topic = message.message_thread_id if isinstance(message, Message) and message.is_topic_message else None
        in_group = message.chat.type != ChatType.PRIVATE
        return cls(chat=message.chat.id, topic=topic, reply_to=message.message_id if in_group else None)

    @classmethod
    def of(cls, who: Who) -> Route:
        chat, topic, *_ = (*who.conversation.split(":"), 0)
        return cls(chat=int(chat), topic=int(topic) or None)


def who_is(sender: int, chat: int, topic: int | None) -> Who:
    """Each person has a conversation of their own in each chat and topic."""
    is_alone = sender == chat > 0 and not topic
    return Who("telegram", str(chat) if is_alone else f"{chat}:{topic or 0}:{sender}", str(sender))


def sender_of(message: Message) -> int | None:
    """An anonymous admin writes as the group, under a stand-in user that all groups share."""
    if message.sender_chat:
        return None if message.is_automatic_forward else message.sender_chat.id
    return message.from_user.id if message.from_user and not message.from_user.is_bot else None


def said_to(me: User, message: Message) -> str | None:
    """None if the message is not for the bot; empty if it is, and has no text."""
    text = (message.text or message.caption or "").strip()
    if not text and not message.effective_attachment:  # somebody joined, or pinned a message
        return None
    is_private = message.chat.type == ChatType.PRIVATE
    mention = re.compile(rf"(?<!\w)@{me.username}(?!\w)", re.ASCII | re.IGNORECASE)
    if command := _COMMAND.fullmatch(text):
        name, rest = command["name"].lower(), command["rest"] or ""
        if not (is_private or (mention.fullmatch(command["bot"]) if command["bot"] else name in _COMMANDS)):
            return None
        if name == "/why" and rest:
            return rest
        return name if name in _COMMANDS else f"{name} {rest}".strip()
    if mention.search(text):
        return mention.sub("", text).strip() or "/help"
    replied = message.reply_to_message
    # Every message in a topic counts as a reply to the one that opened it.
    is_reply = replied and replied.from_user == me and not replied.forum_topic_created
    return text if is_private or is_reply else None
