"""What the two bracket formats share. In both, a backslash makes the next bracket or backslash plain text."""

import regex

from discourse.tree import MAX_DEPTH, TOO_DEEP
from language.spans import Span
from models.errors import VisaoError

_SPECIAL = regex.compile(r"[\[\]{}\\]")
_ESCAPED = regex.compile(r"\\([\[\]{}\\])")
PLAIN = r"(?:[^\[\]{}\\]++|\\[\[\]{}\\]?+)*+"
_PLAIN = regex.compile(PLAIN)


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


class Cursor:
    """Reads annotated text from left to right, and gathers the text under the annotation."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._position = 0
        self._pieces: list[str] = []
        self.length = 0  # of the text gathered so far

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    @property
    def at_end(self) -> bool:
        return self._position == len(self._source)

    def skip(self, pattern: regex.Pattern[str]) -> regex.Match[str] | None:
        found = pattern.match(self._source, self._position)
        if found:
            self._position = found.end()
        return found

    def keep(self, pattern: regex.Pattern[str] = _PLAIN) -> Span:
        """Gather what `pattern` matches here, if anything."""
        found, start = self.skip(pattern), self.length
        self._pieces.append(_ESCAPED.sub(r"\1", found[0]) if found else "")
        self.length += len(self._pieces[-1])
        return Span(start, self.length)

    def sees(self, bracket: str) -> bool:
        return self._source.startswith(bracket, self._position)

    def expect(self, bracket: str, depth: int = 0) -> None:
        if depth > MAX_DEPTH:
            raise VisaoError(TOO_DEEP)
        if not self.sees(bracket):
            raise self.fault(f'"{bracket}"')
        self._position += 1

    def fault(self, expected: str) -> VisaoError:
        source, position = self._source, self._position
        line, column = source.count("\n", 0, position) + 1, position - source.rfind("\n", 0, position)
        found = "the end" if self.at_end else repr(source[position : position + 20])
        return VisaoError(
            f"line {line}, column {column} has {found} where {expected} should be; "
            "pair the brackets, and put a backslash before one that is part of the text"
        )
