"""Markdown and plain text are stored as written. What no reader sees is blanked, so offsets still match the file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

import yaml

from retrieval.blocks import FRONT_MATTER, split_blocks
from retrieval.documents import Document
from retrieval.formats.decoding import decode
from retrieval.formats.labels import marks_internal, means, web_address
from retrieval.formats.parts import tidy
from retrieval.formats.visibility import HIDING_STYLE

_FIELD = re.compile(r"^[ \t]*([^:=\n#]{1,60})[:=](.*(?:\n[ \t]*- .*)*)", re.MULTILINE)
_BARE_FIELDS = re.compile(r"[\s+-]*+(?P<fields>(?:[^:=\n#]{1,30}[:=].{0,200}\n)+)")
_YAML_CHARS = 20_000  # real front matter is far shorter, and YAML parses slowly
_CODE = r"(?P<code>`[^`\n]+`)"
_COMMENT = re.compile(
    rf"{_CODE}|<!--.*?(?:-->|\Z)|\{{%-? *comment *-?%\}}.*?(?:\{{%-? *endcomment *-?%\}}|\Z)|\{{/\*.*?(?:\*/\}}|\Z)"
    r"|^\[(?://|comment)\]:[^\n]*|~~(?<!~~~)(?=[^\s~])[^~\n]+~~",
    re.DOTALL | re.MULTILINE,
)
_TAG = re.compile(rf"{_CODE}|<(?P<closes>/?)(?P<name>[a-z][a-z1-6]*)(?P<attributes>\s[^<>]*)?/?>", re.IGNORECASE)
_ATTRIBUTE_VALUE = re.compile(r"=\s*(?:\"[^\"]*\"|'[^']*'|\S*)")
_UNSEEN_TAGS = {"script", "style", "template", "del", "s", "strike"}
_EMPTY_TAGS = {"img", "input", "br", "hr"}
_LAYOUT_TAGS = {"div", "p", "details", "summary", "section", "center", "ul", "ol", "img", "hr"}
_HEADING_ID = re.compile(r"\{#([\w-]+)\}[ \t]*$", re.MULTILINE)
_NOT_IN_SLUG = re.compile(r"\]\([^)]*\)|[^\w\u0e31-\u0e4e -]")


def read_markdown(content: bytes) -> Document:
    text = decode(content)
    internal = says_internal(text)
    front = FRONT_MATTER.match(text)
    fields = list(_fields(front["fields"])) if front else []
    start = front.end() if front else 0
    body = _without_html(_COMMENT.sub(lambda found: found["code"] or _blank(found[0]), text[start:]))
    title = tidy(next((value for name, value in fields if name.strip().lower() == "title"), "")).strip("\"'")
    # The title takes the place of the front matter, which is longer.
    heading = f"# {title}" if title and body.split(maxsplit=1)[:1] != ["#"] else ""
    named = {start + found.start(): found[1] for found in _HEADING_ID.finditer(body)}
    text = (heading.ljust(start - 1) + "\n" if front else "") + _HEADING_ID.sub(lambda found: _blank(found[0]), body)
    url = next(filter(None, (web_address(value.strip(" \"'")) for name, value in fields if means(name, "link"))), None)
    anchors = tuple(_anchors(text, named)) if url else ()
    return Document("", title, text, url, anchors=anchors, internal=internal)


def says_internal(text: str) -> bool:
    """By its front matter, or by fields at its top whose fences are missing."""
    top = FRONT_MATTER.match(text) or _BARE_FIELDS.match(text)
    return top is not None and marks_internal(_fields(top["fields"]))


def _fields(front_matter: str) -> Iterator[tuple[str, str]]:
    """YAML's fields, then every line that looks like a field: TOML, nested or invalid YAML may say internal too."""
    with suppress(yaml.YAMLError, RecursionError):
        if isinstance(fields := yaml.load(front_matter[:_YAML_CHARS], yaml.BaseLoader), dict):
            yield from ((name, value) for name, value in fields.items() if isinstance(value, str))
    for name, value in _FIELD.findall(front_matter):
        yield name, value.partition(" #")[0].strip()


def _blank(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))


def _hides(attributes: str) -> bool:
    return bool(HIDING_STYLE.search(attributes)) or "hidden" in _ATTRIBUTE_VALUE.sub("", attributes).lower().split()


def _without_html(text: str) -> str:
    """Blank hidden elements, and the tags that only lay text out."""
    pieces = []
    done = depth = 0
    hidden = ""
    tags = list(_TAG.finditer(text))
    last_closed = {tag["name"].lower(): tag.start() for tag in tags if tag["closes"]}
    for tag in tags:
        name = (tag["name"] or "").lower()
        before, shown = text[done : tag.start()], tag[0]
        if depth:
            depth += (name == hidden) * (-1 if tag["closes"] else 1)
            before, shown = _blank(before), _blank(shown)
        elif name and not tag["closes"] and (name in _UNSEEN_TAGS or _hides(tag["attributes"] or "")):
            # "<script>" in a sentence about scripts is never closed.
            closed = name not in _UNSEEN_TAGS or last_closed.get(name, 0) > tag.start()
            hidden, depth = name, int(closed and name not in _EMPTY_TAGS)
            shown = _blank(shown) if closed else shown
        elif name in _LAYOUT_TAGS or (tag["closes"] and re.fullmatch("li|h[1-6]", name)):
            shown = _blank(shown)
        elif re.fullmatch("li|h[1-6]", name):
            marker = "-" if name == "li" else "#" * min(int(name[1]), len(shown) - 1)
            shown = marker + _blank(shown)[len(marker) :]
        pieces += [before, shown]
        done = tag.end()
    return "".join(pieces) + (_blank(text[done:]) if depth else text[done:])


def _anchors(text: str, named: dict[int, str]) -> Iterator[tuple[int, str]]:
    """A section's own id, or else the one that site generators make of its heading."""
    for block in split_blocks(text):
        if block.kind == "heading" and 1 < block.level <= 6:
            slug = _NOT_IN_SLUG.sub("", block.span.of(text)).strip().lower().replace(" ", "-")
            yield block.span.start, named.get(block.span.end + 1, slug)
