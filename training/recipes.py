"""How each encoder is trained: in full on a GPU, or on a sample that a CPU gets through in about an hour."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from models.bases import Name
from training.example import Example

# Longer passages cost a CPU more than they teach.
_SAMPLE_CHARS = 800


@dataclass(frozen=True, slots=True)
class Recipe:
    name: Name
    rank: int
    learning_rate: float
    epochs: int
    batch_size: int  # passages
    passages: int = 1  # a question
    frozen_layers: int = 0  # the lowest ones, through which nothing then has to be propagated back
    dropout: float = 0.1
    seed: int = 0


RECIPES = {
    "embedder": Recipe("embedder", rank=32, learning_rate=6e-4, epochs=6, batch_size=128),
    "reranker": Recipe("reranker", rank=64, learning_rate=6e-4, epochs=5, batch_size=192, passages=6),
    "reader": Recipe("reader", rank=32, learning_rate=4e-4, epochs=3, batch_size=96, passages=3),
}

_ON_CPU = {
    "embedder": replace(RECIPES["embedder"], learning_rate=1e-3, batch_size=64),
    "reranker": replace(RECIPES["reranker"], learning_rate=1e-3, batch_size=24, passages=3, frozen_layers=4),
    "reader": replace(RECIPES["reader"], learning_rate=5e-4, batch_size=12, passages=2, frozen_layers=4),
}
# One pass leaves nothing to overfit, and dropout is slow on a CPU.
SAMPLE_RECIPES = {name: replace(recipe, epochs=1, dropout=0.0) for name, recipe in _ON_CPU.items()}


def sample(examples: Sequence[Example], count: int, seed: int) -> list[Example]:
    """About `count` examples: mostly help centres, then why- and yes/no questions on paragraphs, and a few facts."""
    short = [example for example in examples if not example.negatives and example.longest < _SAMPLE_CHARS]
    shares = (
        (0.62, [example for example in examples if example.negatives]),
        (0.32, [example for example in short if example.origin.startswith(("why", "paragraphs"))]),
        (0.06, [example for example in short if example.origin.startswith("general")]),
    )
    random = Random(seed)
    return [each for share, pool in shares for each in random.sample(pool, min(len(pool), round(share * count)))]
