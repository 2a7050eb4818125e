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
FRONT_MATTER = re.compile(
    r"\s*+(?:---|\+\+\+)[ \t\r]*\n(?=\s*+(?:#[^\n]*\n)*+[^\s:=#][^\n:=]{0,30}[:=])"
    r"(?P<fields>.*?)\n(?:---|\.\.\.|\+\+\+)[ \t\r]*(?:\n|\Z)",
    re.DOTALL,
)
# A space that Markdown does not know as one. Before a line's first mark, or around a bar, it keeps that literal.
LITERAL = "\u205f"
_MARKER = r"(?:[-*+–][ \t]|[•●▪◦·]|\(?(?:\d{1,2}|[a-zđก-ฮ])\)[ \t]|\d{1,3}\.[ \t])"
_ITEM = re.compile(rf"[ \t>]*{_MARKER}")
_LEADING = re.compile(rf"(?:[^\S{LITERAL}]|>|{_MARKER})*")
_HEADING_MARKS = re.compile(rf"(?:[\s>]|{_MARKER})*#{{1,6}}(?!\S)|[\s>]*")
_CLOSING_MARKS = re.compile(r"(?<=\s)#+$")
_EMPHASIS = re.compile(r"(\*\*|__).+\1|([*_]).+\2$", re.DOTALL)
_QUOTE_MARKS = re.compile(r"[\s>]*")
_NUMBERED = re.compile(r"\d{1,2}\. ")
_BOLD_LINE = re.compile(r"(\*\*|__)(?:(?!\1).)+(?<![.!])\1")
# Pasted text has no-break spaces after its `#` and `-`, where Markdown wants plain ones.
_ODD_SPACE = re.compile(r"[\u00a0\u2000-\u200a\u202f\u3000\ufeff]")
_LABEL_CHARS = 90  # longer than this, a line with no full stop is prose
_QUESTION_CHARS = 200
_TITLE_CHARS = 50  # nobody wraps text this narrow
_ANSWER_CHARS = 40
_HEADING_CHARS = 240
_OPENING_CHARS = 4000  # enough to tell a title
UNMARKED = 7  # the level of a heading that only looks like one: below Markdown's six


@dataclass(frozen=True, slots=True)
class Block:
    kind: BlockKind
    span: Span
    level: int = 0


def split_blocks(text: str) -> list[Block]:
    text = _ODD_SPACE.sub(" ", text)
    front_matter = FRONT_MATTER.match(text)
    body_start = front_matter.end() if front_matter else 0
    lines = [Span(*line.span()) for line in _LINE.finditer(text, body_start)]
    tokens = _MARKDOWN.parse(text[body_start:])
    marked_headings = sum(token.type == "heading_open" for token in tokens)
    plain = marked_headings < 2
    blocks: list[Block] = []
    list_depth = 0
    for position, token in enumerate(tokens):
        list_depth += token.nesting if token.tag == "li" else 0
        own = lines[slice(*token.map)] if token.map else []
        if token.type == "heading_open":
            own = own if token.markup.startswith("#") else own[:-1]
            blocks.append(Block("heading", _heading_words(text, _joined(own)), int(token.tag[1])))
        elif token.type == "tr_open":
            is_header = tokens[position - 1].type == "thead_open"
            blocks.append(Block("header" if is_header else "row", _after(_QUOTE_MARKS, text, _joined(own), "|")))
        elif token.type == "fence":
            blocks.append(Block("paragraph", Span(own[0].end, own[-1].end).trimmed(text, "`~")))
        elif token.type == "paragraph_open":
            blocks.extend(_split_paragraph(text, own, in_list=list_depth > 0, plain=plain, opening=not blocks))
    blocks = [block for block in blocks if any(character.isalnum() for character in block.span.of(text))]
    if blocks and not marked_headings:
        blocks = _with_title(text, _with_short_answers(text, list(_with_numbered_headings(text, blocks))))
    # A line that only looks like a heading is content when nothing stands under it.
    return [
        replace(block, kind="paragraph", level=0)
        if block.level == UNMARKED and (following is None or following.kind == "heading")
        else block
        for block, following in pairwise([*blocks, None])
        if block
    ]


def title_of(text: str) -> str | None:
    """The heading that a text begins with, unless that is only the first of its questions or sections."""
    blocks = split_blocks(text[: len(text) - len(text.lstrip()) + _OPENING_CHARS])
    if not blocks or blocks[0].kind != "heading":
        return None
    levels = [block.level for block in blocks if block.kind == "heading"]
    has_peers = levels[0] > 1 and min(levels[1:], default=UNMARKED + 1) <= levels[0]
    return None if has_peers else one_line(blocks[0].span.of(text))


def one_line(text: str) -> str:
    return " ".join(text.split())[:_HEADING_CHARS]


def _joined(lines: list[Span]) -> Span:
    return Span(lines[0].start, lines[-1].end)


