"""Whether one sentence agrees with another, in VLSP's labels."""

from __future__ import annotations

from collections.abc import Sequence

from models.runtime import Models

_LABELS = ("agree", "neutral", "disagree")  # in the order of `Inference`


def verify_pairs(models: Models, pairs: Sequence[tuple[str, str]]) -> list[str]:
    return [_LABELS[verdict.index(max(verdict))] for verdict in models.nli.infer(pairs)]
