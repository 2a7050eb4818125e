"""What a question and a text have in common, word for word."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache

import regex

from language.tokens import search_tokens

# Such as R2, E-104 or ERR_17; a bare number or a "5kg" is an amount.
_CODE = regex.compile(r"(?<![\p{Latin}\d])[a-z]{1,5}[-_]?\d{1,5}(?![\p{Latin}\d])", regex.IGNORECASE)


@lru_cache(maxsize=256)
def tokens_of(text: str) -> tuple[str, ...]:
    """One question compares the same few texts many times."""
    return tuple(search_tokens(text))


def keyword_f1(first: str, second: str) -> float:
    ours, theirs = Counter(tokens_of(first)), Counter(tokens_of(second))
    return 2 * (ours & theirs).total() / max(1, ours.total() + theirs.total())


def _codes(text: str) -> set[str]:
    return {regex.sub("[-_]", "", code).lower() for code in _CODE.findall(text)}


def code_match(question: str, text: str) -> int:
    """1 if `text` holds an error code that the question gives, -1 if it holds only others, and else 0."""
    asked, held = _codes(question), _codes(text)
    return 1 if asked & held else -1 if asked and held else 0
