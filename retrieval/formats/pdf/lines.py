"""A page's lines, each with its place, size, weight and list marker."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from pypdfium2 import PdfDocument

from retrieval.formats.parts import MARKER
from retrieval.formats.pdf.clusters import SAME_LINE, Cluster, runs_of
from retrieval.formats.pdf.glyphs import Box, read_drawing

# Distances are in ems: multiples of the font's size.
_BULLET_REACH = 3.0
LONG_WORD = 6.0
_LONG_LINE = 15
_LEAST_JUSTIFIED = 3  # lines end at a justified edge, and this many for each that crosses it
_SCAN_AREA = 0.5  # of a page, under pictures
_OUTLINED_SHAPES = 300  # letters that a designer turned into outlines
_SCAN_CHARS = 80  # a scanner's stamp or a page number is still no text
_WORD_BULLET = re.compile(r"[o\ufffd\ue000-\uf8ff]|[a-z][.)]")


@dataclass(frozen=True, slots=True)
class Line:
    text: str  # ends in a space if the producer drew one
    page: int
    left: float
    right: float
    baseline: float
    size: float
    bold: bool

    def overlaps(self, other: Line) -> bool:
        return self.left < other.right and other.left < self.right

    def is_level_with(self, other: Line) -> bool:
        return self.page == other.page and abs(self.baseline - other.baseline) < SAME_LINE * max(self.size, other.size)

    def is_sized_like(self, other: Line) -> bool:
        return abs(self.size - other.size) < 0.08 * self.size

    def joined(self, other: Line) -> Line:
        longer = max(self, other, key=lambda line: len(line.text))
        return replace(longer, text=f"{self.text.rstrip()} {other.text}", left=self.left, right=other.right)


@dataclass(frozen=True, slots=True)
class Page:
    lines: list[Line]
    bottom: float
    top: float
    is_scan: bool


def read_page(pdf: PdfDocument, number: int) -> Page:
    with closing(pdf[number]) as page:
        drawing = read_drawing(page)
    lines = [_line(run, number) for run in runs_of(drawing.strokes, drawing.shapes)]
    lines = list(_with_bullets(_with_justified_whole(lines), drawing.shapes))
    pictured = sum(map(_area, drawing.images)) > _SCAN_AREA * _area(drawing.frame)
    is_scan = (pictured or len(drawing.shapes) > _OUTLINED_SHAPES) and sum(
        len(line.text) for line in lines
    ) < _SCAN_CHARS
    return Page(lines, drawing.frame[1], drawing.frame[3], is_scan)


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _line(run: Sequence[Cluster], page: int) -> Line:
    (size, baseline), _ = Counter((each.stroke.size, each.stroke.baseline) for each in run).most_common(1)[0]
    # A surrogate pair comes as two glyphs.
    text = "".join(each.text for each in run).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return Line(text, page, run[0].left, run[-1].right, baseline, size, all(each.stroke.bold for each in run))


def _with_justified_whole(lines: list[Line]) -> list[Line]:
    """Justifying a line of few words leaves gaps as wide as a table's. It is known by ending at the common edge."""
    long = [line for line in lines if line.right - line.left > _LONG_LINE * line.size]
    edges = [
        edge
        for edge, count in Counter(round(line.right) for line in lines).items()
        if count >= _LEAST_JUSTIFIED
        and any(round(line.right) == edge for line in long)
        and count > _LEAST_JUSTIFIED * sum(line.left < edge < line.right - 1 for line in long)
    ]
    whole: list[Line] = []
    for line in lines:
        at_edge = any(abs(line.right - edge) < 1 for edge in edges)
        while at_edge and whole and whole[-1].is_level_with(line) and whole[-1].right < line.left:
            if any(abs(whole[-1].right - edge) < 1 for edge in edges):
                break  # the column to the left
            line = whole.pop().joined(line)
        whole.append(line)
    return whole


def _with_bullets(lines: list[Line], shapes: Sequence[Box]) -> Iterator[Line]:
    """Put each list's marker before its text. It may be a line of its own, or only a drawn dot."""
    dots = [box for box in shapes if 1 < box[2] - box[0] < 10 and 0.7 < (box[3] - box[1]) / (box[2] - box[0]) < 1.4]
    markers = [
        line for line in lines if MARKER.fullmatch(line.text.strip() + " ") or _WORD_BULLET.fullmatch(line.text.strip())
    ]
    owners = {
        owner: marker
        for marker in markers
        if (owner := min(_right_of(marker, lines), key=lambda line: line.left, default=None))
    }
    used = set(owners.values())
    for line in lines:
        if marker := owners.get(line):
            known = MARKER.match(marker.text.strip() + " ")
            yield (marker if known else replace(marker, text="•")).joined(line)
        elif dot := next((dot for dot in dots if _is_bullet_of(line, dot)), None):
            yield replace(line, text=f"• {line.text}", left=dot[0])
        elif line not in used:
            yield line


def _right_of(marker: Line, lines: Sequence[Line]) -> Iterator[Line]:
    reach = marker.right + _BULLET_REACH * marker.size
    return (line for line in lines if marker.right <= line.left < reach and line.is_level_with(marker))


def _is_bullet_of(line: Line, dot: Box) -> bool:
    level = line.baseline - 0.1 * line.size < dot[1] and dot[3] < line.baseline + line.size
    return level and 0 < line.left - dot[2] < 1.5 * line.size
