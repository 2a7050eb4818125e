"""Whether the hypothesis alone gives an NLI pair's label away."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline

from evaluation.records import Pair
from models.errors import VisaoError

_FOLDS = 5
_MOST_PAIRS = 20_000  # these show a leak of one point
_STANDARD_ERRORS = 2


@dataclass(frozen=True, slots=True)
class Leakage:
    pairs: int
    accuracy: float  # of a classifier that sees only hypotheses
    baseline: float  # of always giving the commonest label

    @property
    def leaks(self) -> bool:
        return self.accuracy - self.baseline > _STANDARD_ERRORS * math.sqrt(
            self.baseline * (1 - self.baseline) / self.pairs
        )

    def __str__(self) -> str:
        return (
            f"From the hypothesis alone, {self.accuracy:.1%} of {self.pairs:,} labels are guessed, against "
            f"{self.baseline:.1%} by chance: the hypotheses give {'labels' if self.leaks else 'no label'} away."
        )


def measure_leakage(pairs: Sequence[Pair]) -> Leakage:
    """Cross-validated, with an article's or a premise's pairs kept together."""
    pairs = pairs[:_MOST_PAIRS]
    labels = [pair.label for pair in pairs]
    groups = [pair.premise if pair.article is None else str(pair.article) for pair in pairs]
    # Runs of letters serve Thai, which has no spaces, as well as words would.
    classifier = make_pipeline(TfidfVectorizer(analyzer="char", ngram_range=(2, 4)), LogisticRegression(max_iter=300))
    try:
        folds = GroupKFold(min(_FOLDS, len(set(groups))))
        guesses = cross_val_predict(classifier, [pair.hypothesis for pair in pairs], labels, groups=groups, cv=folds)
    except ValueError:
        raise VisaoError("There are too few pairs to check. Give several premises, with two labels or more.") from None
    right = sum(guess == label for guess, label in zip(guesses, labels, strict=True))
    return Leakage(len(pairs), right / len(pairs), max(Counter(labels).values()) / len(pairs))
