"""A message as Telegram takes it: plain text with entities, so that a quote's `*` and `_` stay as they are."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

import regex
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, MessageEntity
from telegram.constants import MessageLimit

from actions.messages import Button, Message

_ENTITY_TYPES = {
    "quote": MessageEntity.BLOCKQUOTE,
    "reason": MessageEntity.BOLD,
    "source": MessageEntity.ITALIC,
    "link": MessageEntity.TEXT_LINK,
}
_LETTER = regex.compile(r"\X")  # with its marks
# Where to cut a long text, best first: a paragraph, a sentence, a word, a letter.
_BOUNDARIES = (regex.compile(r"\n+"), regex.compile(r"[.!?…]\s+"), regex.compile(r"\s+"), _LETTER)
_VERDICTS = ("helpful", "unhelpful")


def split(message: Message, limit: int = MessageLimit.MAX_TEXT_LENGTH) -> tuple[Message, Message | None]:
    """As much as fits in `limit` UTF-16 units, and the rest, which keeps the buttons."""
    start = len(message.text) - len(message.text.lstrip())  # Telegram refuses a blank part
    end = start + _first_part_length(message.text[start : start + limit + 1], limit)
    first, rest = _slice(message, start, end), _slice(message, end, len(message.text))
    return (first.but(buttons=()), rest) if rest.text.strip() else (first, None)


def entities_of(message: Message) -> Sequence[MessageEntity]:
    entities = [MessageEntity(_ENTITY_TYPES[m.kind], m.start, m.end - m.start, url=m.url) for m in message.marks]
    return MessageEntity.adjust_message_entities_to_utf_16(message.text, entities)


def keyboard_of(buttons: Sequence[Button], asker: str) -> InlineKeyboardMarkup | None:
    """Each button says whose it is, since anybody in a group can press it. Only the two verdicts share a row."""
    rows = groupby(buttons, key=lambda button: button.kind in _VERDICTS or button.payload)
    keys = [[InlineKeyboardButton(b.title, callback_data=f"{asker} {b.payload}") for b in row] for _, row in rows]
    return InlineKeyboardMarkup(keys) if keys else None


def _slice(message: Message, start: int, end: int) -> Message:
    marks = (mark.but(start=max(mark.start, start) - start, end=min(mark.end, end) - start) for mark in message.marks)
    return message.but(text=message.text[start:end], marks=tuple(mark for mark in marks if mark.start < mark.end))


def _first_part_length(text: str, limit: int) -> int:
    fits = len(text.encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore"))
    if fits == len(text):
        return fits
    letters = {found.end() for found in _LETTER.finditer(text) if found.end() <= fits}
    for boundary in _BOUNDARIES:
        if ends := [found.end() for found in boundary.finditer(text) if found.end() in letters]:
            return ends[-1]
    return fits
