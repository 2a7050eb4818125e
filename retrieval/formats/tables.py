"""A table from any format: questions become the headings of their answers, and other tables keep their rows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from models.errors import VisaoError
from retrieval.formats.labels import Meaning, governs_access, marks_internal, means, web_address
from retrieval.formats.parts import BOLD_LEVEL, PAGE_BREAK, Part, flatten, page_breaks

Cell = Sequence[Part]
Row = Sequence[Cell]

MAX_CELLS = 1_000_000  # 50,000 questions with twenty columns
_COLUMN_NAME_CHARS = 60
_TITLE_ROWS = 20  # how far down a header may stand, below titles and notes
SHEET_LEVEL = 2  # of headings; below the file's title
_CATEGORY_LEVEL = 3
_QUESTION_LEVEL = 4
_QUESTION_SHARE = 0.6  # a column with no known name holds questions if this many of its cells end in "?"


@dataclass(frozen=True, slots=True)
class _Record:
    cells: Row
    texts: list[str]

    @property
    def filled(self) -> list[str]:
        return [text for text in self.texts if text]


def check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise VisaoError(f"its table has {cells:,} cells and the limit is {MAX_CELLS:,}; split it")


def table_parts(rows: Sequence[Row], *, headed: bool = False, sheet: bool = False) -> Iterator[Part]:
    """`headed` says that the format marks a header. Only a `sheet` has columns that say who may read a row."""
    width = max(map(len, rows), default=0)
    check_size(len(rows) * width)
    padded = ([*row, *[()] * (width - len(row))] for row in rows)
    records = [record for row in padded if (record := _Record(row, [flatten(cell) for cell in row])).filled]
    first = 0 if headed and width > 1 and records and len(records[0].filled) > 1 else _first_row(records)
    for position, record in enumerate(records[:first]):
        if sheet and record.filled[0].startswith("#"):
            continue  # an exporter's comment
        if sheet and not position and len(record.filled) == 1 and len(record.filled[0]) <= 2 * _COLUMN_NAME_CHARS:
            yield Part("heading", record.filled[0], SHEET_LEVEL)
        else:
            yield from (part for cell in record.cells for part in cell)
    if not (records := records[first:]):
        return
    names = [text.replace(PAGE_BREAK, "") for text in records[0].texts]
    if faq_columns(names) or (len(records) > 1 and (headed or _names_columns(records[0]))):
        header, *records = records
    else:
        header, names = None, [""] * width
    if sheet:
        # A table that explains each status begins with that column, and may explain "Draft".
        explained = 0 if means(names[0], "status") and not faq_columns(names) else None
        guards = [column for column, name in enumerate(names) if governs_access(name) and column != explained]
        records = [each for each in records if not marks_internal((names[at], each.texts[at]) for at in guards)]
    if pairs := faq_columns(names) or _unnamed_pairs(names, records):
        yield Part("paragraph", page_breaks("".join(header.texts if header else [])))
        yield from _faq(names, records, pairs)
    else:
        yield from _plain(names, header, records, sheet=sheet)


def _first_row(records: Sequence[_Record]) -> int:
    """Where the table itself begins. With one column it never does."""
    opening = records[:_TITLE_ROWS]
    named = (position for position, record in enumerate(opening) if faq_columns(record.texts))
    widest = max((len(record.filled) for record in opening), default=0)
    wide = (position for position, record in enumerate(records) if len(record.filled) > max(1, widest // 2))
    return next(named, next(wide, len(records)))


def _names_columns(record: _Record) -> bool:
    return all(
        len(text) <= _COLUMN_NAME_CHARS and not text.endswith("?") and not any(map(str.isdigit, text))
        for text in record.filled
    ) and not any(text.endswith(".") and " " in text for text in record.filled)


def _columns(names: Sequence[str], meaning: Meaning) -> list[int]:
    return [
        column
        for column, name in enumerate(names)
        if len(name) <= _COLUMN_NAME_CHARS and means(name, meaning) and not means(name, "staff_notes")
    ]


def faq_columns(names: Sequence[str]) -> list[tuple[int, list[int]]]:
    """Each column of questions with its columns of answers. A table may hold one pair a language."""
    answers = _columns(names, "answer")
    questions = _columns(names, "question") or (_columns(names, "title")[-1:] if answers else [])
    answers = [column for column in sorted({*answers, *_columns(names, "detail")}) if column not in questions]
    if not questions or not answers:
        return []
    if len(answers) % len(questions):
        return [(questions[0], answers)]
    share = len(answers) // len(questions)
    return [(question, answers[rank * share : (rank + 1) * share]) for rank, question in enumerate(questions)]


def _unnamed_pairs(names: Sequence[str], records: Sequence[_Record]) -> list[tuple[int, list[int]]]:
    """Questions are known by their marks, and the answer is the longest column after them."""
    for column, name in enumerate(names):
        asked = sum(record.texts[column].endswith("?") for record in records)
        others = [at for at in range(column + 1, len(names)) if not _is_for_staff(names[at])]
        if others and (means(name, "question") or asked > _QUESTION_SHARE * len(records)):
            return [(column, [max(others, key=lambda at: sum(len(record.texts[at]) for record in records))])]
    return []


def _faq(names: Sequence[str], records: Sequence[_Record], pairs: list[tuple[int, list[int]]]) -> Iterator[Part]:
    used = {column for question, answers in pairs for column in (question, *answers)}
    categories = [column for column in _columns(names, "category") if column not in used][:1]
    links = _columns(names, "link")
    for question, answers in pairs:
        category = ""
        for record in records:
            if not any(record.texts[column] for column in answers):
                continue
            if (own := "".join(record.texts[column] for column in categories)) and own != category:
                category = own
                yield Part("heading", category, _CATEGORY_LEVEL)
            # An answer with no question carries on the one above.
            yield Part("heading", record.texts[question], _QUESTION_LEVEL, anchor=_link(record, links))
            for part in (part for column in answers for part in record.cells[column]):
                yield replace(part, level=BOLD_LEVEL, anchor=None) if part.kind == "heading" else part


def _plain(names: Sequence[str], header: _Record | None, records: Sequence[_Record], *, sheet: bool) -> Iterator[Part]:
    links = _columns(names, "link") if sheet else []
    shown = [
        column
        for column, name in enumerate(names)
        if any(record.texts[column] for record in records)
        and column not in links
        and not (means(name, "staff_notes") or (sheet and _is_for_staff(name)))
    ]
    if header:
        yield Part("header", cells=tuple(header.texts[column] for column in shown))
    for record in records:
        yield Part("row", cells=tuple(record.texts[column] for column in shown), anchor=_link(record, links))


def _is_for_staff(name: str) -> bool:
    return means(name, "staff_notes") or means(name, "internal") or means(name, "public")


def _link(record: _Record, columns: Sequence[int]) -> str | None:
    """Empty for a row with no link, which must not inherit the link of the row above."""
    return next(filter(None, (web_address(record.texts[column]) for column in columns)), "") if columns else None
