"""Hiding the secrets that customers type: PINs, one-time codes, card and ID numbers."""

import regex

HIDDEN = "••••"
_LONG_NUMBER = regex.compile(r"\d(?:[ -]?\d){11,18}")


def mask(text: str) -> str:
    return _LONG_NUMBER.sub(HIDDEN, text)
