"""Patterns that mark articles as internal."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from pathspec import GitIgnoreSpec

from models.errors import VisaoError
from retrieval.addresses import SITEMAP_SUFFIXES, Scope
from retrieval.sources import printable


class InternalRules:
    """Patterns as in .gitignore, but blind to case. Each holds within its source, whichever source is synced."""

    def __init__(self, rules: Iterable[tuple[str, str]]) -> None:
        self._rules = [_Rule(base, pattern) for source, pattern in rules for base in _bases(source)]

    def hide(self, location: str) -> bool:
        # A page such as /staff is also the front of the folder staff/.
        places = [location, f"{location.rstrip('/')}/\0"] if "://" in location else [location]
        return any(rule.matches(_steps(place)) for rule in self._rules for place in places)


class _Rule:
    def __init__(self, base: str, pattern: str) -> None:
        self._base = _steps(base)
        line = "/".join(_steps(pattern.strip().removeprefix("./"))) + ("/" if pattern.endswith("/") else "")
        try:
            self._spec = GitIgnoreSpec.from_lines([line])
        except ValueError:
            self._spec = GitIgnoreSpec.from_lines([])
        if not any(each.include for each in self._spec.patterns):
            raise VisaoError(f"'{pattern}' is no pattern of internal articles. Write one such as staff/ or '*.pdf'.")
        # People also write the way to the source, as in help/staff/* or a whole URL.
        self._may_start_above = "/" in line.rstrip("/") and not line.startswith("*")

    def matches(self, steps: list[str]) -> bool:
        if steps[: len(self._base)] != self._base:
            return False
        within = min(len(self._base), len(steps) - 1)  # a source may be one file
        starts = range(0 if self._may_start_above else within, within + 1)
        return any(self._spec.match_file("/".join(steps[start:])) for start in starts)


def _bases(source: str) -> list[str]:
    if "://" not in source:
        return [printable(Path(source).resolve())]
    scope = Scope.around(source)
    return [scope.prefix, scope.origin] if source.lower().endswith(SITEMAP_SUFFIXES) else [scope.prefix]


def _steps(location: str) -> list[str]:
    plain = unquote(location.partition("://")[2]) if "://" in location else location
    return unicodedata.normalize("NFC", plain).lower().rstrip("/").split("/")
