"""Web pages, and the HTML that help desks export into a table's cells."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count

from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring

from models.errors import VisaoError
from retrieval.documents import Document
from retrieval.formats.decoding import decode
from retrieval.formats.labels import marks_internal, means, web_address
from retrieval.formats.parts import BOLD_LEVEL, Part, Run, flatten, is_heading_like, tidy, typed_parts, write
from retrieval.formats.tables import Cell, check_size, table_parts
from retrieval.formats.visibility import HEADINGS, article_of, drop_hidden

# With no <body> tag, the parser leaves a page's first elements in its head.
_BLOCKS = {
    "html", "head", "body", "p", "div", "section", "article", "main", "header", "aside", "blockquote", "pre", "figure",
    "figcaption", "details", "summary", "dl", "dt", "dd", "ul", "ol", "li", "table", "tr", "td", "th", "caption", "hr",
    "form", "address", "fieldset", "legend", "center", "button", *HEADINGS,
}  # fmt: skip
_LABELS = {"summary", "dt", "button", "legend"}  # each names what follows it
_BOLD_STYLE = re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)")
_LIGHT_STYLE = re.compile(r"font-weight\s*:\s*(?:normal|[1-4]00)")
_SITE_NAME = re.compile(r" [|–—·•-] (?!.* [|–—·•-] ).*")
_MAX_SPAN = 100  # of a cell, in rows or columns


def parse_html(text: str) -> HtmlElement:
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        page = document_fromstring(text.encode(errors="replace"), parser)
    except etree.ParserError:
        return document_fromstring("<p></p>")
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise VisaoError("its HTML is nested too deeply or is broken; close its tags")
    return page


def read_html(content: bytes) -> Document:
    page = parse_html(decode(content))
    fields = [(meta.get("name", ""), meta.get("content", "")) for meta in page.iter("meta")]
    url = web_address("".join(page.xpath("//link[@rel='canonical']/@href")[:1]))
    headlines = page.xpath("//h1[not(ancestor::nav or .//a)]")
    title = _SITE_NAME.sub("", tidy(page.findtext(".//title") or ""))
    structured = list(_structured_faq(page))
    article = article_of(page)
    parts = list(_parts(article))
    if len(headlines) == 1 and (headline := tidy(headlines[0].text_content())) and headline in title:
        title = headline
    # A page that a script fills in may still declare its questions to search engines.
    if all(part.kind == "heading" for part in parts):
        parts += structured
    return replace(write(parts, title=title), url=url, internal=marks_internal(fields))


def fragment_parts(html: str) -> list[Part]:
    fragment = parse_html(html)
    drop_hidden(fragment)
    return [replace(part, anchor=None) for part in _parts(fragment)]


def _structured_faq(page: HtmlElement) -> Iterator[Part]:
    entries: list[dict[str, object]] = []

    def collect(entry: dict[str, object]) -> dict[str, object]:
        entries.append(entry)
        return entry

    for script in page.xpath("//script[@type='application/ld+json']/text()"):
        with suppress(ValueError, RecursionError):
            json.loads(script, object_hook=collect)
    for entry in entries:
        if isinstance(answer := entry.get("acceptedAnswer"), dict):
            yield Part("heading", str(entry.get("name", "")), 2)
            yield from fragment_parts(str(answer.get("text", "")))


def _parts(element: HtmlElement) -> Iterator[Part]:
    if element.tag in HEADINGS:
        text = tidy("".join(text for text, _ in _runs(element)))
        if not means(text, "contents"):
            yield Part("heading", text, int(str(element.tag)[1]), anchor=_anchor(element))
    elif element.tag == "table":
        yield from _table(element)
    elif element.tag in ("ul", "ol"):
        yield from _list(element)
    elif element.tag in _LABELS and not any(True for _ in element.iter(*HEADINGS)):
        text = flatten(list(_flow(element)))
        heading = Part("heading", text, BOLD_LEVEL, anchor=_anchor(element))
        yield heading if is_heading_like(text) else Part("paragraph", text)
    else:
        yield from _flow(element)


def _flow(element: HtmlElement) -> Iterator[Part]:
    """The blocks within `element`, and the loose text between them."""
    runs = [_run(element.text, element)]
    for child in element:
        if child.tag in _BLOCKS or next(child.iterdescendants(*_BLOCKS), None) is not None:
            yield from typed_parts(runs)
            yield from _parts(child)
            runs = []
        else:
            runs += _runs(child)
        runs.append(_run(child.tail, element))
    yield from typed_parts(runs)


def _run(text: str | None, within: HtmlElement, bold: bool = False) -> Run:
    return (text or "") if within.tag == "pre" else (text or "").replace("\n", " "), bold


def _runs(element: HtmlElement, bold: bool = False) -> Iterator[Run]:
    style = element.get("style", "")
    bold = (bold or element.tag in ("b", "strong") or bool(_BOLD_STYLE.search(style))) and not _LIGHT_STYLE.search(
        style
    )
    yield ("\n", bold) if element.tag == "br" else _run(element.text, element, bold)
    for child in element:
        yield from _runs(child, bold)
        yield _run(child.tail, element, bold)


def _anchor(heading: HtmlElement) -> str:
    """Its own id, one within it, or that of the section that it opens. Without one, the link is to the page."""
    before, parent = heading.getprevious(), heading.getparent()
    holders = [*heading.iter("*")]
    if before is not None and before.tag in ("a", "span") and not before.text_content().strip():
        holders.append(before)
    if parent is not None and (before is None or before in holders):
        holders.append(parent)
    name = next(filter(None, (each.get("id") or each.get("name") for each in holders)), "")
    return "" if web_address(name) else name


def _list(listing: HtmlElement) -> Iterator[Part]:
    start = listing.get("start", "")
    numbers = count(int(start) if start.isdecimal() and len(start) < 4 else 1)
    yield Part("paragraph", listing.text or "")
    for item in listing:
        parts = [part for part in _parts(item) if part.text.strip() or part.cells]
        # A bold line is an item's label, unless the list is an accordion of questions.
        if item.tag == "li" and parts and not parts[0].cells and not _opens_section(parts):
            number = next(numbers) if listing.tag == "ol" else None
            own = next((at for at, part in enumerate(parts) if at and part.kind != "paragraph"), len(parts))
            parts[:own] = [Part("item", " ".join(part.text for part in parts[:own]), number=number)]
        yield from parts
        yield Part("paragraph", item.tail or "")


def _opens_section(parts: list[Part]) -> bool:
    first = parts[0]
    return len(parts) > 1 and (first.anchor is not None or first.text.endswith("?"))


def _table(table: HtmlElement) -> Iterator[Part]:
    own_rows = table.xpath("./tr | ./*[not(self::table)]/tr")
    if table.get("role") == "presentation" or table.xpath(".//table | .//td//h1 | .//td//h2") or not own_rows:
        yield from _flow(table)  # a page's layout
        return
    yield from (Part("paragraph", caption.text_content()) for caption in table.iterchildren("caption"))
    rows: list[dict[int, Cell]] = [{} for _ in own_rows]
    for number, row in enumerate(own_rows):
        column = 0
        for cell in row.iterchildren("td", "th"):
            while column in rows[number]:
                column += 1
            parts, across = list(_flow(cell)), _span(cell, "colspan")
            check_size(len(rows) * (column + across))
            for spanned in rows[number : number + _span(cell, "rowspan")]:
                spanned.update({column + step: () if step else parts for step in range(across)})
    grid = [[row.get(column, ()) for column in range(max(row, default=-1) + 1)] for row in rows]
    yield from table_parts(grid, headed=bool(table.xpath("./thead") or not own_rows[0].xpath("./td")))


def _span(cell: HtmlElement, name: str) -> int:
    value = cell.get(name, "").strip()
    return min(max(1, int(value[:4])), _MAX_SPAN) if value.isdecimal() else 1
