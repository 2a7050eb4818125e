"""A passage made ready for search: its vectors and its keywords."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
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


def excerpt_of(text: str, passage: Passage) -> Excerpt:
    return Excerpt(passage.heading, passage.span.of(text))


def sentence_excerpt(text: str, passage: Passage, sentence: Span) -> Excerpt:
    return Excerpt(passage.section or "", sentence.of(text))


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    document: Document
    passage: Passage
    keywords: tuple[str, ...]
    vectors: NDArray[np.float32]  # of the passage, then of each sentence, then of each relation's effect

    @property
    def excerpt(self) -> Excerpt:
        return excerpt_of(self.document.text, self.passage)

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
    return document, _entries(document, passages, embedder) if passages else []


def _entries(document: Document, passages: Sequence[Passage], embedder: Embedder) -> list[Entry]:
    text = document.text
    texts = [
        [
            excerpt_of(text, passage).text,
            *(sentence_excerpt(text, passage, sentence.span).text for sentence in passage.sentences),
            *(relation.effect.of(text) for relation in passage.relations),
        ]
        for passage in passages
    ]
    vectors = np.split(embedder.embed([each for own in texts for each in own]), np.cumsum([len(own) for own in texts]))
    return [
        Entry(document, passage, tuple(search_tokens(own[0])), own_vectors)
        for passage, own, own_vectors in zip(passages, texts, vectors, strict=False)
    ]
