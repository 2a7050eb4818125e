"""The sentences of the index, and the pairs of them that seem to speak of one thing."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log

import numpy as np

from language.spans import Span
from language.tokens import search_tokens
from retrieval.documents import Document
from retrieval.entries import Entry
from retrieval.keywords import Scores
from retrieval.vectors import VectorsBuilder

_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_NEIGHBOURS = 12
_LEAST_WORDS = 2
_LEAST_SAMPLE = 300  # among fewer sentences, a word that two share would count as common
# Shares of weighted words that a pair has in common: of the shorter sentence's, and of the longer one's.
_LEAST_OF_SHORTER, _LEAST_OF_LONGER = 0.5, 0.2
_LEAST_COSINE = 0.35
_TRANSLATION_COSINE = 0.7  # two languages share no words
# One wording with this many different figures is a form, filled in for different things.
_FORM_VALUES = 3
_SAME_WORDING = 0.8


@dataclass(frozen=True, slots=True, eq=False)
class Statement:
    document: Document
    passage: Span
    section: str | None
    language: str
    span: Span
    words: frozenset[str]
    figures: tuple[str, ...]  # as written

    @property
    def text(self) -> str:
        return " ".join(self.span.of(self.document.text).split())

    def figures_beyond(self, other: Statement) -> list[str]:
        theirs = set(map(_value, other.figures))
        return [figure for figure in dict.fromkeys(self.figures) if _value(figure) not in theirs]

    def with_figure(self, old: str, new: str) -> str:
        return _FIGURE.sub(lambda found: new if found[0] == old else found[0], self.text)


@dataclass(frozen=True, slots=True)
class Pair:
    first: Statement
    second: Statement
    cosine: float
    of_shorter: float
    of_longer: float

    @property
    def differs_in_figures(self) -> bool:
        return bool(self.first.figures_beyond(self.second) and self.second.figures_beyond(self.first))


def _value(figure: str) -> str:
    """1.000, 1,000 and ๑๐๐๐ are one."""
    return "".join(str(int(each)) if each.isdecimal() else "." for each in re.sub(r"[.,](?=\d{3}\b)", "", figure))


def similar_pairs(entries: Iterable[Entry]) -> list[Pair]:
    """Of enriched entries, the most alike first."""
    statements, vectors = _statements(entries)
    holders = Counter(word for statement in statements for word in statement.words)
    values = defaultdict(set)
    for statement in statements:
        values[statement.words].add(statement.figures)

    def weight(words: Iterable[str]) -> float:
        return sum(log(1 + max(len(statements), _LEAST_SAMPLE) / holders[word]) for word in words)

    pairs = []
    for one, other in _neighbours(vectors):
        first, second = statements[one], statements[other]
        shared, own = weight(first.words & second.words), (weight(first.words), weight(second.words))
        pair = Pair(first, second, float(vectors[one] @ vectors[other]), shared / min(own), shared / max(own))
        if _is_alike(pair) and max(len(values[first.words]), len(values[second.words])) < _FORM_VALUES:
            pairs.append(pair)
    return sorted(pairs, key=lambda pair: -pair.cosine - pair.of_longer)


def _is_alike(pair: Pair) -> bool:
    first, second = pair.first, pair.second
    # Within a passage, or in like words under two headings, an author is telling cases apart.
    if first.document is second.document and (
        first.passage.overlap(second.passage) or (first.section != second.section and pair.of_longer >= _SAME_WORDING)
    ):
        return False
    if first.language != second.language:
        return pair.cosine >= _TRANSLATION_COSINE and pair.differs_in_figures
    return pair.cosine >= _LEAST_COSINE and pair.of_shorter >= _LEAST_OF_SHORTER and pair.of_longer >= _LEAST_OF_LONGER


def _statements(entries: Iterable[Entry]) -> tuple[list[Statement], list[Scores]]:
    """A sentence that stands in several places is taken once."""
    found: dict[str, tuple[Statement, Scores]] = {}
    for entry in entries:
        passage = entry.passage
        for sentence, vector in zip(passage.sentences, entry.search_vectors[1:], strict=True):
            text = sentence.span.of(entry.document.text)
            words = frozenset(word for word in search_tokens(text) if not word[0].isdigit())
            if len(words) >= _LEAST_WORDS and not text.endswith(("?", ":")):
                place = (entry.document, passage.span, passage.section, passage.language, sentence.span)
                found.setdefault(text, (Statement(*place, words, tuple(_FIGURE.findall(text))), vector))
    return [statement for statement, _ in found.values()], [vector for _, vector in found.values()]


def _neighbours(vectors: Sequence[Scores]) -> list[tuple[int, int]]:
    builder = VectorsBuilder()
    for position in np.random.default_rng(0).permutation(len(vectors)).tolist():
        builder.add(position, vectors[position][None])
    near = builder.finish().neighbours(vectors, _NEIGHBOURS + 1)
    return sorted({(min(n, other), max(n, other)) for n, others in enumerate(near) for other in others if other != n})
