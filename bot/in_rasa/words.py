"""The words that intents are learnt from, and how much of a message a set of examples accounts for."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator, Set

import regex

# `\w` alone would cut Thai words at their vowel and tone marks.
WORD = regex.compile(r"[\w\p{M}]+")
_REPEATS = regex.compile(r"(.)\1+")
# Long enough that a word is seldom pieced together from others, short enough for Thai words within a run.
GRAM_CHARS = 4


def plain_form(word: str) -> str:
    """One spelling for "Hello" and "helloooo"."""
    return _REPEATS.sub(r"\1", unicodedata.normalize("NFC", word).casefold())


def grams_of(texts: Iterable[str]) -> set[str]:
    return {gram for text in texts for word in _padded_words(text) for _, gram in _grams(word)}


def unfamiliar_chars(text: str, known: Set[str]) -> int:
    """Count the letters and digits of `text` that lie in no known gram."""
    count = 0
    for word in _padded_words(text):
        covered = {at for start, gram in _grams(word) if gram in known for at in range(start, start + GRAM_CHARS)}
        count += sum(at not in covered for at in range(1, len(word) - 1))
    return count


def _padded_words(text: str) -> list[str]:
    return [f" {plain_form(word)} " for word in WORD.findall(text)]


def _grams(word: str) -> Iterator[tuple[int, str]]:
    for start in range(max(1, len(word) - GRAM_CHARS + 1)):
        yield start, word[start : start + GRAM_CHARS]
