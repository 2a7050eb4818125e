"""Tables, found from how lines stand side by side, so that they need no rules."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from retrieval.formats.pdf.clusters import is_thai
from retrieval.formats.pdf.lines import LONG_WORD, Line

Stack = list[Line]  # lines close below one another: a paragraph or a cell
Grid = list[list[Stack]]

_LOOSE_LEADING = 2.1  # ems: a table may space its lines wider than the text does
_TALL_CELL = 12.0
_PROSE_CHARS = 28  # a column of a page has longer lines than this
_PROSE_SHARE = 0.5


def find_grids(lines: Sequence[Line], leading: float) -> Iterator[Line | Grid]:
    """The lines in order, but for those of each table, which come as its rows. `leading` is in ems."""
    rows = _rows(lines, leading)
    tabular = [len(row) > 1 for row in rows]
    for at in range(1, len(rows)):
        # What is left of a row that a page cut, or of one whose other cells are empty.
        last = rows[at - 1]
        if tabular[at - 1] and len(last) > 1 and not tabular[at] and _is_within(rows[at][0], last[1:]):
            tabular[at] = True
    for is_tabular, group in groupby(zip(rows, tabular, strict=True), key=lambda pair: pair[1]):
        run = [row for row, _ in group]
        if not is_tabular or sum(len(row) > 1 for row in run) < 2:
            yield from (line for row in run for line in _as_prose(row))
        elif _are_page_columns(run):
            for _, own in groupby(run, key=lambda row: row[0][0].page):
                yield from (
                    line for column in zip(*_aligned(list(own)), strict=True) for cell in column for line in cell
                )
        else:
            yield _rejoined(_aligned(run))


def _extent(stack: Stack) -> tuple[float, float]:
    return min(line.left for line in stack), max(line.right for line in stack)


def _rows(lines: Sequence[Line], leading: float) -> Grid:
    rows: Grid = []
    for line in lines:
        row = rows[-1] if rows else []
        last = row[-1][-1] if row else None
        if not last or last.page != line.page:
            rows.append([[line]])
        elif _is_next_below(row, line, leading) and (len(row) == 1 or line.left >= _extent(row[-2])[1]):
            row[-1].append(line)
        elif line.left >= last.right - 1 and (own := _lines_beside(row, line)):
            if own < len(row[-1]):
                rows.append(row := [row[-1][-own:]])
                del rows[-2][-1][-own:]
            row.append([line])
        else:
            rows.append([[line]])
    return rows


def _is_next_below(row: list[Stack], line: Line, leading: float) -> bool:
    above = row[-1][-1]
    runs_on = line.text[0].islower() or (len(row) > 1 and is_thai(line.text[0]))
    if not runs_on and line.left < above.left - LONG_WORD * line.size:
        return False  # a paragraph under the last cell
    reach = max(leading, _LOOSE_LEADING if runs_on else 0) * line.size
    return above.overlaps(line) and above.is_sized_like(line) and 0 < above.baseline - line.baseline < reach


def _lines_beside(row: list[Stack], line: Line) -> int:
    """How many of the row's last lines make the cell to the left of `line`. A paragraph may stand right above it."""
    stack = row[-1]
    top, bottom = max(cell[0].baseline for cell in row), min(cell[-1].baseline for cell in row)
    # A taller cell may begin above its neighbours. A page's next column begins far above.
    if not bottom - line.size < line.baseline < top + _TALL_CELL * line.size:
        return 0
    if len(row) > 1:
        return len(stack)
    return next((count for count, each in enumerate(reversed(stack)) if each.right > line.left + 1), len(stack))


def _is_within(stack: Stack, cells: Sequence[Stack]) -> bool:
    return abs(stack[0].size - cells[0][0].size) < 1 and any(abs(stack[0].left - cell[0].left) < 2 for cell in cells)


def _as_prose(row: list[Stack]) -> list[Line]:
    """A lone row is a line with a wide space or a tab in it, or else the page's columns."""
    lines: list[Line] = []
    for line in (line for stack in row for line in stack):
        if lines and lines[-1].is_level_with(line):
            line = lines.pop().joined(line)
        lines.append(line)
    return lines


def _are_page_columns(rows: Grid) -> bool:
    """Some producers draw two columns a line at a time, across the page. Their sentences run on downwards."""
    firsts = [row[0][0].text for row in rows]
    running = sum(text[0].islower() and len(text) > _PROSE_CHARS for text in firsts)
    return all(len(cell) == 1 for row in rows[:-1] for cell in row) and running > _PROSE_SHARE * len(rows)


def _aligned(rows: Grid) -> Grid:
    """A row that lacks cells takes its columns from the nearest full row."""
    width = max(map(len, rows))
    full = next(row for row in rows if len(row) == width)
    aligned: Grid = []
    for row in rows:
        full = row if len(row) == width else full
        cells: list[Stack] = [[] for _ in range(width)]
        for cell in row:
            left, right = _extent(cell)
            shared = [min(right, end) - max(left, start) for start, end in map(_extent, full)]
            cells[shared.index(max(shared))] += cell
        aligned.append(row if row is full else cells)
    return aligned


def _rejoined(rows: Grid) -> Grid:
    """Without the header that each page repeats, and with the rest of a cut row put back in it."""

    def words(row: list[Stack]) -> list[str]:
        return [line.text.strip() for cell in row for line in cell]

    joined = rows[:1]
    for row in rows[1:]:
        first = next(cell[0] for cell in row if cell)
        turned = first.page > max(line.page for cell in joined[-1] for line in cell)
        if words(row) == words(rows[0]):
            continue
        if not row[0] and (turned or first.text[0].islower()):
            joined[-1] = [above + cell for above, cell in zip(joined[-1], row, strict=True)]
        else:
            joined.append(row)
    return joined
