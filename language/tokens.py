"""Keyword-search tokens: one segmenter for documents and questions, in any mix of the languages."""

from functools import lru_cache

import regex

from language.detect import detect_language
from language.packs import PACKS
from language.spelling import THAI_LETTER, normalise, strip_accents, tone_key
from language.thai_words import thai_words

_TOKEN = regex.compile(
    rf"(?P<thai>{THAI_LETTER}+)|\d+(?:[.,]\d+)+|[[\p{{L}}\p{{M}}\p{{N}}]--[\u0e00-\u0e7f]]+", regex.V1
)
_THAI_DIGITS = str.maketrans("๐๑๒๓๔๕๖๗๘๙", "0123456789")
_CLITIC = regex.compile(r"(?<=\p{Latin})'(?:s|re|ve|ll|d|m)\b")
_NEGATED = regex.compile(r"\b(?:[a-z]{2,6}n't|cannot)\b")
_THOUSANDS_SEPARATOR = regex.compile(r"[.,](?=\d{3}(?!\d))")
# Only these are safe in every text: English "the" is also unaccented Vietnamese for "card".
_MARKED_STOP_WORDS = frozenset(
    word for pack in PACKS.values() for word in pack.lexicon.stop_words if not word.isascii()
)
# No Vietnamese syllable ends in s, ed or ing, so its words pass through.
_ENDINGS = tuple(
    (regex.compile(ending), replacement)
    for ending, replacement in (
        (r"(?<=..)ie[sd]$", "y"),
        (r"(?<=..[^sui])s$", ""),
        (r"(?<=[aeiouy].*)(?<=...)(?:ing|(?<!e)ed)$|(?<=^us)(?:ed|ing)$", ""),
        (r"(?<=....)e$|(?<=[^aeiou][aeiou][^aeiou])e$|(?<=^us)e$", ""),
        (r"(?<=..)([b-df-hj-np-rtv-z])\1$", r"\1"),
    )
)


def search_tokens(text: str) -> list[str]:
    """Case- and accent-folded words, without stop words.

    A word with accents is followed by its accented key as well. An unaccented question then finds every spelling,
    and an accented one prefers its own: ví (wallet) ranks above vị (taste).
    """
    stop_words = PACKS[detect_language(text)].lexicon.stop_words
    lowered = _NEGATED.sub("not", _CLITIC.sub("", normalise(text).lower().translate(_THAI_DIGITS)))
    tokens: list[str] = []
    for match in _TOKEN.finditer(lowered):
        for word in thai_words(match[0]) if match["thai"] else (match[0],):
            if word not in stop_words and word not in _MARKED_STOP_WORDS:
                tokens += _keys(word)
    return tokens


@lru_cache(maxsize=65536)
def _keys(word: str) -> tuple[str, ...]:
    folded = strip_accents(_THOUSANDS_SEPARATOR.sub("", word))
    if not folded:
        return ()
    accented = folded != word and word.isalpha()
    return (_stem(folded), tone_key(word)) if accented else (_stem(folded),)


def _stem(word: str) -> str:
    """Join an English word's inflections: charge, charges, charged and charging give one key."""
    for ending, replacement in _ENDINGS:
        word = ending.sub(replacement, word)
    return word
