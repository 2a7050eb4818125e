"""Compiling the packs' patterns."""

from functools import cache

import regex


@cache
def compiled(pattern: str) -> regex.Pattern[str]:
    """Compiled once, on first use, so that a language that nobody speaks costs nothing."""
    return regex.compile(pattern, regex.IGNORECASE)


@cache
def compiled_backwards(pattern: str) -> regex.Pattern[str]:
    """As `compiled`, but `match` holds to the end of the text."""
    return regex.compile(pattern, regex.IGNORECASE | regex.REVERSE)
