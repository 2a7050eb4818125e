"""Word documents. python-docx opens the package; its paragraphs omit insertions and controls, so we walk the XML."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from lxml.etree import _Element as Element

from retrieval.documents import Document
from retrieval.formats.damage import write_undamaged
from retrieval.formats.labels import marks_internal, means
from retrieval.formats.office import opened
from retrieval.formats.parts import BOLD_LEVEL, PAGE_BREAK, Part, is_heading_like, page_breaks, tidy, typed_parts
from retrieval.formats.tables import Cell, table_parts
from retrieval.formats.word_styles import Styles, W, child_value, is_on

_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_UNSEEN = {f"{W}del", f"{W}moveFrom", f"{W}pPr", _FALLBACK}
_CHARACTERS = {
    f"{W}tab": " ", f"{W}ptab": " ", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-",
    f"{W}lastRenderedPageBreak": PAGE_BREAK,
}  # fmt: skip
_LARGER = (1.6, 1.3, 1.15)  # than the body: a line with no heading style is then a heading of level 1, 2 or 3
_THAI = re.compile("[\u0e01-\u0e5b]")


def read_docx(content: bytes) -> Document:
    with opened(content, ".docx") as file:
        package = docx.Document(file)
        related = {each.reltype: each.target_part for each in package.part.rels.values() if not each.is_external}
        numbering, footnotes, endnotes = (
            parse_xml(related[kind].blob) if kind in related else None
            for kind in (RELATIONSHIP_TYPE.NUMBERING, RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)
        )
        body = package.element.body
        reader = _Reader(Styles(package.styles.element, numbering), body)
        parts = list(reader.blocks(body))
        for notes in (footnotes, endnotes):
            for note in () if notes is None else notes:
                if (f"{note.tag!s}Reference", note.get(f"{W}id")) in reader.cited:
                    parts += reader.blocks(note)
        properties = package.core_properties
        internal = marks_internal(
            ("status", value) for value in (properties.content_status, properties.keywords, properties.category)
        )
        # Only Word records where its pages ended.
        paged = next(body.iter(f"{W}lastRenderedPageBreak"), None) is not None
        return replace(write_undamaged(parts, paged=paged), internal=internal)


class _Reader:
    def __init__(self, styles: Styles, body: Element) -> None:
        self.styles = styles
        self.cited: set[tuple[str, str | None]] = set()
        sizes: Counter[float] = Counter()
        for paragraph in body.iter(f"{W}p"):
            for run in paragraph.iterchildren(f"{W}r"):
                text = run.findtext(f"{W}t", "")
                sizes[self._look(paragraph, run, text)[1]] += len(text)
        self.body_size = max(sizes, key=sizes.__getitem__, default=20.0)

    def blocks(self, container: Element) -> Iterator[Part]:
        for child in container:
            if child.tag == f"{W}p":
                yield from self._paragraph(child)
            elif child.tag == f"{W}tbl":
                yield from self._table(child)
            elif child.tag not in _UNSEEN and not _is_placeholder(child):
                yield from self.blocks(child)

    def _look(self, paragraph: Element, run: Element, text: str) -> tuple[bool, float]:
        """Whether a run is bold, and its size. Word keeps both apart for Thai."""
        properties = self.styles.of_run(paragraph, run)
        bold, size = ("bCs", "szCs") if _THAI.search(text) else ("b", "sz")
        return is_on(properties.get(bold)), float(properties.get(size) or properties.get("sz") or 20)

    def _runs(self, paragraph: Element, within: Element, boxes: list[Element]) -> Iterator[tuple[str, Element]]:
        for child in within:
            if child.tag == f"{W}r":
                properties = self.styles.of_run(paragraph, child)
                if not any(is_on(properties.get(name)) for name in ("vanish", "strike", "dstrike")):
                    yield "".join(self._characters(child, boxes)), child
            elif child.tag not in _UNSEEN and not _is_placeholder(child):
                yield from self._runs(paragraph, child, boxes)

    def _characters(self, run: Element, boxes: list[Element]) -> Iterator[str]:
        for child in run:
            if child.tag == f"{W}t":
                yield child.text or ""
            elif child.tag in _CHARACTERS:
                yield _CHARACTERS[child.tag]
            elif child.tag in (f"{W}footnoteReference", f"{W}endnoteReference"):
                self.cited.add((child.tag, child.get(f"{W}id")))
            else:
                boxes += _text_boxes(child)

    def _paragraph(self, paragraph: Element) -> Iterator[Part]:
        boxes: list[Element] = []
        runs = [(text, *self._look(paragraph, run, text)) for text, run in self._runs(paragraph, paragraph, boxes)]
        text = tidy("".join(own for own, _, _ in runs))
        looks = [(bold, size) for own, bold, size in runs if tidy(own).strip(f" {PAGE_BREAK}")]
        style = self.styles.of_paragraph(paragraph)
        if not looks or style.is_contents or means(text.strip(PAGE_BREAK), "contents"):
            yield Part("paragraph", page_breaks(text))
        else:
            size = min(size for _, size in looks) / self.body_size
            number = self.styles.next_number(style) if style.is_listed else None
            if style.level or (size >= _LARGER[-1] and is_heading_like(text)):
                yield Part("heading", text, style.level or 1 + sum(size < step for step in _LARGER))
            elif style.is_listed:
                numbered_heading = number and all(bold for bold, _ in looks) and is_heading_like(text)
                yield Part("heading", text, BOLD_LEVEL) if numbered_heading else Part("item", text, number=number)
            else:
                yield from typed_parts((own, bold or own == PAGE_BREAK) for own, bold, _ in runs)
        for box in boxes:
            yield from self.blocks(box)

    def _table(self, table: Element) -> Iterator[Part]:
        rows: list[list[Cell]] = []
        own_rows = [row for row in _own(table, "tr") if row.find(f"{W}trPr/{W}del") is None]
        for row in own_rows:
            cells: list[Cell] = [()] * _count(row, "trPr/gridBefore", 0)
            for cell in _own(row, "tc"):
                merged = child_value(cell, "tcPr/vMerge") not in (None, "restart")
                if merged and rows and len(cells) < len(rows[-1]):
                    cells.append(_unpaged(rows[-1][len(cells)]))
                else:
                    cells.append([part for part in self.blocks(cell) if part.text or part.cells])
                cells += [()] * (_count(cell, "tcPr/gridSpan", 1) - 1)
            rows.append(_one_page_break(cells))
        headed = bool(own_rows) and is_on(child_value(own_rows[0], "trPr/tblHeader"))
        return table_parts(rows, headed=headed)


def _own(parent: Element, name: str) -> Iterator[Element]:
    """Rows or cells, through any content controls around them."""
    for child in parent:
        if child.tag == W + name:
            yield child
        elif child.tag in (f"{W}sdt", f"{W}sdtContent", f"{W}customXml"):
            yield from _own(child, name)


def _count(element: Element, path: str, default: int) -> int:
    return min(int(child_value(element, path) or default), 63)  # Word's most columns


def _text_boxes(drawing: Element) -> Iterator[Element]:
    for child in drawing:
        if child.tag == f"{W}txbxContent":
            yield child
        elif child.tag != _FALLBACK:  # a copy, for older versions of Word
            yield from _text_boxes(child)


def _is_placeholder(element: Element) -> bool:
    return element.tag == f"{W}sdt" and element.find(f"{W}sdtPr/{W}showingPlcHdr") is not None


def _one_page_break(cells: list[Cell]) -> list[Cell]:
    """Word marks a page's end in each cell of the row that it cuts."""
    first = next((at for at, cell in enumerate(cells) if any(PAGE_BREAK in part.text for part in cell)), len(cells))
    return [*cells[: first + 1], *map(_unpaged, cells[first + 1 :])]


def _unpaged(cell: Cell) -> Cell:
    return [replace(part, text=part.text.replace(PAGE_BREAK, "")) for part in cell]
