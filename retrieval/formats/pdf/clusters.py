"""Glyphs joined into runs of text, with spaces where the producer left only gaps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter
from unicodedata import category

from retrieval.formats.pdf.glyphs import Box, Stroke

# Distances are in ems: multiples of the font's size.
SAME_LINE = 0.55  # takes in superscripts
_WORD_GAP = 0.17
_THAI_GAP = 0.21  # LibreOffice sets a fifth of an em between Thai and digits
_LETTER_SPACING = 0.25  # at most; justified Thai spreads its letters
_CELL_GAP = 0.6
_STRETCHED_SPACE = 1.6  # in a justified line
_STRETCHED_IN_SENTENCE = 4.0  # before a word in lower case
_NEAR_ROWS = 4


@dataclass(slots=True)
class Cluster:
    """A letter with its marks, and with any space that follows it."""

    text: str
    left: float
    right: float
    stroke: Stroke


def is_thai(character: str) -> bool:
    return "\u0e01" <= character <= "\u0e5b"


def runs_of(strokes: Sequence[Stroke], shapes: Sequence[Box]) -> Iterator[list[Cluster]]:
    """A wide gap or a table's rule ends a run, so each cell has its own."""
    rules = [box for box in shapes if box[2] - box[0] < 2.5 < box[3] - box[1]]
    # A line may be drawn one font at a time.
    rows = [letters for row in _rows(strokes) if (letters := _with_spaces(sorted(row, key=attrgetter("left"))))]
    gaps = [_gaps(letters) for letters in rows]
    cuts = [
        {at for at, gap in own if _ends_cell(row[at - 1], row[at], gap, rules)}
        for row, own in zip(rows, gaps, strict=True)
    ]
    draws_spaces = any(letter.text.endswith(" ") for letters in rows for letter in letters)
    for number, letters in enumerate(rows):
        # The widest cell of a column leaves only a space's width, but the next cell is in line with its neighbours.
        near = range(max(0, number - _NEAR_ROWS), min(len(rows), number + _NEAR_ROWS + 1)) if draws_spaces else ()
        columns = [rows[other][at].left for other in near for at in cuts[other]]
        start = 0
        for at, gap in gaps[number]:
            before, after = letters[at - 1], letters[at]
            spaced = before.text.endswith(" ")
            if at in cuts[number] or (not spaced and any(abs(after.left - left) < 0.5 for left in columns)):
                yield letters[start:at]
                start = at
            elif not spaced and _is_space(gap, before.text[0], after.text[0]):
                before.text += " "
        yield letters[start:]


def _rows(strokes: Sequence[Stroke]) -> list[list[Cluster]]:
    rows: list[list[Cluster]] = []
    for stroke in strokes:
        first = rows[-1][0].stroke if rows else None
        level = first and abs(first.baseline - stroke.baseline) < SAME_LINE * max(first.size, stroke.size)
        for text, left, right in stroke.glyphs:
            if rows and (not text or text == "\u0e33" or category(text[0]) == "Mn"):
                rows[-1][-1].text += text
                rows[-1][-1].right = max(rows[-1][-1].right, right)
            else:
                if not level:
                    rows.append([])
                    level = True
                rows[-1].append(Cluster(text, left, right, stroke))
    return rows


def _with_spaces(row: list[Cluster]) -> list[Cluster]:
    letters: list[Cluster] = []
    for cluster in row:
        if not cluster.text[0].isspace():
            letters.append(cluster)
        elif letters and (marks := cluster.text[1:]):  # a stray space, between a letter and its marks
            letters[-1].text += marks
            letters[-1].right = cluster.right
        elif letters:
            letters[-1].text = letters[-1].text.rstrip() + " "
    return letters


def _gaps(letters: list[Cluster]) -> list[tuple[int, float]]:
    """Each letter that stands apart from the one before it, and by how much more than is usual in its line."""
    gaps = [(after.left - before.right) / after.stroke.size for before, after in pairwise(letters)]
    usual = sorted(gaps)[len(gaps) // 3] if len(gaps) > 2 else 0.0
    spacing = usual if 0 < usual < _LETTER_SPACING else 0.0
    return [(at, gap - spacing) for at, gap in enumerate(gaps, 1) if gap - spacing >= _WORD_GAP]


def _ends_cell(before: Cluster, after: Cluster, gap: float, rules: Sequence[Box]) -> bool:
    stretched = _STRETCHED_IN_SENTENCE if after.text.islower() else _STRETCHED_SPACE
    widest = stretched if before.text.endswith(" ") else _CELL_GAP
    return gap > widest or any(_is_between(rule, before, after) for rule in rules)


def _is_space(gap: float, before: str, after: str) -> bool:
    # No word begins with า, and a space before it would be mended as a broken ำ.
    return after != "\u0e32" and (gap > _THAI_GAP or not (is_thai(before) or is_thai(after)))


def _is_between(rule: Box, before: Cluster, after: Cluster) -> bool:
    return before.right - 1 <= rule[0] and rule[2] <= after.left + 1 and rule[1] <= after.stroke.baseline <= rule[3]
