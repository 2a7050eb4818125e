"""A quote is a raw slice of a document. This takes the markup out of it and keeps every word."""

from __future__ import annotations

from collections.abc import Sequence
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
_ROW_BREAK = regex.compile(r"\|[ \t]*\r?\n(?:[-:| \t]+\r?\n)?[ \t]*\|")  # with the rule under a header
_CELL_BORDER = regex.compile(r"\s*\|\s*")
# Markdown would read emphasis into a dial code (*123*1#) or a product (2*3*4). Code spans are skipped.
_LITERAL_STARS = regex.compile(r"`[^`]*`(*SKIP)(*FAIL)|(?<![\\*])\*\d[\w*]*#|(?<=\d)\*(?=\d)")
# Half of a bold pair whose other half lies outside the slice; not a dial code (**21*) or a mask (****1234).
_LONE_BOLD = regex.compile(r"(?<![*\d])\*\*(?![*\d])")
_CELL_SEPARATOR = " – "


def readable(quote: str, source: str) -> str:
    unwrapped = " ".join(quote.split())
    if PurePosixPath(source).suffix.lower() not in _MARKDOWN_SUFFIXES:
        return unwrapped
    markdown = _ROW_BREAK.sub("\n\n", _LINE_BREAK_TAG.sub(" ", quote))
    markdown = _LITERAL_STARS.sub(lambda stars: stars[0].replace("*", r"\*"), markdown)
    lines = []
    bullet = ""
    for block in _MARKDOWN.parse(markdown):
        if block.type == "list_item_open":
            bullet = f"{block.info}{block.markup} " if block.info else "• "
        elif block.content:
            words = " ".join("".join(map(_words, block.children or [block])).split())
            lines.append(bullet + words.strip(_CELL_SEPARATOR))
            bullet = ""
    if len(lines) == 1:
        lines[0] = lines[0].removeprefix("• ")
    return "\n".join(lines).strip() or unwrapped


def _words(token: Token) -> str:
    if token.type == "text":
        return _CELL_BORDER.sub(_CELL_SEPARATOR, _LONE_BOLD.sub("", token.content))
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