def _after(marks: re.Pattern[str], text: str, span: Span, also: str = "") -> Span:
    found = marks.match(text, span.start, span.end)
    return Span(found.end() if found else span.start, span.end).trimmed(text, also)


def _heading_words(text: str, line: Span) -> Span:
    words = _after(_HEADING_MARKS, text, line)
    closing = _CLOSING_MARKS.search(text, words.start, words.end)
    return _unstressed(text, Span(words.start, closing.start()).trimmed(text) if closing else words)


def _unstressed(text: str, span: Span) -> Span:
    """Without the emphasis that opens it. The star of "*101#" is not that."""
    stressed = text[span.start - 1 : span.start] != LITERAL and _EMPHASIS.match(text, span.start, span.end)
    return span.trimmed(text, "*_") if stressed else span


def _with_numbered_headings(text: str, blocks: list[Block]) -> Iterator[Block]:
    """In plain text, "1. Fees" above a paragraph is no list item."""
    for before, block, following in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
        first, _, rest = block.span.of(text).partition("\n")
        line_start = text.rfind("\n", 0, block.span.start) + 1
        numbered = block.kind == "item" and _NUMBERED.fullmatch(text, line_start, block.span.start)
        apart = not text[max(0, line_start - 2) : line_start].strip()
        in_list = before and before.kind == "item" and "\n" not in before.span.of(text)
        leads = not rest[0].isspace() if rest else following and following.kind == "paragraph" and not in_list
        width = max(map(len, block.span.of(text).split("\n")))
        if numbered and apart and leads and _is_heading(first.strip(), rest, width, plain=True):
            yield Block("heading", Span(block.span.start, block.span.start + len(first)).trimmed(text), UNMARKED)
            if rest:
                yield Block("paragraph", Span(block.span.end - len(rest), block.span.end))
        else:
            yield block


def _with_short_answers(text: str, blocks: list[Block]) -> list[Block]:
    """Thai has no full stop, so a short paragraph looks like a heading. Under a much shorter heading it is none."""
    settled = blocks[:1]
    for block in blocks[1:]:
        above = settled[-1]
        long = block.span.length > max(_ANSWER_CHARS, 1.5 * above.span.length)
        answers = above.kind == block.kind == "heading" and long and not _is_question(block.span.of(text))
        settled.append(Block("paragraph", block.span) if answers else block)
    return settled


def _with_title(text: str, blocks: list[Block]) -> list[Block]:
    """The first line of a plain text stands above its other headings, unless it is just the first of its questions."""
    if len(blocks) < 2:
        return blocks
    first, second = blocks[:2]
    words = first.span.of(text)
    if second.kind == "heading":
        # Short Thai paragraphs look like headings too, and must stay quotable.
        leads = len(blocks) > 2 and (len(words) <= _TITLE_CHARS or _is_question(second.span.of(text)))
        titles = leads and first.kind in ("heading", "paragraph") and _is_heading(words, "", 0, plain=True)
    else:
        titles = first.kind == "heading" and not _is_question(words) and not text[: first.span.start].strip()
    return [Block("heading", first.span, 1), *blocks[1:]] if titles and "\n" not in words else blocks


def _split_paragraph(text: str, lines: list[Span], *, in_list: bool, plain: bool, opening: bool) -> Iterator[Block]:
    """Markdown runs lines together that people mean apart: bare headings, bare tables and other bullets."""
    width = max(line.length for line in lines)
    runs: list[tuple[BlockKind, list[Span]]] = []
    for number, line in enumerate(lines):
        before = lines[number - 1].of(text).strip() if number else ""
        after = lines[number + 1].of(text).strip() if number + 1 < len(lines) else ""
        # Wrapping fills a line, so a new thought starts only after a full stop or a line that ends short.
        apart = not before or before[-1] in ".!?:;" or len(before) < 0.6 * width
        # A title and a question under it may be of one length, where a wrapped question goes on in lower case.
        apart = apart or (opening and number == 1 and len(before) <= _TITLE_CHARS and _is_question(line.of(text)))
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
        span = _after(_LEADING, text, _joined(run))
        yield Block(kind, _unstressed(text, span), UNMARKED) if kind == "heading" else Block(kind, span)


def _is_question(line: str) -> bool:
    return line.rstrip().endswith("?") and ". " not in line[3:]


def _is_row(line: str) -> bool:
    return " | " in line


def _is_heading(line: str, following: str, width: int, *, plain: bool) -> bool:
    if not line or len(line) > _QUESTION_CHARS or following[:1].islower() or line[0].islower():
        return False
    if _BOLD_LINE.fullmatch(line) or _is_question(line):
        return True
    stands_alone = not following or len(line) < 0.6 * width
    return plain and stands_alone and len(line) <= _LABEL_CHARS and (line[-1].isalnum() or not line[-1].isascii())
