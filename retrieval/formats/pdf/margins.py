"""Running headers, footers and page numbers."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from retrieval.formats.labels import means, pattern_of
from retrieval.formats.pdf.lines import Line, Page

_EDGE = 0.13  # of a page's height: where a running line may stand
_MARGIN = 0.06  # small print out here is a browser's own header, even on a single page
_REPEATED = 0.3  # of the pages; odd and even ones may differ
_EDGE_ROWS = 3
_SMALL = 0.95
_NUMBER = re.compile(r"\d{1,6}")
_PAGE_NUMBER = re.compile(
    rf"[-–\s]*(?:{pattern_of('page').pattern}\s*)?\d{{1,4}}(?:\s*(?:/|[^\W\d]\S{{1,3}})\s*\d{{1,4}})?[-–\s]*",
    re.IGNORECASE,
)
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){5}\s*\d{0,4}\s*$")


def body_size(lines: Iterable[Line]) -> float:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=1.0)


def without_margins(pages: Sequence[Page]) -> list[list[Line]]:
    """The lines of each page, without the running ones and without a table of contents."""
    body = body_size(line for page in pages for line in page.lines)
    edges = [(page, list(_edge_rows(page, side))) for page in pages for side in (1, -1)]
    seen = defaultdict(set)
    for row in (row for _, rows in edges for row in rows):
        for key in _keys(row, body):
            seen[key].add(row[0].page)
    dropped: set[Line] = set()
    for page, rows in edges:
        for row in rows:
            repeats = max((seen[key] for key in _keys(row, body)), key=len)
            # A chapter's own header is on a few pages in a row.
            often = len(repeats) >= max(2, _REPEATED * len(pages)) or len(repeats) > _EDGE_ROWS
            is_title = row[0].size > body and row[0].page == min(repeats)
            names_columns = len(row) > 1 and all(line.bold for line in row)
            if not (often and not is_title and not names_columns) and not _is_marginal(row, page, body):
                break
            dropped.update(row)
    return [[line for line in page.lines if line not in dropped and not _is_contents(line)] for page in pages]


def _is_contents(line: Line) -> bool:
    return bool(_CONTENTS_ENTRY.search(line.text)) or means(line.text, "contents")


def _edge_rows(page: Page, side: int) -> Iterator[list[Line]]:
    """From the top (1) or the bottom (-1) inwards."""
    edge, reach = page.top if side > 0 else page.bottom, _EDGE * (page.top - page.bottom)
    near = sorted(
        (line for line in page.lines if abs(edge - line.baseline) < reach), key=lambda line: -side * line.baseline
    )
    for _ in range(_EDGE_ROWS):
        if row := [line for line in near if line.is_level_with(near[0])]:
            yield row
            near = near[len(row) :]


def _keys(row: Sequence[Line], body: float) -> Iterator[tuple[str, int]]:
    """A row recurs at one height, either unchanged or with a number that counts the pages."""
    text, height = " ".join(line.text.strip() for line in row), round(row[0].baseline / 3)
    yield text, height
    if row[0].size <= body and not text.endswith("."):
        for number in _NUMBER.finditer(text):
            yield f"{text[: number.start()]}<{int(number[0]) - row[0].page}>{text[number.end() :]}", height


def _is_marginal(row: Sequence[Line], page: Page, body: float) -> bool:
    outside = min(page.top - row[0].baseline, row[0].baseline - page.bottom) < _MARGIN * (page.top - page.bottom)
    numbered = [bool(_PAGE_NUMBER.fullmatch(line.text)) for line in row]
    return all(numbered) or (outside and (any(numbered) or row[0].size < _SMALL * body))
