"""A message as Telegram takes it: plain text with entities, so that a quote's `*` and `_` stay as they are."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import regex
from telegram import MessageEntity, ReplyKeyboardMarkup, ReplyKeyboardRemove
from telegram.constants import MessageLimit

from actions.messages import Message

_ENTITY_TYPES = {"quote": MessageEntity.BLOCKQUOTE, "reason": MessageEntity.BOLD, "source": MessageEntity.ITALIC}
# Where to cut a long text, best first: a paragraph, a sentence, a word, then a letter with its marks.
_BOUNDARIES = tuple(regex.compile(pattern) for pattern in (r"\n+", r"[.!?…]\s+", r"\s+", r"\X"))


@dataclass(frozen=True, slots=True)
class Part:
    text: str
    entities: tuple[MessageEntity, ...]


def parts_of(message: Message, limit: int = MessageLimit.MAX_TEXT_LENGTH) -> Iterator[Part]:
    start = 0
    while start < len(message.text):
        end = _cut(message.text, start, limit)
        text = message.text[start:end]
        clipped = ((mark.kind, max(mark.start, start), min(mark.end, end)) for mark in message.marks)
        entities = [MessageEntity(_ENTITY_TYPES[kind], a - start, b - a) for kind, a, b in clipped if a < b]
        yield Part(text, tuple(MessageEntity.adjust_message_entities_to_utf_16(text, entities)))
        start = end


def keyboard_of(message: Message) -> ReplyKeyboardMarkup | ReplyKeyboardRemove:
    """Each reply replaces the keyboard, so no button outlives the answer that it asks about."""
    if not message.buttons:
        return ReplyKeyboardRemove(selective=True)
    row = [button.payload for button in message.buttons]
    return ReplyKeyboardMarkup([row], resize_keyboard=True, one_time_keyboard=True, selective=True)


def _cut(text: str, start: int, limit: int) -> int:
    """The end of the part that begins at `start`; `limit` counts UTF-16 units."""
    fits = len(text[start:].encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore"))
    if start + fits == len(text):
        return len(text)
    letters = {found.end() for found in _BOUNDARIES[-1].finditer(text, start)}
    for boundary in _BOUNDARIES:
        ends = [found.end() for found in boundary.finditer(text, start)]
        if allowed := [end for end in ends if end <= start + fits and end in letters and text[start:end].strip()]:
            return allowed[-1]
    return start + fits
