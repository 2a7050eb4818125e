"""Passages: the stretches of a document that are searched and read, with all that is known before any question."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from discourse.parser import parse
from discourse.relations import Relation
from language.detect import detect_language
from language.spans import Span
from retrieval.blocks import Block, one_line, split_blocks
from retrieval.layout import layout_relations

# Short passages read fast and rank sharply.
PASSAGE_CHARS = 600
# A list of causes is one answer, so it stays whole for longer. This much still fits the models' windows.
WHOLE_CHARS = 1200
_PIECE = re.compile(rf"\S.{{0,{PASSAGE_CHARS - 1}}}(?!\S)|\S{{1,{PASSAGE_CHARS}}}", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence or a table row, and the block that holds it."""

    span: Span
    block: Block


@dataclass(frozen=True, slots=True)
class Passage:
    span: Span
    language: str
    section: str | None
    heading: str  # the title, the section and, for the rest of a long list or table, its lead-in
    sentences: tuple[Sentence, ...]
    clauses: tuple[Span, ...]
    relations: tuple[Relation, ...]


def outline(text: str, passage_chars: int = PASSAGE_CHARS) -> tuple[str | None, list[Passage]]:
    """A document's title, if it starts with one, and its passages."""
    blocks = split_blocks(text)
    language = detect_language(text)
    titled = bool(blocks) and blocks[0].kind == "heading"
    passages: list[Passage] = []
    trail: list[Block] = []
    for is_heading, run in groupby(blocks, key=lambda block: block.kind == "heading"):
        if not is_heading:
            passages.extend(_section_passages(text, trail, list(run), language, passage_chars))
            continue
        for heading in run:
            trail = [*(above for above in trail if above.level < heading.level), heading]
    return one_line(blocks[0].span.of(text)) if titled else None, [each for each in passages if each.sentences]


def _section_passages(
    text: str, trail: Sequence[Block], blocks: Sequence[Block], default_language: str, limit: int
) -> Iterator[Passage]:
    language = detect_language(text[blocks[0].span.start : blocks[-1].span.end], default_language)
    names = [one_line(heading.span.of(text)) for heading in trail]
    for window, lead_in in _windows(_groups(text, blocks, language), limit):
        span = Span(window[0].sentence.span.start, window[-1].sentence.span.end)
        own_blocks = list(dict.fromkeys(parsed.sentence.block for parsed in window))
        # The heading announces only what comes first under it.
        above = lead_in or (trail[-1] if trail and span.start <= blocks[0].span.end else None)
        relations = [relation for parsed in window for relation in parsed.relations]
        relations += layout_relations(text, above, own_blocks, [parsed.sentence.span for parsed in window], language)
        heading = [*names[:-1][:1], *names[-1:], *([one_line(lead_in.span.of(text))] if lead_in else [])]
        yield Passage(
            span=span,
            language=language,
            section=names[-1] if names else None,
            heading=" > ".join(heading),
            sentences=tuple(parsed.sentence for parsed in window if parsed.sentence.block.kind != "header"),
            clauses=tuple(clause for parsed in window for clause in parsed.clauses),
            relations=tuple(relation for relation in relations if relation.reason.overlap(span)),
        )


@dataclass(frozen=True, slots=True)
class _Parsed:
    sentence: Sentence
    clauses: list[Span]
    relations: list[Relation]  # those whose reason starts here


def _parse_block(text: str, block: Block, language: str) -> list[_Parsed]:
    discourse = parse(text, block.span, language)
    sentences = (block.span,) if block.kind in ("header", "row") else discourse.sentences
    # Text with no sentence ends is cut at spaces, so that all of it is read.
    pieces = [piece for sentence in sentences for piece in _PIECE.finditer(text, sentence.start, sentence.end)]
    parsed = [_Parsed(Sentence(Span(*piece.span()).trimmed(text), block), [], []) for piece in pieces]

    def holder(span: Span) -> _Parsed:
        return parsed[max(0, bisect_right(parsed, span.start, key=lambda each: each.sentence.span.start) - 1)]

    if parsed:
        for clause in discourse.clauses:
            holder(clause).clauses.append(clause)
        for relation in discourse.relations if block.kind != "header" else ():  # "Cause" there names a column
            holder(relation.reason).relations.append(relation)
    return parsed


def _groups(text: str, blocks: Sequence[Block], language: str) -> list[list[_Parsed]]:
    """What belongs together: a paragraph with the list or table that follows it."""
    groups: list[list[_Parsed]] = []
    for block in blocks:
        if block.kind == "paragraph" or not groups:
            groups.append([])
        groups[-1].extend(_parse_block(text, block, language))
    return [group for group in groups if group]


def _length(first: _Parsed, last: _Parsed) -> int:
    return last.sentence.span.end - first.sentence.span.start


def _windows(groups: list[list[_Parsed]], limit: int) -> Iterator[tuple[list[_Parsed], Block | None]]:
    """Runs of whole groups up to `limit`, each with the lead-in that it was cut from, if any."""
    window: list[_Parsed] = []
    for group in groups:
        if window and _length(window[0], group[-1]) > limit:
            yield window, None
            window = []
        group_limit = limit if group[-1].sentence.block.kind == "paragraph" else WHOLE_CHARS
        if _length(group[0], group[-1]) <= group_limit:
            window += group
        else:
            yield from _cut(group, group_limit)
    if window:
        yield window, None


def _cut(group: list[_Parsed], limit: int) -> Iterator[tuple[list[_Parsed], Block | None]]:
    window: list[_Parsed] = []
    lead_in = window_lead_in = None
    for parsed in group:
        if window and _length(window[0], parsed) > limit:
            yield window, window_lead_in
            # A reason and its effect are often neighbours, so every two neighbours share a window if they fit.
            window = window[-1:] if len(window) > 1 and _length(window[-1], parsed) <= limit else []
            window_lead_in = lead_in if parsed.sentence.block.kind != "paragraph" else None
        window.append(parsed)
        if parsed.sentence.block.kind in ("paragraph", "header"):
            lead_in = Block(parsed.sentence.block.kind, parsed.sentence.span)
    yield window, window_lead_in
