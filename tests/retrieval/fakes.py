"""Stand-ins that let indexing be tested with no model."""

import zlib
from types import SimpleNamespace

import numpy as np

from language.tokens import search_tokens
from reasoning.library import Library


class WordEmbedder:
    """Texts that share words lie near each other."""

    def __init__(self):
        self.embedded = []

    def embed(self, texts):
        self.embedded += texts
        vectors = np.full((len(texts), 64), 1e-3, np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            for word in search_tokens(text):
                vector += np.random.default_rng(zlib.crc32(word.encode())).normal(size=64)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def fake_models(version="one"):
    return SimpleNamespace(embedder=WordEmbedder(), embedder_version=version, device="cpu")


def search(index, text, count=10):
    return index.search(WordEmbedder().embed([text])[0], search_tokens(text), count)


def quotable(store):
    """The text of every passage that a search can reach, by its document's name."""
    hits = search(Library(store, fake_models()).index(), "anything", 500) if store.passage_count() else []
    found = {}
    for hit in sorted(hits, key=lambda hit: hit.entry.passage.span):
        found.setdefault(hit.entry.document.source, []).append(hit.entry.excerpt.body)
    return {name: " ".join(bodies) for name, bodies in found.items()}
