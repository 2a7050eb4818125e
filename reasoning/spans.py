"""A reading as a probability for each span of the document."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import regex
from numpy.typing import NDArray

from language.spans import Span
from models.reader import Reading
from retrieval.entries import Entry

_LONGEST_TOKENS = 80
# The rest of the spans hold next to no probability.
_SPANS_KEPT = 60
_EDGE_MARKS = ".,;:|*_"
# Letters of scripts that put spaces between words, and marks, which never stand alone.
_SAME_WORD = regex.compile(r"(?<=[\p{Latin}\d])[\p{Latin}\d]|(?<=\d)[.,]\d|(?<=\d[.,])\d|[\p{M}ะาำ]|(?<=[เ-ไ]).")


def _whole_words(span: Span, text: str, within: Span) -> Span:
    span = span.trimmed(text, _EDGE_MARKS)
    start, end = span.start, span.end
    while start > within.start and _SAME_WORD.match(text, start):
        start -= 1
    while end < within.end and _SAME_WORD.match(text, end):
        end += 1
    return Span(start, end)


class SpanBelief:
    """Where one model thinks that the answer is, given that the passage holds one. No span leaves its block."""

    def __init__(self, entry: Entry, reading: Reading, excluded: Sequence[Span] = ()) -> None:
        text, passage = entry.document.text, entry.passage
        self._offsets = reading.offsets + passage.span.start
        self._inside = reading.inside
        blocks = np.full(len(self._offsets), -1)
        for sentence in passage.sentences:
            blocks[self._tokens(sentence.span)] = sentence.block.span.start
        for span in excluded:
            blocks[self._tokens(span)] = -1
        allowed = (blocks[:, None] == blocks) & (blocks >= 0)
        joint = np.exp(reading.start[:, None] + reading.end) * np.tril(np.triu(allowed), _LONGEST_TOKENS)
        firsts, lasts = np.nonzero(joint)
        likeliest = np.argsort(-joint[firsts, lasts])[:_SPANS_KEPT]
        found: dict[Span, float] = {}
        for first, last in zip(firsts[likeliest], lasts[likeliest], strict=True):
            span = _whole_words(Span(int(self._offsets[first, 0]), int(self._offsets[last, 1])), text, passage.span)
            if any(character.isalnum() for character in span.of(text)):
                found[span] = found.get(span, 0.0) + float(joint[first, last])
        self.spans = sorted(found, key=lambda span: -found[span])
        self._edges = np.array([(span.start, span.end) for span in self.spans]).reshape(-1, 2)
        self._chances = np.array([found[span] for span in self.spans]) / (sum(found.values()) or 1)

    def _tokens(self, span: Span) -> NDArray[np.bool_]:
        return (self._offsets[:, 1] > span.start) & (self._offsets[:, 0] < span.end)

    def _overlaps(self, span: Span) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        starts, ends = self._edges.T
        return (np.minimum(ends, span.end) - np.maximum(starts, span.start)).clip(min=0), ends - starts

    def expected_f1(self, span: Span) -> float:
        shared, lengths = self._overlaps(span)
        return float(self._chances @ (2 * shared / (lengths + span.length)))

    def held_by(self, span: Span) -> float:
        """The probability that the answer lies wholly within `span`."""
        shared, lengths = self._overlaps(span)
        return float(self._chances @ (shared == lengths))

    def inside(self, span: Span) -> float:
        """The probability that `span` belongs to one of the answers, of which there may be several."""
        tokens = self._inside[self._tokens(span)]
        return float(tokens.mean()) if len(tokens) else 0.0

    def core(self, within: Span, text: str, chance: float) -> Span | None:
        """The stretch of `within` from the first to the last token that is at least this likely to be inside."""
        likely = self._offsets[self._tokens(within) & (self._inside >= chance)]
        if len(likely) < 2:
            return None
        span = _whole_words(
            Span(max(within.start, int(likely[0, 0])), min(within.end, int(likely[-1, 1]))), text, within
        )
        return span if span.length else None
