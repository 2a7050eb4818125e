"""What a column's name or a field of front matter means, in any of our languages."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal

from language.packs import PACKS
from language.spelling import normalise, strip_accents

Meaning = Literal[
    "question", "answer", "title", "detail", "category", "link",
    "internal", "public", "status", "audience", "staff", "staff_notes", "no", "page", "contents",
]  # fmt: skip

_ACCESS: tuple[Meaning, ...] = ("internal", "public", "status", "audience")
_LABEL_CHARS = 60  # anything longer is content
_SEPARATORS = re.compile(r"[\s_\-:*()\[\]?\"]+|(?<=[a-z])(?=[A-Z])")
_ALTERNATIVES = re.compile(r"[,;/|\n(]")
_LANGUAGE = re.compile(rf"^(?:{'|'.join(PACKS)}) | (?:{'|'.join(PACKS)}|vn)$")
_WEB_ADDRESS = re.compile(r"https?://[^\s<>\"]+", re.IGNORECASE)


@cache
def pattern_of(meaning: Meaning) -> re.Pattern[str]:
    words = "|".join(getattr(pack.filing, meaning) for pack in PACKS.values())
    return re.compile(f"(?:{words}|{strip_accents(words)})", re.IGNORECASE)


@lru_cache(maxsize=4096)
def _readings(label: str) -> tuple[str, ...]:
    """A label as a whole, then each name in "Câu hỏi / Question" or in a list of tags."""
    plain = (_SEPARATORS.sub(" ", normalise(each)).strip(" '").lower() for each in (label, *_ALTERNATIVES.split(label)))
    return tuple(_LANGUAGE.sub("", each) for each in plain if len(each) <= _LABEL_CHARS)


def means(label: str, meaning: Meaning) -> bool:
    # "N/A" and "Q/A" name no answer.
    readings = [each for position, each in enumerate(_readings(label)) if len(each) > 1 or not position]
    return any(map(pattern_of(meaning).fullmatch, readings))


def governs_access(name: str) -> bool:
    return any(means(name, meaning) for meaning in _ACCESS)


def marks_internal(fields: Iterable[tuple[str, str]]) -> bool:
    """Whether any name and value keep an article from customers. A doubtful value under "internal" does."""
    return any(
        means(value, "internal")
        or (means(name, "internal") and not means(value, "no") and not means(value, "public"))
        or (means(name, "public") and means(value, "no"))
        or (means(name, "audience") and means(value, "staff") and not means(value, "public"))
        for name, value in fields
        if value.strip(" \n-–\"'[]") and governs_access(name)
    )


def web_address(text: str) -> str | None:
    """`text` if a customer's browser can open it, and never a script."""
    return text.strip() if _WEB_ADDRESS.fullmatch(text.strip()) else None
