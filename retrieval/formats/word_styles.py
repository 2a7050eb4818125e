"""What Word's styles and numbering make of a paragraph or a run."""

from __future__ import annotations

import re
from dataclasses import dataclass

from lxml.etree import _Element as Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Built-in styles keep their English names in the file, whatever Word's language.
_HEADING = re.compile(r"heading ([1-9])")
_CONTENTS = re.compile(r"(?:toc|contents) (?:\d|heading)")
_BODY_TEXT = 9  # as an outline level

Properties = dict[str, str]


@dataclass(frozen=True, slots=True)
class ParagraphStyle:
    level: int  # of a heading, or 0
    is_contents: bool
    list_id: str
    depth: str

    @property
    def is_listed(self) -> bool:
        return self.list_id != "0"


def child_value(element: Element, path: str) -> str | None:
    """None if there is no such child, and empty if it has no value."""
    child = element.find("/".join(W + name for name in path.split("/")))
    return None if child is None else child.get(f"{W}val", "")


def is_on(value: str | None) -> bool:
    return value not in (None, "0", "false", "off")


def _properties(holder: Element | None) -> Properties:
    if holder is None:
        return {}
    own = (each for child in holder for each in (child if child.tag == f"{W}numPr" else [child]))
    return {str(each.tag).removeprefix(W): each.get(f"{W}val", "") for each in own}


class Styles:
    def __init__(self, styles: Element, numbering: Element | None) -> None:
        self._styles = {style.get(f"{W}styleId", ""): style for style in styles.iterchildren(f"{W}style")}
        default = styles.find(f"{W}style[@{W}type='paragraph'][@{W}default='1']")
        self._default = "" if default is None else default.get(f"{W}styleId", "")
        self._base = _properties(styles.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr"))
        self._resolved: dict[str, Properties] = {}
        self._numbered = set() if numbering is None else _numbered_levels(numbering)
        self._counts: dict[str, dict[str, int]] = {}

    def _resolve(self, name: str) -> Properties:
        """A style's properties of paragraphs and of runs, with those that it inherits."""
        if name not in self._resolved:
            self._resolved[name] = {}  # a style may be based on itself
            if (style := self._styles.get(name)) is not None:
                inherited = self._resolve(child_value(style, "basedOn") or "")
                own = _properties(style.find(f"{W}pPr")) | _properties(style.find(f"{W}rPr"))
                self._resolved[name] = inherited | own | {"name": (child_value(style, "name") or "").lower()}
        return self._resolved[name]

    def of_run(self, paragraph: Element, run: Element) -> Properties:
        own = _properties(run.find(f"{W}rPr"))
        above = self._resolve(child_value(paragraph, "pPr/pStyle") or self._default)
        return self._base | above | self._resolve(own.get("rStyle", "")) | own

    def of_paragraph(self, paragraph: Element) -> ParagraphStyle:
        own = _properties(paragraph.find(f"{W}pPr"))
        properties = self._resolve(own.get("pStyle", self._default)) | own
        name = properties.get("name", "")
        heading = _HEADING.fullmatch(name)
        outline = int(heading[1]) - 1 if heading else int(properties.get("outlineLvl") or _BODY_TEXT)
        # The title stands above Heading 1.
        level = 1 if name == "title" else min(outline + 2, 5) if outline < _BODY_TEXT else 0
        list_id, depth = properties.get("numId", "0"), properties.get("ilvl", "0")
        return ParagraphStyle(level, bool(_CONTENTS.fullmatch(name)), list_id, depth)

    def next_number(self, style: ParagraphStyle) -> int | None:
        """None for a bullet."""
        counts = {depth: count for depth, count in self._counts.get(style.list_id, {}).items() if depth <= style.depth}
        counts[style.depth] = counts.get(style.depth, 0) + 1
        self._counts[style.list_id] = counts
        return counts[style.depth] if (style.list_id, style.depth) in self._numbered else None


def _numbered_levels(numbering: Element) -> set[tuple[str, str]]:
    kinds = {kind.get(f"{W}abstractNumId"): kind for kind in numbering.iterchildren(f"{W}abstractNum")}
    return {
        (listing.get(f"{W}numId", ""), level.get(f"{W}ilvl", ""))
        for listing in numbering.iterchildren(f"{W}num")
        if (kind := kinds.get(child_value(listing, "abstractNumId"))) is not None
        for level in kind.iterchildren(f"{W}lvl")
        if child_value(level, "numFmt") == "decimal"
    }
