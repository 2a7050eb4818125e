"""Sentences of Thai, where one space may end a sentence, a clause or a list item, or only set off a number.

A customer reads the sentence as the quote, so a doubtful space does not cut, and a cause stays with its effect.
"""

from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise

import regex

from language.packs.schema import Phrasing
from language.patterns import compiled, compiled_backwards
from language.spans import Span
from language.spelling import THAI_LETTER

MIN_SENTENCE_CHARS = 30  # about seven words; anything shorter is an item of a list or a sentence's opening
SUBJECT_CHARS = 25  # how far into a phrase its "so" may stand, after the subject

# A space always follows ๆ, so there it ends only a long phrase.
_GAP = regex.compile(rf"(?<={THAI_LETTER}|[ฯ)”]|\S{{22}} ?ๆ)\s++(?={THAI_LETTER})")
_BEFORE_PHRASE = regex.compile(rf"(?<=\S)\s++(?={THAI_LETTER})")


class Bond(IntEnum):
    """How firmly a space holds the phrases on its two sides together."""

    NONE = 0
    SHORT = 1
    GRAMMAR = 2
    CAUSE = 3


def group_phrases(text: str, within: Span, phrasing: Phrasing, limit: int) -> Iterator[Span]:
    phrases = _phrases(text, within, phrasing)
    bonds = _bonds(text, phrases, phrasing)
    first = 0
    while first < len(phrases):
        last = first
        while last < len(bonds) and bonds[last] and phrases[last + 1].end - phrases[first].start <= limit:
            last += 1
        if last < len(bonds) and bonds[last]:
            # Too long for one quote: give up the weakest bond, and of equals the latest.
            cuts = [cut for cut in range(first, last) if phrases[cut].end - phrases[first].start >= MIN_SENTENCE_CHARS]
            last = min([*cuts, last], key=lambda cut: (bonds[cut], -cut))
        yield Span(phrases[first].start, phrases[last].end)
        first = last + 1


def _phrases(text: str, within: Span, phrasing: Phrasing) -> list[Span]:
    """Cut at spaces between Thai letters. After a number or a Latin word, cut only before a clause's first word."""
    opening = compiled(f"{phrasing.openers}|{phrasing.dependents}|{phrasing.causal_links}")
    edges = [within.start]
    for gap in _BEFORE_PHRASE.finditer(text, within.start, within.end):
        if _GAP.match(text, gap.start(), within.end) or opening.match(text, gap.end(), within.end):
            edges += gap.span()
    edges.append(within.end)
    return [Span(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]


def _bonds(text: str, phrases: list[Span], phrasing: Phrasing) -> list[Bond]:
    def starts(pattern: str, phrase: Span) -> bool:
        return bool(compiled(pattern).match(text, phrase.start, phrase.end))

    def ends(pattern: str, phrase: Span) -> bool:
        return bool(compiled_backwards(pattern).match(text, phrase.start, phrase.end))

    bonds: list[Bond] = []
    opening = phrases[0]
    awaits_main_clause = starts(f"{phrasing.dependents}|{phrasing.causal_links}", opening)
    for index, (left, right) in enumerate(pairwise(phrases)):
        after = phrases[index + 2] if index + 2 < len(phrases) else None
        dependent = starts(phrasing.dependents, right)
        trailing = dependent and (not after or starts(f"{phrasing.dependents}|{phrasing.openers}", after))
        # A long dependent phrase with nothing after it holds its own main clause.
        trailing = trailing and right.length < 2 * MIN_SENTENCE_CHARS
        opens = dependent or starts(phrasing.openers, right)
        concludes = not opens and starts(f".{{0,{SUBJECT_CHARS}}}(?:{phrasing.conclusions})", right)
        if starts(phrasing.causal_links, right) or concludes or trailing:
            bond = Bond.CAUSE
        elif ends(phrasing.closers, left):
            bond = Bond.NONE
        elif ends(phrasing.unfinished, left) or (starts(phrasing.continuations, right) and not opens):
            bond = Bond.GRAMMAR
        elif awaits_main_clause and not opens:
            bond = Bond.CAUSE
        elif left.end - opening.start < MIN_SENTENCE_CHARS or (right.length < MIN_SENTENCE_CHARS and not opens):
            bond = Bond.SHORT
        else:
            bond = Bond.NONE
        bonds.append(bond)
        if not bond:
            opening = right
        still_dependent = awaits_main_clause and starts(phrasing.coordinators, right)
        awaits_main_clause = (dependent and not trailing) or still_dependent
    return bonds
