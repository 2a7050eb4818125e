"""A passage made ready for search: its vectors and its keywords."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from language.spans import Span
from language.tokens import search_tokens
from models.excerpt import Excerpt
from retrieval.documents import Document
from retrieval.passages import PASSAGE_CHARS, Passage, outline

if TYPE_CHECKING:
    from models.embedder import Embedder

# Enough texts to batch by length, and few enough for progress to show.
_TEXTS_AT_ONCE = 512


def excerpt_of(text: str, passage: Passage) -> Excerpt:
    return Excerpt(passage.heading, passage.span.of(text))


def sentence_excerpt(text: str, passage: Passage, sentence: Span) -> Excerpt:
    return Excerpt(passage.section or "", sentence.of(text))


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    document: Document
    passage: Passage
    keywords: tuple[str, ...]
    vectors: NDArray[np.float32]  # of the passage and, once enriched, of each sentence and each relation's effect

    @property
    def excerpt(self) -> Excerpt:
        return excerpt_of(self.document.text, self.passage)

    @property
    def texts(self) -> list[str]:
        """What the vectors stand for, in their order."""
        text, passage = self.document.text, self.passage
        return [
            self.excerpt.text,
            *(sentence_excerpt(text, passage, sentence.span).text for sentence in passage.sentences),
            *(relation.effect.of(text) for relation in passage.relations),
        ]

    @property
    def enriched(self) -> bool:
        return len(self.vectors) > 1

    @property
    def search_vectors(self) -> NDArray[np.float32]:
        return self.vectors[: 1 + len(self.passage.sentences)]

    @property
    def effect_vectors(self) -> NDArray[np.float32]:
        return self.vectors[1 + len(self.passage.sentences) :]


def analyse_document(
    source: str, text: str, embedder: Embedder, passage_chars: int = PASSAGE_CHARS
) -> tuple[Document, list[Entry]]:
    title, passages = outline(text, passage_chars)
    document = Document(source, title or PurePosixPath(source).stem, text)
    return document, embedded(bare_entries(document, passages), embedder)


def bare_entries(document: Document, passages: Iterable[Passage]) -> list[Entry]:
    """Entries with no vectors yet."""
    none = np.empty((0, 0), np.float32)
    return [
        Entry(document, passage, tuple(search_tokens(excerpt_of(document.text, passage).text)), none)
        for passage in passages
    ]


def embedded(
    entries: Sequence[Entry],
    embedder: Embedder,
    *,
    enrich: bool = True,
    earlier: Iterable[Entry] = (),
    progress: Callable[[float], None] = lambda share: None,
) -> list[Entry]:
    """`entries` with their vectors. A text that has one already, here or in `earlier`, is not embedded again."""
    known = {
        text: vector for entry in (*earlier, *entries) for text, vector in zip(entry.texts, entry.vectors, strict=False)
    }
    wanted = [entry.texts for entry in entries]
    wanted = [texts if enrich or all(text in known for text in texts) else texts[:1] for texts in wanted]
    missing = list(dict.fromkeys(text for texts in wanted for text in texts if text not in known))
    for start in range(0, len(missing), _TEXTS_AT_ONCE):
        progress(start / len(missing))
        batch = missing[start : start + _TEXTS_AT_ONCE]
        known.update(zip(batch, embedder.embed(batch), strict=True))
    return [
        replace(entry, vectors=np.stack([known[text] for text in texts]))
        for entry, texts in zip(entries, wanted, strict=True)
    ]
