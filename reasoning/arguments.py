"""Arguments: one clause is a reason for another because it implies it, though no cue joins them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from language.spans import Span
from models.nli import Nli

ENTAILED = 0.5


@dataclass(frozen=True, slots=True)
class Argument:
    premise: Span
    conclusion: Span
    entailment: float


def weigh_arguments(text: str, pairs: Sequence[tuple[Span, Span]], nli: Nli) -> list[Argument]:
    verdicts = nli.infer([(premise.of(text), conclusion.of(text)) for premise, conclusion in pairs])
    return [Argument(*pair, verdict.entailment) for pair, verdict in zip(pairs, verdicts, strict=True)]
