"""The passage around a quote: its section of the document, or as much of that as suits a chat window."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from actions.messages import Mark
from actions.readable import locate, readable
from bot.web.shapes import Paragraph, Passage
from language.spans import Span
from reasoning.answer import Reason
from retrieval.blocks import Block, split_blocks

# On each side of the quote: a few paragraphs, or about one phone screen.
AROUND_CHARS = 600

# Visitors ask about the same few documents, and a long one takes a second to split.
_blocks_of = lru_cache(maxsize=16)(split_blocks)


def passage_around(text: str, reason: Reason, siblings: Sequence[Reason]) -> Passage | None:
    """None if the document no longer has the quote. The `siblings` that share it are highlighted too."""
    quote = _find_quote(text, reason)
    if quote is None:
        return None
    blocks = _blocks_of(text)
    reach = Span(quote.start - AROUND_CHARS, quote.end + AROUND_CHARS)
    before = _within_section(reversed([block for block in blocks if block.span.end <= quote.start]), reach)
    after = _within_section((block for block in blocks if block.span.start >= quote.end), reach)
    quoted = [block for block in blocks if block.span.overlap(quote)]
    own_heading = bool(quoted) and quoted[0].kind == "heading"
    shown = [*([] if own_heading else reversed(list(before))), *quoted, *(b for b in after if b.kind != "heading")]
    stressed = [sibling.text for sibling in siblings if sibling.quote == reason.quote]
    return Passage(paragraphs=tuple(_paragraph(text, block, reach, quote, stressed, reason.source) for block in shown))


def _find_quote(text: str, reason: Reason) -> Span | None:
    """Where it was when it was quoted, or else wherever an edit has moved it."""
    start = text.find(reason.quote, max(0, reason.end - len(reason.quote)), reason.start + len(reason.quote))
    if start < 0:
        start = text.find(reason.quote)
    return Span(start, start + len(reason.quote)) if start >= 0 else None


def _within_section(blocks: Iterable[Block], reach: Span) -> Iterator[Block]:
    for block in blocks:
        if not reach.contains(block.span):
            return
        yield block
        if block.kind == "heading":
            return


def _paragraph(text: str, block: Block, reach: Span, quote: Span, stressed: Sequence[str], source: str) -> Paragraph:
    span = _clipped(text, block.span, reach, quote)
    raw = span.of(text)
    opening = "• " if block.kind == "item" else "… " if span.start > block.span.start else ""
    shown = opening + readable(raw, source) + (" …" if span.end < block.span.end else "")
    quoted = text[max(span.start, quote.start) : min(span.end, quote.end)]
    marks = [Mark(kind="quote", start=part.start, end=part.end) for part in locate([quoted], raw, shown)]
    if marks:
        inside = locate(stressed, quoted, shown[marks[0].start : marks[0].end])
        marks += [Mark(kind="reason", start=marks[0].start + s.start, end=marks[0].start + s.end) for s in inside]
    return Paragraph(text=shown, marks=tuple(marks), heading=block.kind in ("heading", "header"))


def _clipped(text: str, span: Span, reach: Span, quote: Span) -> Span:
    """A long paragraph is cut at a space, which also parts the sentences of Thai."""
    start, end = span.start, span.end
    if start < reach.start:
        start = text.find(" ", reach.start, quote.start) + 1 or quote.start
    if end > reach.end:
        end = max(text.rfind(" ", quote.end, reach.end), quote.end)
    return Span(start, end)
