"""The settings that change what Visao says."""

from __future__ import annotations

from dataclasses import fields
from difflib import get_close_matches
from pathlib import Path

import tomllib
from pydantic import Field

from actions.wording import PLACEHOLDER, Wording
from bot.settings import SettingsGroup
from language.packs.reply_schema import Replies
from language.replies import REPLIES
from models.errors import VisaoError

# Several texts and the quotes share a message, and Telegram's holds 4,096 characters.
MAX_TEXT_CHARS = 1000
# Telegram's limits for a line of its menu and for the notice under a pressed button are 256 and 200.
MAX_LABEL_CHARS = 200
_LABELS = ("menu_", "not_your_button", "button_expired")
_NAMES = [field.name for field in fields(Replies)]


class ReplySettings(SettingsGroup):
    company: str | None = Field(default=None, max_length=100)
    contact: str | None = Field(default=None, max_length=500)
    greeting: str | None = None
    replies: Path | None = None


def load_wording(*, demo: bool = False) -> Wording:
    settings = ReplySettings.load()
    values = {"company": settings.company, "contact": settings.contact, "limit": "always"}
    placeholders = [name for name, value in values.items() if value]
    texts = _read(settings.replies.expanduser(), placeholders) if settings.replies else {}
    if settings.greeting:
        _check("VISAO_GREETING", "greeting", settings.greeting, placeholders)
        texts = {language: {"greeting": settings.greeting, **texts.get(language, {})} for language in REPLIES}
    return Wording(settings.contact, demo, settings.company, texts)


def _read(path: Path, placeholders: list[str]) -> dict[str, dict[str, str]]:
    try:
        texts = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise VisaoError(f"Cannot read {path} ({error.strerror}). Set VISAO_REPLIES to a TOML file.") from None
    except UnicodeDecodeError:
        raise VisaoError(f"{path} is not UTF-8. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise VisaoError(f'{path} is not TOML: {error}. Write a line [en], then greeting = "Hello!"') from None
    for language, table in texts.items():
        if language not in REPLIES or not isinstance(table, dict):
            headings = ", ".join(f"[{known}]" for known in REPLIES)
            raise VisaoError(f"{path}: {language} is not a language. Put each text under one of {headings}.")
        for name, text in table.items():
            _check(f"{path}: [{language}] {name}", name, text, placeholders)
    return texts


def _check(place: str, name: str, text: object, placeholders: list[str]) -> None:
    if name not in _NAMES:
        raise VisaoError(f"{place} is not a text of Visao's. Did you mean {get_close_matches(name, _NAMES, 1, 0)[0]}?")
    limit = MAX_LABEL_CHARS if name.startswith(_LABELS) else MAX_TEXT_CHARS
    if not isinstance(text, str) or not 0 < len(text.strip()) <= limit:
        raise VisaoError(f"{place} must be a text in quotes, of 1 to {limit:,} characters.")
    for found in PLACEHOLDER.finditer(text):
        if found[1] not in placeholders:
            raise VisaoError(
                f"{place} holds {found[0]}, which has no value. "
                "Use {limit}, or {company} and {contact} once VISAO_COMPANY and VISAO_CONTACT are set."
            )
