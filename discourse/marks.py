"""Finds the cues and the clause boundaries of one sentence."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import accumulate, islice

import regex

from language.packs import PACKS
from language.packs.schema import Cue, Rhetoric
from language.patterns import compiled
from language.spans import Span

MAX_MARKS = 12  # of each sort in a sentence: prose has fewer, and Earley's time grows with their square


class Boundary(Enum):
    BREAK = auto()  # no relation crosses it
    ALTERNATIVE = auto()
    PAUSE = auto()


@dataclass(frozen=True, slots=True)
class Mark:
    """A cue, or else a boundary between clauses."""

    span: Span
    cue: Cue | None = None
    boundary: Boundary | None = None


def find_marks(sentence: str, language: str) -> list[Mark]:
    """In order and without overlaps. A cue displaces a boundary, and a firmer boundary a weaker one."""
    rhetoric = PACKS[language].rhetoric
    marks = list(islice(_cues(sentence, language), MAX_MARKS))
    for pattern, boundary in zip((rhetoric.breaks, rhetoric.alternatives, rhetoric.pauses), Boundary, strict=True):
        spans = [Span(*match.span()) for match in islice(compiled(pattern).finditer(sentence), MAX_MARKS)]
        marks += [
            Mark(span, boundary=boundary)
            for span in spans
            if not any(span.start < mark.span.end and mark.span.start < span.end for mark in marks)
        ]
    return sorted(marks, key=lambda mark: mark.span)


def _cues(sentence: str, language: str) -> Iterator[Mark]:
    any_cue, each_cue = _patterns(language)
    word_edges: set[int] | None = None
    position = 0
    while position < len(sentence) and (hit := any_cue.search(sentence, position)):
        word_edges = word_edges or _word_edges(sentence, PACKS[language].rhetoric)
        found = [
            Mark(Span(*match.span()), cue)
            for pattern, cue in each_cue
            if (match := pattern.match(sentence, hit.start())) and word_edges.issuperset(match.span())
        ]
        position = hit.start() + 1
        if found:
            longest = max(found, key=lambda mark: mark.span.length)
            position = max(position, longest.span.end)
            yield longest


def _word_edges(sentence: str, rhetoric: Rhetoric) -> set[int]:
    """Where a cue may begin or end. Where words have spaces between them, the patterns see to that."""
    if rhetoric.split_words:
        return set(accumulate(map(len, rhetoric.split_words(sentence)), initial=0))
    return set(range(len(sentence) + 1))


@cache
def _patterns(language: str) -> tuple[regex.Pattern[str], list[tuple[regex.Pattern[str], Cue]]]:
    rhetoric = PACKS[language].rhetoric
    whole = "(?:{})" if rhetoric.split_words else r"\m(?:{})(?<![\w-](?=[\w-]))"
    any_cue = compiled(whole.format("|".join(cue.pattern for cue in rhetoric.cues)))
    return any_cue, [(compiled(whole.format(cue.pattern)), cue) for cue in rhetoric.cues]
