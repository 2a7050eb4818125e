"""Excel workbooks, as the person who saved them saw them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.worksheet import Worksheet

from retrieval.documents import Document
from retrieval.formats.labels import governs_access, marks_internal, means
from retrieval.formats.office import opened
from retrieval.formats.parts import Part, write
from retrieval.formats.sheets import sheet_parts
from retrieval.formats.tables import SHEET_LEVEL, check_size

_RANGE = re.compile(rb"<(?:\w+:)?(?:mergeCell|hyperlink) [^<>]*?\bref=[\"']([^\"']+)")
_NUMBER_FORMAT = re.compile(r"(?P<before>[^#0]*)(?P<whole>[#0,]+)(?:\.(?P<decimals>[0#]+))?(?P<after>[^#0]*)")
_FORMAT_CODES = re.compile(r"\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|[\\\"]")
_INVISIBLE_FORMAT = ";;;"
_ESCAPED_RETURN = "_x000D_"

Grid = dict[tuple[int, int], str]


def read_xlsx(content: bytes) -> Document:
    with opened(content, ".xlsx") as file:
        _check_ranges(file)
        workbook = openpyxl.load_workbook(file, data_only=True, keep_links=False)
        sheets: dict[str, list[Part]] = {}
        omissions = []
        for sheet in workbook.worksheets:
            if sheet.sheet_state != "visible" or means(sheet.title, "internal"):
                continue
            if hidden := {number for number, row in sheet.row_dimensions.items() if row.hidden}:
                omissions.append(f"sheet {sheet.title} has hidden or filtered rows, which were left out")
            if own := list(sheet_parts(_visible(sheet, hidden))):
                sheets[sheet.title] = own
    parts: list[Part] = []
    for name, own in sheets.items():
        titled = own[0].level == SHEET_LEVEL
        parts += own if titled or len(sheets) == 1 else [Part("heading", name, SHEET_LEVEL, anchor=""), *own]
    return replace(write(parts), omissions=tuple(omissions))


def _check_ranges(file: BytesIO) -> None:
    """openpyxl makes an object of every cell that a merge or a link covers."""
    with ZipFile(file) as archive:
        sheets = (archive.read(name) for name in archive.namelist() if name.endswith(".xml"))
        sizes = [CellRange(found.decode()).size for sheet in sheets for found in _RANGE.findall(sheet)]
    check_size(sum(size["rows"] * size["columns"] for size in sizes))


def _visible(sheet: Worksheet, hidden_rows: set[int]) -> list[list[str]]:
    # `iter_rows` would make every empty cell above and left of a stray one.
    cells = sheet._cells
    grid: Grid = {place: text for place, cell in cells.items() if cell.value is not None and (text := _shown(cell))}
    for merge in sheet.merged_cells.ranges:
        if shared := grid.get((merge.min_row, merge.min_col)):
            grid |= {(row, merge.min_col): shared for row in range(merge.min_row, merge.max_row + 1)}
    hidden_columns = {
        number
        for column in sheet.column_dimensions.values()
        if column.hidden and column.min and column.max
        for number in range(column.min, column.max + 1)
    }
    rows = sorted({row for row, _ in grid} - hidden_rows - set(_marked_in(hidden_columns, grid)))
    columns = sorted({column for _, column in grid} - hidden_columns)
    check_size(len(rows) * len(columns))
    return [[grid.get((row, column), "") for column in columns] for row in rows]


def _marked_in(hidden_columns: set[int], grid: Grid) -> Iterator[int]:
    """A hidden column is never quoted, yet still says which rows are internal."""
    names: dict[int, str] = {}
    for (row, column), text in sorted(each for each in grid.items() if each[0][1] in hidden_columns):
        if column not in names and governs_access(text):
            names[column] = text
        elif marks_internal([(names.get(column, ""), text)]):
            yield row


def _shown(cell: Any) -> str:
    value = cell.value
    if cell.data_type == "e" or (cell.has_style and (cell.font.strike or cell.number_format == _INVISIBLE_FORMAT)):
        return ""
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "minutes")
    if isinstance(value, date | time):
        return value.isoformat().removesuffix(":00")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _number(value, cell.number_format)
    return str(value).replace(_ESCAPED_RETURN, "")


def _number(value: float, number_format: str) -> str:
    """With the cell's percent sign, currency, decimals and leading zeros."""
    shape = _NUMBER_FORMAT.fullmatch(_FORMAT_CODES.sub(r"\1", number_format.partition(";")[0]))
    if not shape:
        return f"{value:.15g}"
    scaled = value * 100 if "%" in shape["after"] else value
    grouping = "," if "," in shape["whole"] else ""
    digits = f"{scaled:0{shape['whole'].count('0')}{grouping}.{len(shape['decimals'] or '')}f}"
    return f"{shape['before']}{digits}{shape['after']}"
