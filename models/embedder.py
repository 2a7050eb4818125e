"""Unit vectors in which a question lies near the text that answers it, in any of the languages."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from tokenizers import Tokenizer

from models.batching import Encoder, Floats, run_batched

DIMENSIONS = 384
MAX_TOKENS = 192


def embedder_ids(tokenizer: Tokenizer, text: str) -> list[int]:
    """The tokenizer is shared with the reranker, which reads further."""
    *ids, end = tokenizer.encode(text).ids
    return [*ids[: MAX_TOKENS - 1], end]


class Embedder:
    def __init__(self, encoder: Encoder, tokenizer: Tokenizer) -> None:
        self._encoder = encoder
        self._tokenizer = tokenizer

    def embed(self, texts: Sequence[str]) -> Floats:
        vectors = run_batched(self._encoder, [embedder_ids(self._tokenizer, text) for text in texts])
        return np.array(vectors, dtype=np.float32).reshape(len(texts), DIMENSIONS)
