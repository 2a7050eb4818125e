"""CSV that a spreadsheet shows as text, and never runs."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable

# Where lists are parted by semicolons or tabs, a spreadsheet may begin a new cell after one of those.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=(?:[^\S\t\r\n]|[\"\ufeff])*+[=+\-@＝＋－＠])")


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode()


def _cell(value: object) -> object:
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value
