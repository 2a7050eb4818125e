"""A quote is a raw slice of a document. This takes the markup out of it and keeps every word."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import PurePosixPath

import regex
from markdown_it import MarkdownIt
from markdown_it.token import Token

from language.spans import Span

_MARKDOWN_SUFFIXES = {".md", ".markdown"}
# A slice may begin in the middle of anything, so indents, underlines and "[label]:" mean nothing in it.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable(["code", "lheading", "reference"])
_LINE_BREAK_TAG = regex.compile(r"<br\s*/?>")
_STYLE_TAG = regex.compile(
    r"`[^`]*`(*SKIP)(*FAIL)|</?(?:a|b|i|u|em|strong|span|kbd|code|mark|small|font)(?:\s[^<>]*)?>"
)
_ROW_BREAK = regex.compile(r"\|[ \t]*\r?\n(?:[-:| \t]+\r?\n)*[ \t]*\|")  # with the rule under a header
_CELL_BORDER = regex.compile(r"(?:`[^`]*`|\\.|\]\([^)]*\))(*SKIP)(*FAIL)|[ \t]*\|[| \t]*")
# A slice that begins within a list has lost the "1." that let the next numbers begin items.
_ITEM_START = regex.compile(r"\n(?=[ \t]*(?:\d{1,3}[.)] |•))")
# Other sources are literal, but for the marks of blocks and for bars with a plain space on both sides.
_BLOCK_BREAK = regex.compile(
    r"(?<= )\|\n[-| \n]*\| |\n\s*\n(?:#{1,6} |\|[-| \n]*\| |\| )?|\n(?=[ \t]*(?:[-*+•]|\d{1,3}[.)]) )|\n(?=.* \| )"
)
_BULLET = regex.compile(r"^[ \t]*[-*+] ")
_SPACED_BORDER = regex.compile(r"(?:^| +)\|(?: +\|)*(?: +|$)")
# Markdown would read emphasis into a dial code (*123*1#) or a product (2*3*4). Code spans are skipped.
_LITERAL_STARS = regex.compile(r"`[^`]*`(*SKIP)(*FAIL)|(?<![\\*])\*\d[\w*]*#|(?<=\d)\*(?=\d)")
# Half of a bold pair whose other half lies outside the slice; not a dial code (**21*) or a mask (****1234).
_LONE_BOLD = regex.compile(r"(?<![*\d])\*\*(?![*\d])")
_CELL_SEPARATOR = " – "


def readable(quote: str, source: str) -> str:
    is_markdown = PurePosixPath(source).suffix.lower() in _MARKDOWN_SUFFIXES
    raw_lines = _markdown_lines(quote) if is_markdown else _literal_lines(quote)
    lines = [line for raw in raw_lines if (line := " ".join(raw.split()))]
    if len(lines) == 1:
        lines[0] = lines[0].removeprefix("• ")
    return "\n".join(lines) or " ".join(quote.split())


def _literal_lines(quote: str) -> Iterator[str]:
    for position, block in enumerate(_BLOCK_BREAK.split(quote)):
        line = _BULLET.sub("• ", block) if position else block
        yield _CELL_SEPARATOR.join(filter(str.strip, _SPACED_BORDER.split(line)))


def _markdown_lines(quote: str) -> Iterator[str]:
    markdown = _ROW_BREAK.sub("\n\n", _STYLE_TAG.sub("", _LINE_BREAK_TAG.sub(" ", quote)))
    markdown = _ITEM_START.sub("\n\n", "\n".join(map(_without_borders, markdown.split("\n"))))
    markdown = _LITERAL_STARS.sub(lambda stars: stars[0].replace("*", r"\*"), markdown)
    bullet = ""
    for block in _MARKDOWN.parse(markdown):
        if block.type == "list_item_open":
            bullet = f"{block.info}{block.markup} " if block.info else "• "
        elif block.content:
            yield bullet + "".join(map(_words, block.children or [block]))
            bullet = ""


def _without_borders(line: str) -> str:
    return _CELL_SEPARATOR.join(filter(None, _CELL_BORDER.split(line)))


def _words(token: Token) -> str:
    if token.type == "text":
        return _LONE_BOLD.sub("", token.content)
    return " " if token.type.endswith("break") else token.content


def locate(parts: Sequence[str], quote: str, shown: str) -> list[Span]:
    """Where parts of a raw quote lie in its readable form, in order and without overlaps."""
    blocks = SequenceMatcher(None, quote, shown, autojunk=False).get_matching_blocks()
    moved = {
        raw + step: at + step for raw, at, size in blocks for step in range(size) if not shown[at + step].isspace()
    }
    spans: list[Span] = []
    for start, length in sorted((quote.find(part), len(part)) for part in parts if part in quote):
        kept = [moved[raw] for raw in range(start, start + length) if raw in moved]
        if kept and spans and kept[0] < spans[-1].end:
            spans[-1] = Span(spans[-1].start, max(spans[-1].end, kept[-1] + 1))
        elif kept:
            spans.append(Span(kept[0], kept[-1] + 1))
    return spans
