"""Joining the lines of a paragraph as their author typed them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from language.packs import PACKS
from language.patterns import compiled
from retrieval.formats.parts import PAGE_BREAK
from retrieval.formats.pdf.clusters import is_thai
from retrieval.formats.pdf.lines import LONG_WORD, Line

_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")
_BROKEN = re.compile(r"(?<![^\W\d])([^\W\d]+)-$")
_ADDED_HYPHENS = "\u00ad\u2010"  # by a program, where an author types "-"
_PHRASE_OPENERS = "|".join(
    f"{phrasing.openers}|{phrasing.dependents}|{phrasing.causal_links}"
    for pack in PACKS.values()
    if (phrasing := pack.lexicon.phrasing)
)


class Unwrapper:
    """Takes paragraphs in reading order, and marks in their text where each page begins."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._page = 0
        self._words = {word for line in lines for word in _WORD.findall(line.text.lower())}
        halves = [pair for above, below in pairwise(lines) if (pair := _halves(above.text, below.text))]
        inner = (_WORD.findall(line.text.lower())[1:] for line in lines)
        self._inner_words = {word for words in inner for word in words}
        self._hyphenates = any(first + second in self._words for first, second in halves)

    def text_of(self, lines: Sequence[Line]) -> str:
        pieces = []
        widest = max(line.right - line.left for line in lines)
        for line, following in zip_longest(lines, lines[1:]):
            pieces.append(PAGE_BREAK * (line.page - self._page))
            self._page = max(self._page, line.page)
            room = (widest - line.right + line.left) / line.size
            pieces.append(self._ending(line.text, following.text, room) if following else line.text)
        return "".join(pieces)

    def _ending(self, text: str, following: str, room: float) -> str:
        """A line's text, with what stands between it and the next. `room` is what is left of the line, in ems."""
        if text.endswith(" "):
            return text
        if text[-1] in _ADDED_HYPHENS:
            return text[:-1]
        if halves := _halves(text, following):
            return text if self._is_compound(*halves) or not following[0].islower() else text[:-1]
        if text[-1] in "-/–—" and text[-2:-1] != " ":
            return text
        # Thai wraps between any two words. Where the producer drops a space at the end, only grammar tells of it.
        if is_thai(text[-1]) and is_thai(following[0]) and text[-1] != "ๆ" and room < LONG_WORD:
            return text + " " * bool(compiled(_PHRASE_OPENERS).match(following))
        return f"{text} "

    def _is_compound(self, first: str, second: str) -> bool:
        """Whether "sign-" and "in" keep their hyphen, as "settle-" and "ment" do not, by the document's other words."""
        if f"{first}-{second}" in self._words or first + second in self._words:
            return f"{first}-{second}" in self._words
        return second in self._inner_words or not (self._hyphenates or _is_ending(second))


def _halves(text: str, following: str) -> tuple[str, str] | None:
    first = _BROKEN.search(text) if text.endswith("-") else None
    second = _WORD.match(following)
    return (first[1].lower(), second[0].lower()) if first and second else None


def _is_ending(letters: str) -> bool:
    return any(compiled(pack.filing.word_endings).fullmatch(letters) for pack in PACKS.values())
