"""The order in which a page is read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush

import numpy as np

from retrieval.formats.pdf.lines import Line

_MAX_LINES = 3000  # a page with more is a map or a poster, and comparing all pairs would be slow


def in_reading_order(lines: Sequence[Line]) -> Iterator[Line]:
    """Producers write columns and cells in order, but may draw a box early or late: a line waits for those above it."""
    if not 0 < len(lines) <= _MAX_LINES:
        yield from lines
        return
    left, right, baseline = np.array([(line.left, line.right, line.baseline) for line in lines]).T
    is_above = (baseline[:, None] > baseline + 1) & (left[:, None] < right) & (left < right[:, None])
    awaited = is_above.sum(axis=0)
    ready = np.flatnonzero(awaited == 0).tolist()
    while ready:
        yield lines[at := heappop(ready)]
        awaited -= is_above[at]
        for freed in np.flatnonzero(is_above[at] & (awaited == 0)).tolist():
            heappush(ready, freed)
