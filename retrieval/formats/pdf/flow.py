"""Headings, paragraphs and list items, rebuilt from lines across columns and pages."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from retrieval.formats.parts import BOLD_LEVEL, HEADING_CHARS, MARKER, Part, typed_part
from retrieval.formats.pdf.clusters import is_thai
from retrieval.formats.pdf.grids import Grid, find_grids
from retrieval.formats.pdf.lines import LONG_WORD, Line
from retrieval.formats.pdf.margins import body_size
from retrieval.formats.pdf.unwrap import Unwrapper
from retrieval.formats.tables import table_parts

# Distances are in ems.
_USUAL_LEADING = 1.3
_PARAGRAPH_SPACE = 0.3  # beyond the leading
_INDENT = 0.8
_WIDE_LETTERS = 1.3  # how far a word may exceed the width that its length suggests
_NEIGHBOURS = 6  # lines on each side, which show where a column ends
_LARGER = 1.1  # than the body, for a heading
_FULL_LINE_CHARS = 25
_SENTENCE_END = re.compile(r"[.!?:…][\"'”’)]*\s*$")


def parts_of(lines: Sequence[Line]) -> Iterator[Part]:
    body, leading = body_size(lines), _leading(lines) + _PARAGRAPH_SPACE
    unwrapper = Unwrapper(lines)
    pieces = list(find_grids(lines, leading))
    larger = {round(line.size) for line in pieces if isinstance(line, Line) and line.size > _LARGER * body}
    levels = {size: min(rank, BOLD_LEVEL - 1) for rank, size in enumerate(sorted(larger, reverse=True), 1)}
    for _, group in groupby(pieces, key=type):
        run = list(group)
        for paragraph in _paragraphs([piece for piece in run if isinstance(piece, Line)], leading):
            text = unwrapper.text_of(paragraph).strip()
            level = levels.get(round(paragraph[0].size)) if paragraph[0].size > _LARGER * body else None
            if level and len(text) <= HEADING_CHARS and not (text.endswith(".") and not paragraph[0].bold):
                yield Part("heading", text, level)
            else:
                yield typed_part(text, bold=all(line.bold for line in paragraph))
        for grid in (piece for piece in run if not isinstance(piece, Line)):
            yield from _table(grid, unwrapper, leading)


def _table(grid: Grid, unwrapper: Unwrapper, leading: float) -> Iterator[Part]:
    def cell(lines: list[Line]) -> list[Part]:
        texts = map(unwrapper.text_of, _paragraphs(lines, leading) if MARKER.match(lines[-1].text) else [lines])
        return [typed_part(text) if len(lines) > 1 else Part("paragraph", text) for text in texts]

    headed = all(line.bold for lines in grid[0] for line in lines)
    return table_parts([[cell(lines) if lines else [] for lines in row] for row in grid], headed=headed)


def _leading(lines: Sequence[Line]) -> float:
    """The usual step between two lines of one paragraph."""
    steps = sorted(
        step
        for above, line in pairwise(lines)
        if len(above.text) > _FULL_LINE_CHARS and not _SENTENCE_END.search(above.text) and above.size == line.size
        if above.overlaps(line) and above.right > line.right - LONG_WORD * line.size
        if 0.8 < (step := (above.baseline - line.baseline) / line.size) < 2.7
    )
    return steps[len(steps) // 3] if steps else _USUAL_LEADING


def _paragraphs(lines: Sequence[Line], leading: float) -> list[list[Line]]:
    paragraphs: list[list[Line]] = []
    for at, line in enumerate(lines):
        near = lines[max(0, at - 1 - _NEIGHBOURS) : at + _NEIGHBOURS]
        if paragraphs and _continues(paragraphs[-1], line, near, leading):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def _continues(paragraph: Sequence[Line], line: Line, near: Sequence[Line], leading: float) -> bool:
    last = paragraph[-1]
    if not last.is_sized_like(line) or line.page > last.page + 1:
        return False
    step = (last.baseline - line.baseline) / line.size
    turned = line.page != last.page or step < 0  # to the next page or column
    ended, listed = bool(_SENTENCE_END.search(last.text)), bool(MARKER.match(paragraph[0].text))
    full = _is_full(last, line, near)
    if marker := MARKER.match(line.text):
        # A sentence may wrap just before its last number, or before a dash.
        may_be_prose = marker["number"] not in (None, "1") or line.text[0] in "-–"
        unpunctuated = is_thai(last.text[-1]) and line.text[0] != "("
        if listed or ended or not full or not may_be_prose or line.bold or unpunctuated:
            return False
    if not turned and (step > leading or not last.overlaps(line)):
        return False
    if line.text[0].islower() and not ended:
        return True
    if not full or last.bold != line.bold:
        return False
    indent = (line.left - last.left) / line.size
    if turned:
        leaves_list = listed and (line.text[0].isupper() or -LONG_WORD < indent < -_INDENT / 2)
        return not ended and not last.bold and not leaves_list
    if listed:
        return indent > -_INDENT / 2 and not (ended and len(paragraph) == 1 and indent < _INDENT / 2)
    return indent < _INDENT or (not ended and last.bold)


def _is_full(last: Line, line: Line, near: Sequence[Line]) -> bool:
    """Whether `last` had no room for the first word of `line`."""
    edge = max(other.right for other in near if other is last or (other.overlaps(last) and other.size <= last.size))
    word = line.text.split()[0]
    width = (line.right - line.left) * (len(word) + 1) / len(line.text)
    if is_thai(word[0]) and last.right - last.left < (edge - last.left) / 3:
        return False
    # Some producers wrap Thai only at spaces, so its whole first phrase counts as a word.
    return edge - last.right < _WIDE_LETTERS * width + line.size
