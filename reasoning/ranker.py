"""The learned decisions: which candidate, whether it denies the statement, and how likely it is to be right."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from pydantic import BaseModel, ConfigDict
from scipy.special import expit

from models.bases import WEIGHTS
from models.reader import Label
from reasoning.candidates import Candidate, Source
from reasoning.evidence import Evidence
from reasoning.stance import DENIALS, Stance

RANKER_PATH = WEIGHTS / "ranker.json"
# The reader's log-odds go no lower than about this.
_NO_RIVAL = -6.0


class Linear(BaseModel):
    model_config = ConfigDict(frozen=True)

    weights: dict[str, float]
    bias: float = 0.0

    def score(self, features: Mapping[str, float]) -> float:
        return self.bias + sum(self.weights.get(name, 0.0) * value for name, value in features.items())

    def chance(self, features: Mapping[str, float]) -> float:
        return float(expit(self.score(features)))


class Ranker(BaseModel):
    model_config = ConfigDict(frozen=True)

    sources: tuple[Source, ...]
    choice: Linear
    contradicts: Linear
    says_no: Linear
    check: Linear
    threshold: float  # below this confidence, no answer is given

    @classmethod
    def shipped(cls) -> Ranker:
        return cls.model_validate_json(RANKER_PATH.read_bytes())

    def rank(self, candidates: Sequence[Candidate]) -> tuple[tuple[Candidate, float], ...]:
        scored = ((candidate, self.choice.score(candidate.features)) for candidate in candidates)
        return tuple(sorted(scored, key=lambda pair: -pair[1]))

    def judge(self, stance: Stance) -> tuple[Label, float]:
        """The quote's label, and the probability of that label against its opposite."""
        if not stance.features:
            return stance.confirming, 1.0
        denies = (self.says_no if stance.confirming == Label.YES else self.contradicts).chance(stance.features)
        return (DENIALS[stance.confirming], denies) if denies > 0.5 else (stance.confirming, 1 - denies)

    def check_features(self, chosen: Candidate, stance: Stance, evidence: Evidence) -> dict[str, float]:
        view = chosen.view
        label, label_chance = self.judge(stance)
        relevance = view.finding.read.relevance
        rivals = [finding for finding in evidence.findings if finding is not view.finding]
        features = chosen.features | {
            "read_chance": float(expit(relevance)),
            "beats_rival": float(expit(relevance - max((each.read.relevance for each in rivals), default=_NO_RIVAL))),
            "search_lag": max(each.hit.score for each in evidence.findings) - view.finding.hit.score,
            "reader_label": math.log(view.label_chance),
            "stance": math.log(label_chance),
            "contradicts": float(label == Label.CONTRADICTS),
            "verdict": float(stance.confirming == Label.YES),
            "follows": float(bool(evidence.given)),
            "fact": float(evidence.question.kind == "fact"),
        }
        if stance.features:
            features[f"{stance.confirming.name.lower()}_neutral"] = stance.features["neutral"]
        # A text that comes with its question is likelier to answer it than one found by search, and scores differently.
        if evidence.in_context:
            features |= {f"context_{name}": value for name, value in features.items()} | {"context": 1.0}
        return features
