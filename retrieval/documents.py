"""A document as it is stored: one text, and where its pages and sections begin."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, field
from urllib.parse import quote


@dataclass(frozen=True, slots=True)
class Document:
    source: str
    title: str
    text: str
    url: str | None = None
    pages: tuple[int, ...] = ()  # the offset at which each page begins
    # Where each section begins, in order, with its URL fragment, a whole URL of its own, or nothing.
    anchors: tuple[tuple[int, str], ...] = ()
    internal: bool = False
    omissions: tuple[str, ...] = field(default=(), compare=False)  # what could not be read, and why; not stored

    def page_at(self, offset: int) -> int | None:
        return bisect_right(self.pages, offset) or None

    def link_at(self, offset: int) -> str | None:
        before = bisect_right(self.anchors, offset, key=lambda anchor: anchor[0])
        anchor = self.anchors[before - 1][1] if before else ""
        if anchor.lower().startswith(("http://", "https://")):
            return anchor
        return f"{self.url.partition('#')[0]}#{quote(anchor)}" if self.url and anchor else self.url
