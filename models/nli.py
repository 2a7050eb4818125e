"""Natural language inference: does one text follow from another?"""

from __future__ import annotations

from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache
from scipy.special import softmax
from tokenizers import Tokenizer

from models.batching import Encoder, run_batched

# The same clauses come up for many questions; this many verdicts take a few megabytes.
_VERDICTS_KEPT = 20_000


class Inference(NamedTuple):
    """Probabilities, in the order of the model's outputs."""

    entailment: float
    neutral: float
    contradiction: float


class Nli:
    def __init__(self, encoder: Encoder, tokenizer: Tokenizer) -> None:
        self._encoder = encoder
        self._tokenizer = tokenizer
        self._verdicts: LRUCache[tuple[str, str], Inference] = LRUCache(_VERDICTS_KEPT)
        self._lock = Lock()

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        """A verdict for each (premise, hypothesis)."""
        with self._lock:
            verdicts = {pair: self._verdicts[pair] for pair in pairs if pair in self._verdicts}
            new = [pair for pair in dict.fromkeys(pairs) if pair not in verdicts]
            outputs = run_batched(self._encoder, [self._tokenizer.encode(*pair).ids for pair in new])
            for pair, logits in zip(new, outputs, strict=True):
                verdicts[pair] = self._verdicts[pair] = Inference(*softmax(logits).tolist())
        return [verdicts[pair] for pair in pairs]
