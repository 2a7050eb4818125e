"""Reasons that layout states: under a heading or lead-in that announces causes, and in a table's column of causes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from discourse.relations import Relation
from discourse.structure import announces_causes
from language.spans import Span
from retrieval.blocks import Block

_BORDER = re.compile(r"(?<!\\)\|")
_SPACED_BORDER = re.compile(r"(?<= )\|(?= )")  # where borders have spaces around them, any other bar is literal


def layout_relations(
    text: str, above: Block | None, blocks: Sequence[Block], sentences: Sequence[Span], language: str
) -> Iterator[Relation]:
    """`above` is the heading, lead-in or table header that stands before `blocks`."""

    def announcing(span: Span) -> Span | None:
        return span if announces_causes(span.of(text), language) else None

    def cause_columns(header: Block) -> list[int]:
        return [column for column, cell in enumerate(_cells(text, header)) if announcing(cell)]

    effect = announcing(above.span) if above and above.kind != "header" else None
    columns = cause_columns(above) if above and above.kind == "header" else []
    for block in blocks:
        own = [sentence for sentence in sentences if sentence.overlap(block.span)]
        if block.kind == "header":
            columns = cause_columns(block)
        elif block.kind == "row":
            cells = _cells(text, block)
            problem = next((cell for column, cell in enumerate(cells) if column not in columns and cell.length), None)
            for column, cell in enumerate(cells):
                if column in columns and problem and cell.length:
                    yield Relation("cause", cell, problem)
        elif block.kind == "item":
            if effect:
                yield Relation("cause", own[0].trimmed(text, ".;,"), effect)
        else:
            lead_in = announcing(own[-1])
            if effect and block is blocks[0] and lead_in != own[0]:
                yield Relation("cause", own[0].trimmed(text, ".;,"), effect)
            effect = lead_in


def _cells(text: str, row: Block) -> list[Span]:
    line_start = text.rfind("\n", 0, row.span.start) + 1
    border = _SPACED_BORDER if _SPACED_BORDER.search(text, row.span.start, row.span.end) else _BORDER
    bars = [bar.start() for bar in border.finditer(text, row.span.start, row.span.end)]
    # The row's span leaves out the empty cells that it begins with.
    empty = [Span(row.span.start, row.span.start)] * (text.count("|", line_start, row.span.start) - 1)
    edges = pairwise([row.span.start - 1, *bars, row.span.end])
    return [*empty, *(Span(before + 1, end).trimmed(text) for before, end in edges)]
