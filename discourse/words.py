"""The words of a sentence, and what a tagger sees of each to guess its class."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from discourse.view import View
from language.packs import PACKS
from language.spans import Span

_RUN = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:(?:(?<=\d)[.,:/](?=\d)|-)[\p{L}\p{M}\p{N}]+)*")
_DIGITS = regex.compile(r"\d+")
_QUOTES = regex.compile(r"[\"“”‘’']")
_EDGE = ("<", "", "")


@dataclass(frozen=True, slots=True)
class Word:
    """A word, or in Vietnamese a syllable."""

    span: Span  # in the stored text
    key: str  # lower case, with 0 for a number
    capital: bool
    gap: str  # the punctuation before it, and the space where that is a sign


def split_words(view: View, language: str) -> list[Word]:
    segment = PACKS[language].rhetoric.split_words
    words: list[Word] = []
    end = 0
    for run in _RUN.finditer(view.text):
        start = run.start()
        for spelling in segment(run[0]) if segment else (run[0],):
            gap = _QUOTES.sub('"', view.text[end:start] if segment else view.text[end:start].replace(" ", ""))
            end = start + len(spelling)
            key = _DIGITS.sub("0", spelling.lower())
            words.append(Word(view.stored(Span(start, end)), key, spelling[0].isupper(), gap[:3]))
            start = end
    return words


def class_features(words: Sequence[Word]) -> list[list[str]]:
    padded = [_EDGE, _EDGE, *((word.key, word.gap, "C" * word.capital) for word in words), _EDGE, _EDGE]
    rows = []
    for place in range(len(words)):
        (far, _, _), (before, _, was), (key, gap, capital), (after, next_gap, will), (beyond, _, _) = padded[
            place : place + 5
        ]
        rows.append(
            [
                f"w={key}",
                f"-1={before}",
                f"-2={far}",
                f"+1={after}",
                f"+2={beyond}",
                f"-1w={before} {key}",
                f"w+1={key} {after}",
                f"gap={gap}",
                f"gap+1={next_gap}",
                f"case={was},{capital},{will},{place == 0}",
                f"end1={key[-1:]}",
                f"end2={key[-2:]}",
                f"end3={key[-3:]}",
                f"start={key[:3]}",
            ]
        )
    return rows
