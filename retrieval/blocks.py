"""Headings, paragraphs, list items and table rows of Markdown or plain text, as offsets."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from markdown_it import MarkdownIt

from language.spans import Span

BlockKind = Literal["heading", "paragraph", "item", "header", "row"]

# Indented plain text is prose, not code. Only the blocks are wanted, so inline markup is not parsed.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["code", "reference", "inline"])
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
_FRONT_MATTER = re.compile(r"---\r?\n(?=[\w-]+:).*?\n(?:---|\.\.\.)[ \t\r]*(?:\n|\Z)", re.DOTALL)
_MARKER = r"(?:[-*+–][ \t]|[•●▪◦·]|\(?(?:\d{1,2}|[a-zđก-ฮ])\)[ \t]|\d{1,3}\.[ \t])"
_ITEM = re.compile(rf"[ \t>]*{_MARKER}")
_LEADING = re.compile(rf"(?:[\s>]|{_MARKER})*")
_BOLD_LINE = re.compile(r"(\*\*|__)(?:(?!\1).)+(?<![.!])\1")
# Pasted text has no-break spaces after its `#` and `-`, where Markdown wants plain ones.
_ODD_SPACE = re.compile(r"[\u00a0\u2000-\u200a\u202f\u3000\ufeff]")
_LABEL_CHARS = 90  # longer than this, a line with no full stop is prose
_QUESTION_CHARS = 200
UNMARKED = 7  # the level of a heading that only looks like one: below Markdown's six


@dataclass(frozen=True, slots=True)
class Block:
    kind: BlockKind
    span: Span
    level: int = 0


def split_blocks(text: str) -> list[Block]:
    text = _ODD_SPACE.sub(" ", text)
    front_matter = _FRONT_MATTER.match(text)
    body_start = front_matter.end() if front_matter else 0
    lines = [Span(*line.span()) for line in _LINE.finditer(text, body_start)]
    tokens = _MARKDOWN.parse(text[body_start:])
    plain = sum(token.type == "heading_open" for token in tokens) < 2
    blocks: list[Block] = []
    list_depth = 0
    for position, token in enumerate(tokens):
        list_depth += token.nesting if token.tag == "li" else 0
        own = lines[slice(*token.map)] if token.map else []
        if token.type == "heading_open":
            own = own if token.markup.startswith("#") else own[:-1]
            blocks.append(Block("heading", _joined(own).trimmed(text, "#>*_"), int(token.tag[1])))
        elif token.type == "tr_open":
            is_header = tokens[position - 1].type == "thead_open"
            blocks.append(Block("header" if is_header else "row", _joined(own).trimmed(text, "|>")))
        elif token.type == "fence":
            blocks.append(Block("paragraph", Span(own[0].end, own[-1].end).trimmed(text, "`~")))
        elif token.type == "paragraph_open":
            blocks.extend(_split_paragraph(text, own, in_list=list_depth > 0, plain=plain))
    blocks = [block for block in blocks if any(character.isalnum() for character in block.span.of(text))]
    # A line that only looks like a heading is content when nothing stands under it.
    return [
        replace(block, kind="paragraph", level=0)
        if block.level == UNMARKED and (following is None or following.kind == "heading")
        else block
        for block, following in pairwise([*blocks, None])
        if block
    ]


def _joined(lines: list[Span]) -> Span:
    return Span(lines[0].start, lines[-1].end)


def _split_paragraph(text: str, lines: list[Span], *, in_list: bool, plain: bool) -> Iterator[Block]:
    """Markdown runs lines together that people mean apart: bare headings, bare tables and other bullets."""
    width = max(line.length for line in lines)
    runs: list[tuple[BlockKind, list[Span]]] = []
    for number, line in enumerate(lines):
        before = lines[number - 1].of(text).strip() if number else ""
        after = lines[number + 1].of(text).strip() if number + 1 < len(lines) else ""
        # Wrapping fills a line, so a new thought starts only after a full stop or a line that ends short.
        apart = not before or before[-1] in ".!?:;" or len(before) < 0.6 * width
        if _ITEM.match(text, line.start, line.end) and (apart or runs[-1][0] == "item"):
            runs.append(("item", [line]))
        elif not in_list and _is_row(line.of(text)) and (_is_row(before) or _is_row(after)):
            names_columns = not _is_row(before) and not any(map(str.isdigit, line.of(text)))
            runs.append(("header" if names_columns else "row", [line]))
        elif not in_list and apart and _is_heading(line.of(text).strip(), after, width, plain=plain):
            runs.append(("heading", [line]))
        elif not runs or runs[-1][0] not in ("paragraph", "item"):
            runs.append(("item" if in_list else "paragraph", [line]))
        else:
            runs[-1][1].append(line)
    for kind, run in runs:
        leading = _LEADING.match(text, run[0].start, run[-1].end)
        span = Span(leading.end() if leading else run[0].start, run[-1].end)
        yield Block(kind, span.trimmed(text, "*_"), UNMARKED) if kind == "heading" else Block(kind, span.trimmed(text))


def _is_row(line: str) -> bool:
    return " | " in line


def _is_heading(line: str, following: str, width: int, *, plain: bool) -> bool:
    if not line or len(line) > _QUESTION_CHARS or following[:1].islower() or line[0].islower():
        return False
    if _BOLD_LINE.fullmatch(line) or (line.endswith("?") and ". " not in line[3:]):
        return True
    stands_alone = not following or len(line) < 0.6 * width
    return plain and stands_alone and len(line) <= _LABEL_CHARS and (line[-1].isalnum() or not line[-1].isascii())
