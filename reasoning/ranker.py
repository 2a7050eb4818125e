"""Choosing among the candidates, and estimating how often such a choice is right."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from pydantic import BaseModel, ConfigDict
from scipy.special import expit

from models.adapters import WEIGHTS
from models.reader import Label
from reasoning.candidates import Candidate, Source
from reasoning.evidence import Evidence

RANKER_PATH = WEIGHTS / "ranker.json"
# The reader's log-odds go no lower than about this.
_NO_RIVAL = -6.0


class Linear(BaseModel):
    model_config = ConfigDict(frozen=True)

    weights: dict[str, float]
    bias: float = 0.0

    def score(self, features: Mapping[str, float]) -> float:
        return self.bias + sum(self.weights.get(name, 0.0) * value for name, value in features.items())


class Ranker(BaseModel):
    model_config = ConfigDict(frozen=True)

    sources: tuple[Source, ...]
    choice: Linear
    check: Linear
    threshold: float  # below this confidence, no answer is given

    @classmethod
    def shipped(cls) -> Ranker:
        return cls.model_validate_json(RANKER_PATH.read_bytes())

    def choose(self, candidates: Sequence[Candidate]) -> Candidate:
        return max(candidates, key=lambda candidate: self.choice.score(candidate.features))

    def confidence(self, chosen: Candidate, evidence: Evidence) -> float:
        return float(expit(self.check.score(check_features(chosen, evidence))))


def check_features(chosen: Candidate, evidence: Evidence) -> dict[str, float]:
    view = chosen.view
    relevance = view.finding.read.relevance
    rival = max((each.read.relevance for each in evidence.findings if each is not view.finding), default=_NO_RIVAL)
    features = chosen.features | {
        "read_chance": float(expit(relevance)),
        "beats_rival": float(expit(relevance - rival)),
        "label_chance": math.log(view.label_chance),
        "contradicts": float(view.label == Label.CONTRADICTS),
        "verdict": float(view.label in (Label.YES, Label.NO)),
        "fact": float(evidence.question.kind == "fact"),
    }
    # A text handed over with its question is likelier to answer it than one found by search, and scores differently.
    if evidence.in_context:
        features |= {f"context_{name}": value for name, value in features.items()} | {"context": 1.0}
    return features
