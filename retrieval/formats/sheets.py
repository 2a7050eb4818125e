"""Tables that are whole files: CSV and JSON Lines."""

from __future__ import annotations

import csv
import html
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from itertools import islice

from models.errors import VisaoError
from retrieval.documents import Document
from retrieval.formats.decoding import decode
from retrieval.formats.labels import governs_access
from retrieval.formats.parts import Part, typed_parts, write
from retrieval.formats.tables import Cell, check_size, faq_columns, table_parts
from retrieval.formats.web import fragment_parts

_DELIMITERS = ",;\t|"
_SAMPLE_ROWS = 30
_EXCEL_HINT = re.compile(r"\"?sep=(.)\"?\n")
_HTML = re.compile(
    r"</(?:p|div|span|a|b|i|u|em|strong|li|ul|ol|table|h[1-6]|s|del)>|<(?:br ?/?|p|li)>|<!--", re.IGNORECASE
)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{2,6}|#x[0-9a-fA-F]{2,5});")


def _cell(text: str) -> Cell:
    if _HTML.search(text):
        return fragment_parts(text if "</p>" in text or "<br" in text else text.replace("\n", "<br>"))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    lines = text.strip().splitlines()
    return list(typed_parts([("\n".join(lines), False)])) if len(lines) > 1 else [Part("paragraph", text)]


def sheet_parts(rows: Sequence[Sequence[str]], *, headed: bool = False) -> Iterator[Part]:
    check_size(len(rows) * max(map(len, rows), default=0))
    return table_parts([[_cell(text) if text else () for text in row] for row in rows], headed=headed, sheet=True)


def read_csv(content: bytes) -> Document:
    text = decode(content)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    if hint := _EXCEL_HINT.match(text):
        text = text[hint.end() :]
    delimiter = hint[1] if hint else max(_DELIMITERS, key=lambda each: _regularity(text, each))
    reader = csv.reader(StringIO(text + "\n\0"), delimiter=delimiter, skipinitialspace=True)
    rows = list(reader)
    # An open quote swallows the rows below it, with their marks of what is internal, and our closing NUL.
    if (last := rows.pop()) != ["\0"]:
        line = reader.line_num - "".join(last).count("\n")
        raise VisaoError(
            f"a quotation mark in line {line} is never closed; close it, or save the file from a spreadsheet"
        )
    # A delimiter in an unquoted answer cuts it short, and shifts the columns after it.
    top = next((at for at, row in enumerate(rows[:_SAMPLE_ROWS]) if faq_columns(row)), len(rows))
    for number, row in enumerate(rows[top:], top + 1):
        if any(row[len(rows[top]) :]):
            raise VisaoError(f"row {number} has more cells than the header; put quotation marks around its answer")
    return write(sheet_parts([row for row in rows if any(row)]))


def _regularity(text: str, delimiter: str) -> tuple[bool, int, int]:
    """Best is a delimiter that brings out a column of questions, then one that gives most rows one width."""
    rows = list(islice(csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True), _SAMPLE_ROWS))
    widths = [len(row) for row in rows if len(row) > 1]
    width = max(widths, key=widths.count, default=0)
    return any(map(faq_columns, rows)), widths.count(width), width


def read_jsonl(content: bytes) -> Document:
    records: list[dict[str, str]] = []
    for number, line in enumerate(decode(content).split("\n"), 1):
        try:
            if line.strip():
                records.append(dict(_fields(json.loads(line).items())))
        except (ValueError, AttributeError, RecursionError) as error:
            example = '{"question": "…", "answer": "…"}'
            raise VisaoError(f"line {number} is not a JSON object; write one such as {example} on each line") from error
    names = list(dict.fromkeys(name for record in records for name in record))
    check_size(len(records) * len(names))
    return write(sheet_parts([names, *([record.get(name, "") for name in names] for record in records)], headed=True))


def _fields(items: Iterable[tuple[str, object]]) -> Iterator[tuple[str, str]]:
    for name, value in items:
        if isinstance(value, dict):
            # "metadata": {"internal": true} counts as if it stood beside the answer.
            yield from ((key if governs_access(key) else f"{name} {key}", text) for key, text in _fields(value.items()))
        elif isinstance(value, list):
            texts = [str(each) for each in value if not isinstance(each, dict | list)]
            yield name, "\n".join(f"- {text}" for text in texts) if len(texts) > 1 else "".join(texts)
        else:
            yield name, "" if value is None else str(value)
