"""What the encoders are trained on."""

from __future__ import annotations

import pickle
from dataclasses import dataclass
from pathlib import Path

from language.spans import Span
from models.excerpt import Excerpt
from models.reader import Label


@dataclass(frozen=True, slots=True)
class Example:
    """A question, the passage that settles it if there is one, and passages that do not."""

    origin: str  # the company or data set
    wordings: tuple[str, ...]
    label: Label
    positive: Excerpt | None = None
    spans: tuple[Span, ...] = ()  # in the positive's body
    sentence: Excerpt | None = None  # the one that holds the first span
    near_misses: tuple[Excerpt, ...] = ()  # the fact is there, or was, but no answer
    negatives: tuple[Excerpt, ...] = ()  # other passages that search finds, nearest first

    @property
    def longest(self) -> int:
        """Characters in the longest passage that it is likely to be shown with."""
        return max(len(each.text) for each in (self.positive, *self.near_misses, *self.negatives[:2]) if each)


def save_examples(examples: list[Example], path: Path) -> None:
    path.write_bytes(pickle.dumps(examples))


def load_examples(path: Path) -> list[Example]:
    examples: list[Example] = pickle.loads(path.read_bytes())
    return examples
