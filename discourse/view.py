"""A sentence as the cue patterns see it, with the way back to offsets in the stored text."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from language.spans import Span
from language.spelling import normalise

# Text taken from a web page or a tokenised corpus has spaces before its commas.
_LOOSE_COMMA = regex.compile(r"\s[,;]")
_UNIT = regex.compile(r"\s++[,;]|\s+|\P{M}\p{M}*(?:(?<=\u0e4d\p{M}?)\u0e32)?|\p{M}+")
_EDGE_PUNCTUATION = ",.;:!?…–—-*_•"
_BRACKETS = {")": "(", "”": "“", "]": "["}


@dataclass(frozen=True, slots=True)
class View:
    text: str  # NFC, with single spaces
    offsets: Sequence[int]  # in the stored text, of each character and of the end

    @classmethod
    def of(cls, stored: str, sentence: Span) -> "View":
        raw = sentence.of(stored)
        if " ".join(normalise(raw).split()) == raw and not _LOOSE_COMMA.search(raw):
            return cls(raw, range(sentence.start, sentence.end + 1))
        units = [
            (normalise(unit[0].lstrip()) if unit[0].strip() else " ", unit.start())
            for unit in _UNIT.finditer(stored, sentence.start, sentence.end)
        ]
        offsets = [start for spelling, start in units for _ in spelling]
        return cls("".join(spelling for spelling, _ in units), [*offsets, sentence.end])

    def stored(self, span: Span) -> Span:
        return Span(self.offsets[span.start], self.offsets[span.end])

    def content(self, span: Span) -> Span | None:
        """`span` without punctuation or half a pair of brackets at its edges; None if it says nothing."""
        span = span.trimmed(self.text, _EDGE_PUNCTUATION)
        for closing, opening in _BRACKETS.items():
            inside = span.of(self.text)
            if inside.count(closing) > inside.count(opening):
                before = inside[: inside.index(closing)]
                span = Span(span.start, span.start + len(before)) if before else Span(span.start + 1, span.end)
            elif inside.endswith(opening):
                span = Span(span.start, span.end - 1)
            span = span.trimmed(self.text, _EDGE_PUNCTUATION)
        says_something = any(character.isalnum() for character in span.of(self.text))
        return span if says_something and self.stored(span).length else None
