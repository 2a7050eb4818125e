"""Comparable forms of text. They are for matching and searching; a quote always comes from the original."""

import unicodedata
from functools import lru_cache

import regex

THAI_LETTER = r"[\u0e01-\u0e2e\u0e30-\u0e3a\u0e40-\u0e45\u0e47-\u0e4e]"

_INVISIBLE = regex.compile(r"[\p{Cf}\p{Cs}\p{Variation_Selector}[\p{Cc}--\s]]", regex.V1)
# PDFs and NFKC write ำ as two characters, with any tone mark on either side of the first.
_SPLIT_SARA_AM = regex.compile("\u0e4d([\u0e48-\u0e4b]?)\u0e32")
_LOOKALIKES = str.maketrans({"Ð": "Đ", "ð": "đ", "’": "'", "‘": "'", "ʼ": "'"})
_LATIN_MARKS = regex.compile("[\u0300-\u036f]")
_TONES = regex.compile("[\u0300\u0301\u0303\u0309\u0323]")


def normalise(text: str) -> str:
    """NFC without invisible or look-alike characters. NFKC would split the Thai ำ."""
    visible = _INVISIBLE.sub("", text).translate(_LOOKALIKES)
    return unicodedata.normalize("NFC", _SPLIT_SARA_AM.sub("\\1\u0e33", visible).replace("เเ", "แ"))


def strip_accents(text: str) -> str:
    """Drop the marks of Latin letters, and only those: Thai marks are vowels and tones."""
    bare = _LATIN_MARKS.sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare).replace("đ", "d").replace("Đ", "D")


@lru_cache(maxsize=16384)
def tone_key(word: str) -> str:
    """One spelling for a syllable wherever its tone mark stands, so that hoà equals hòa."""
    letters = unicodedata.normalize("NFD", word)
    return unicodedata.normalize("NFC", _TONES.sub("", letters)) + "".join(_TONES.findall(letters))
