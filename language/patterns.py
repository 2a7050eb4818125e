"""Compiling the packs' patterns."""

from functools import cache

import regex

from language.spelling import strip_accents

_ACCENTED = regex.compile(r"[\p{Latin}--\p{ASCII}]", regex.V1)
# Like \b, but it also holds anywhere in Thai, which has no spaces between words.
_EDGE = r"(?!(?<=\p{Latin})\p{Latin})"


def loose(pattern: str) -> str:
    """Let each accented letter match its bare form too: vì matches vi, and still not ví."""
    return _ACCENTED.sub(lambda letter: f"[{letter[0]}{strip_accents(letter[0])}]", pattern)


def whole(pattern: str) -> str:
    """`pattern` as whole words."""
    return f"(?:{_EDGE}(?:{pattern}){_EDGE})"


@cache
def compiled(pattern: str) -> regex.Pattern[str]:
    """Compiled once, on first use, so that a language that nobody speaks costs nothing."""
    return regex.compile(pattern, regex.IGNORECASE)


@cache
def compiled_backwards(pattern: str) -> regex.Pattern[str]:
    """As `compiled`, but `match` holds to the end of the text."""
    return regex.compile(pattern, regex.IGNORECASE | regex.REVERSE)


@cache
def phrases(pattern: str) -> regex.Pattern[str]:
    """Finds whole words as customers type them, with or without their accents."""
    return compiled(whole(loose(pattern)))
