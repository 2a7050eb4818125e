"""A message as Chatwoot takes it. It renders Liquid and then Markdown, and a document's text must be neither."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from urllib.parse import quote

import regex

from actions.messages import Mark, Message

_LINE = regex.compile(r"\S(?:[^\r\n]*\S)?")
# No more than would be read as markup: some of Chatwoot's channels show the backslashes, and bare links keep them.
_MARKUP = regex.compile(
    r"[\\`*\[\]<{]|(?<=\{)%|~(?=~)|(?<=~)~|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])"
    r"|^[#>+=|:-]|(?<=^\d{1,9})[.)](?=\s|$)"
)
# Stars beside punctuation or a space may not count as emphasis.
_WORDS = regex.compile(r"[\p{L}\p{N}](?:.*[\p{L}\p{N}\p{M}])?")
_SAFE_IN_ADDRESS = "%/:?#@!$&+,=~"


def markdown_of(message: Message) -> str:
    result = ""
    end, was_quoted = 0, False
    for line in _LINE.finditer(message.text):
        marks = [mark for mark in message.marks if mark.start < line.end() and line.start() < mark.end]
        quoted = any(mark.kind == "quote" for mark in marks)
        if end:  # without a blank line, a quote would take in the line after it
            result += "\n\n" if quoted != was_quoted or message.text.count("\n", end, line.start()) > 1 else "\n"
        result += ("> " if quoted else "") + _styled(line[0], line.start(), marks)
        end, was_quoted = line.end(), quoted
    return result


def _styled(line: str, offset: int, marks: Sequence[Mark]) -> str:
    before: defaultdict[int, str] = defaultdict(str)
    for mark in sorted(marks, key=lambda mark: mark.start):
        start, end = max(mark.start - offset, 0), min(mark.end - offset, len(line))
        if mark.url:
            before[start] += "["
            before[end] += f"]({quote(mark.url, safe=_SAFE_IN_ADDRESS)})"
        elif mark.kind == "reason" and (words := _WORDS.search(line, start, end)):
            before[words.start()] += "**"
            before[words.end()] += "**"
    # Beside our own markup, these two gain a meaning.
    touching = {at for edge in before for at in (edge - 1, edge) if line[at : at + 1] in ("_", "!")}
    for at in touching | {found.start() for found in _MARKUP.finditer(line)}:
        before[at] += "\\"
    return "".join(before.get(at, "") + letter for at, letter in enumerate(line)) + before[len(line)]
