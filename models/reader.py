"""The reader: does this passage answer the question, how, and where?

The reranker is the same network on a smaller base.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, log_softmax
from tokenizers import Encoding, Tokenizer

from models.batching import Encoder, Floats, run_batched
from models.excerpt import Excerpt


class Label(IntEnum):
    NONE = 0
    ANSWERS = 1
    CONTRADICTS = 2
    YES = 3
    NO = 4


# After the labels, which are read at the first token, each token has these three outputs.
START, END, INSIDE = range(len(Label), len(Label) + 3)
OUTPUTS = INSIDE + 1


@dataclass(frozen=True, slots=True)
class Reading:
    """Log-probabilities of the labels and, for each token of the body, of starting and of ending the answer."""

    labels: Floats
    offsets: NDArray[np.int64]
    start: Floats
    end: Floats
    inside: Floats  # the probability that a token belongs to any of the answers

    @property
    def relevance(self) -> float:
        """The log-odds that the passage settles the question in some way."""
        return float(np.logaddexp.reduce(self.labels[1:]) - self.labels[Label.NONE])


def body_tokens(encoding: Encoding, excerpt: Excerpt) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The positions of the body's tokens in a (question, excerpt) pair, and their offsets in the body."""
    offsets = np.array(encoding.offsets) - (len(excerpt.text) - len(excerpt.body))
    positions = np.flatnonzero((np.array(encoding.sequence_ids) == 1) & (offsets[:, 1] > 0))
    return positions, offsets[positions].clip(min=0)


class Reader:
    def __init__(self, encoder: Encoder, tokenizer: Tokenizer) -> None:
        self._encoder = encoder
        self._tokenizer = tokenizer

    def read(self, question: str, excerpts: Sequence[Excerpt]) -> list[Reading]:
        encodings = [self._tokenizer.encode(question, excerpt.text) for excerpt in excerpts]
        outputs = run_batched(self._encoder, [encoding.ids for encoding in encodings])
        return [_reading(*parts) for parts in zip(outputs, encodings, excerpts, strict=True)]


def _reading(output: Floats, encoding: Encoding, excerpt: Excerpt) -> Reading:
    positions, offsets = body_tokens(encoding, excerpt)
    tokens = output[positions]
    start, end = log_softmax(tokens[:, [START, END]], axis=0).T if len(tokens) else tokens[:, [START, END]].T
    return Reading(log_softmax(output[0, : len(Label)]), offsets, start, end, expit(tokens[:, INSIDE]))
