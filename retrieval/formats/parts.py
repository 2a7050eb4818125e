"""What a reader finds in a file, and the one stored text that is written from it.

That text is Markdown in its blocks and literal within them, so a slice of it needs no unescaping.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from retrieval.blocks import LITERAL
from retrieval.documents import Document

PAGE_BREAK = "\ufdd0"  # a noncharacter, which marks in a part's text where the next page begins
BOLD_LEVEL = 6  # of a heading that is only a line in bold
HEADING_CHARS = 200
# The private-use characters are Word's bullets, in the Symbol and Wingdings fonts.
MARKER = re.compile(r"[•●○▪■◦‣·➢➤►✓✔\uf0b7\uf0a7\uf0d8\uf0fc\uf076]\s*|[-*+–]\s+|\(?(?P<number>\d{1,2})[.)]\s+")
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff\ufffc\ufffe\uffff\ud800-\udfff]")
_BLOCK_MARKUP = re.compile(r"(?:#{1,6}|[-*+]|\d+[.)])(?: |$)|>|```|~~~|[*_]")
_LONE_BAR = re.compile(r" ?(?<!\S)\|(?!\S) ?")

Run = tuple[str, bool]  # text, and whether it is bold


@dataclass(frozen=True, slots=True)
class Part:
    kind: Literal["heading", "paragraph", "item", "header", "row"]
    text: str = ""
    level: int = 0  # of a heading
    number: int | None = None  # of an item
    cells: tuple[str, ...] = ()
    anchor: str | None = None  # as in `Document.anchors`


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(_UNSEEN.sub("", text).split()))


def page_breaks(text: str) -> str:
    """What must be kept of a text that is left out."""
    return PAGE_BREAK * text.count(PAGE_BREAK)


def is_heading_like(text: str) -> bool:
    return len(text) <= HEADING_CHARS and not text.endswith((".", "!", ",", ";"))


def typed_part(line: str, *, bold: bool = False) -> Part:
    """A line whose author gave it no style, but may have typed a bullet or made it bold."""
    marker = MARKER.match(line, len(line) - len(line.lstrip(PAGE_BREAK)))
    if bold and is_heading_like(line) and (not marker or marker["number"]):
        return Part("heading", line, BOLD_LEVEL)
    if marker:
        text = line[: marker.start()] + line[marker.end() :]
        return Part("item", text, number=int(marker["number"]) if marker["number"] else None)
    return Part("paragraph", line)


def _lines(runs: Iterable[Run]) -> Iterator[Run]:
    line: list[str] = []
    all_bold = True
    for text, bold in [*runs, ("\n", False)]:
        for position, piece in enumerate(text.split("\n")):
            if position:
                yield "".join(line), all_bold
                line, all_bold = [], True
            line.append(piece)
            all_bold = all_bold and (bold or not piece.strip())


def typed_parts(styled: Iterable[Run]) -> Iterator[Part]:
    """The lines of one paragraph or cell. One that starts in lower case was only wrapped."""
    runs: list[tuple[list[str], bool]] = []
    for raw, bold in _lines(styled):
        line = tidy(raw)
        before = runs[-1][0][-1] if runs else ""
        if before and before[-1] not in ".:;" and line[:1].islower() and line[1:2] not in (")", "."):
            runs[-1][0].append(line)
        else:
            runs.append(([line], bold))
    return (typed_part(" ".join(run), bold=bold) for run, bold in runs if run[0])


def write(parts: Iterable[Part], *, title: str = "", paged: bool = False) -> Document:
    """`title` is the file's own, and heads the text if nothing else does."""
    pieces: list[str] = []
    pages, anchors = [0], []
    length = 0
    settled = _settled(parts, title)
    for before, part in zip([None, *settled], settled, strict=False):
        together = before and (before.kind == part.kind == "item" or (before.cells and part.kind == "row"))
        gap = "" if not before else "\n" if together else "\n\n"
        if part.anchor is not None:
            anchors.append((length + len(gap), part.anchor))
        for position, piece in enumerate((gap + _markdown(part, opens_table=not together)).split(PAGE_BREAK)):
            if position:
                pages.append(length)
            pieces.append(piece)
            length += len(piece)
    return Document("", tidy(title), "".join(pieces), pages=tuple(pages) if paged else (), anchors=tuple(anchors))


def _settled(parts: Iterable[Part], title: str) -> list[Part]:
    """Tidy, without empty parts, and with no bold line as the heading of nothing."""
    kept: list[Part] = []
    breaks = ""
    for part in parts:
        text, cells = tidy(part.text), tuple(map(tidy, part.cells))
        if not "".join((text, *cells)).strip(f" {PAGE_BREAK}"):
            breaks += page_breaks("".join((text, *cells)))
            continue
        kept.append(
            replace(part, cells=(breaks + cells[0], *cells[1:])) if cells else replace(part, text=breaks + text)
        )
        breaks = ""
    for position, part in enumerate(kept):
        if part.level == BOLD_LEVEL and (position + 1 == len(kept) or (position and kept[position + 1].level)):
            kept[position] = replace(part, kind="paragraph", level=0)
    if kept and kept[0].level == BOLD_LEVEL and not kept[0].text.endswith("?"):
        kept[0] = replace(kept[0], level=1)
    if kept and (title := tidy(title)) and not any(part.level == 1 for part in kept) and kept[0].text != title:
        kept.insert(0, Part("heading", title, 1))
    return kept


def _markdown(part: Part, *, opens_table: bool) -> str:
    if part.cells:
        row = "| " + " | ".join(_literal(tidy(cell)) for cell in part.cells) + " |"
        columns = row.count("|") - row.count("\\|") - 1
        rule = "|" + "---|" * columns
        if part.kind == "header":
            return f"{row}\n{rule}"
        return f"|{' |' * columns}\n{rule}\n{row}" if opens_table else row
    text = _literal(tidy(part.text))
    bare = text.lstrip(f" {PAGE_BREAK}")
    lead, text = text.removesuffix(bare).replace(" ", ""), bare
    if part.kind == "heading":
        guarded = LITERAL * text.startswith(("*", "_")) + text + " #" * text.endswith(" #")
        return f"{lead}{'#' * part.level} {guarded}"
    marker = "" if part.kind == "paragraph" else "- " if part.number is None else f"{part.number}. "
    return lead + marker + (LITERAL if _BLOCK_MARKUP.match(text) else "") + text


def _literal(text: str) -> str:
    return _LONE_BAR.sub(f"{LITERAL}|{LITERAL}", text)


def flatten(parts: Sequence[Part]) -> str:
    """Several blocks as the one line of a table's cell."""
    texts = [(part.kind, text) for part in parts if (text := tidy(part.text or ", ".join(filter(None, part.cells))))]
    ended = (f"{text};" if kind in ("item", "row") and text[-1] not in ".,;:!?" else text for kind, text in texts[:-1])
    return " ".join((*ended, *(text for _, text in texts[-1:])))
