"""Sentence boundaries, as offsets into the unchanged text."""

import unicodedata
from collections.abc import Iterator

import regex

from language.packs import PACKS
from language.packs.schema import Lexicon
from language.phrases import group_phrases
from language.spans import Span

_BULLET = r"(?:[-*•▪◦–]|\d{1,2}[.)])[ \t]"
_BOUNDARY = regex.compile(
    # A stop with its closing quotes and footnote marks; after a Thai letter a dot is an abbreviation's (พ.ศ.).
    r"(?<![.!?…])(?P<stop>(?:(?<![\u0e01-\u0e4e])\.|[!?…])[.!?…]*+)[\"'”’»)\]*_]*+(?:\[\d{1,3}\])*+(?=\s)"
    # A single line break is hard wrapping, unless a list item follows.
    rf"|\n(?=[ \t\r]*+(?:\n|{_BULLET}))|\u2029"
)
_NEXT_CHARACTER = regex.compile(r"\s*+(\S)")
_LAST_WORD = regex.compile(r"(?r)[\p{L}\p{M}\d./]+")
_ITEM_NUMBER = regex.compile(r"\s*+(?:\d{1,2}(?:\.\d{1,2})*|[a-z]|[IVX]{1,4})")
_NAME_AROUND_INITIAL = regex.compile(r"(?<=(?:^|[\s(])(?:\p{Lu}[\p{Ll}\p{M}]+ |\p{Lu}\. ?))\p{Lu}\.|\p{Lu}\. \p{Lu}\.")
_LABEL_BEFORE_LETTER = regex.compile(r"(?i)(?<=\b(?:plan|part|zone|type|class|form|gate|group|option|vitamin|loại) )")
_CUTS = (regex.compile(r"(?r)[;:]\s"), regex.compile(r"(?r),\s"), regex.compile(r"(?r)\s"))
_CHARACTER_START = regex.compile(r"(?r)(?<![เ-ไ])[^\p{M}ะาำ]")
MAX_ABBREVIATION_CHARS = 12


def split_sentences(text: str, within: Span, language: str) -> list[Span]:
    """The trimmed sentences of `within`, in order. Together they hold all of it but white space."""
    lexicon = PACKS[language].lexicon
    sentences = list(_punctuated(text, within, lexicon))
    if phrasing := lexicon.phrasing:
        limit = lexicon.max_sentence_chars
        sentences = [part for sentence in sentences for part in group_phrases(text, sentence, phrasing, limit)]
    return [part for sentence in sentences for part in _capped(text, sentence, lexicon.max_sentence_chars)]


def _punctuated(text: str, within: Span, lexicon: Lexicon) -> Iterator[Span]:
    start = within.start
    for boundary in _BOUNDARY.finditer(text, within.start, within.end):
        if not boundary["stop"] or _ends_sentence(text, Span(start, within.end), boundary, lexicon):
            if (sentence := Span(start, boundary.end()).trimmed(text)).length:
                yield sentence
            start = boundary.end()
    if (sentence := Span(start, within.end).trimmed(text)).length:
        yield sentence


def _ends_sentence(text: str, rest: Span, stop: regex.Match[str], lexicon: Lexicon) -> bool:
    following = _NEXT_CHARACTER.match(text, stop.end(), rest.end)
    if not following:
        return True
    earliest = max(rest.start, stop.start() - MAX_ABBREVIATION_CHARS)
    last_word = _LAST_WORD.match(text, earliest, stop.start())
    word = unicodedata.normalize("NFC", last_word[0]).lower() if last_word else ""
    if following[1].islower():
        # A brand such as iPhone or eSIM may open a sentence.
        return stop[0] == "." and text[following.end() : following.end() + 1].isupper() and "." not in word
    if stop["stop"] != ".":
        return True
    if earliest == rest.start and _ITEM_NUMBER.fullmatch(text, rest.start, stop.start()):
        return False
    if len(word) == 1 and _NAME_AROUND_INITIAL.match(text, stop.start() - 1):
        return bool(_LABEL_BEFORE_LETTER.match(text, stop.start() - 1))
    return word not in lexicon.abbreviations and not (following[1].isdigit() and word in lexicon.number_abbreviations)


def _capped(text: str, sentence: Span, limit: int) -> Iterator[Span]:
    """Cut an overlong sentence at the best punctuation, or failing that between two characters."""
    while sentence.length > limit:
        earliest, latest = sentence.start + limit // 3, sentence.start + limit
        if pause := next(filter(None, (cut.search(text, earliest, latest) for cut in _CUTS)), None):
            end = pause.end()
        else:
            character = _CHARACTER_START.search(text, earliest, latest)
            end = character.start() if character else latest
        yield Span(sentence.start, end).trimmed(text)
        sentence = Span(end, sentence.end).trimmed(text)
    yield sentence
