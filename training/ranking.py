"""Fitting the ranker: which candidate to choose, and how likely that choice is to be right."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from torch.nn.utils.rnn import pad_sequence

from evaluation.scoring import contains, covers, mark, word_f1
from models.nli import Nli
from models.reader import Label
from reasoning.candidates import SOURCES, Candidate, Source, propose
from reasoning.quotes import quote_span
from reasoning.ranker import Linear, Ranker
from reasoning.selection import compose
from reasoning.stance import read_stance
from training.cases import Case

# A wrong answer does more harm than silence. This keeps the dev companies' misleading answers under 8%.
THRESHOLD = 0.6
_CHOICE_STEPS = 400
_CHOICE_DECAY = 1.5e-3
# scikit-learn's C: the check has many features for its rows, so it is held back more.
_CHECK_STRENGTH = 0.1
_DENIAL_STRENGTH = 1.0


def _worth(case: Case, candidate: Candidate) -> float:
    """What choosing this candidate earns: for the right sentence, for exact edges, and for a whole reason."""
    item, entry = case.item, candidate.view.entry
    if not item.answers or item.doc not in (None, entry.document.source):
        return 0.0
    text, quote = (span.of(entry.document.text) for span in (candidate.span, quote_span(entry, candidate.span)))
    exact, whole = (3, 0) if case.evidence.question.kind == "fact" else (1, 2)
    return max(
        covers(quote, gold) + exact * word_f1(text, gold) + whole * contains(text, gold) for gold in item.answers
    )


class _Scaled:
    """Features as a matrix of unit variance, and the way back from its weights to the features' own."""

    def __init__(self, rows: Sequence[Mapping[str, float]]) -> None:
        vectorizer = DictVectorizer(sparse=False)
        matrix: NDArray[np.float64] = vectorizer.fit_transform(rows)
        self._names, self._mean, self._spread = vectorizer.feature_names_, matrix.mean(0), matrix.std(0) + 1e-6
        self.matrix = (matrix - self._mean) / self._spread

    def linear(self, scaled_weights: Any, bias: float = 0.0) -> Linear:
        weights = np.asarray(scaled_weights) / self._spread
        named = {name: round(float(weight), 4) for name, weight in zip(self._names, weights, strict=True)}
        return Linear(weights=named, bias=round(float(bias - weights @ self._mean), 4))


def _fit_choice(proposals: Sequence[tuple[Case, list[Candidate]]]) -> Linear:
    """Maximise the expected worth of a candidate drawn by the softmax of the scores."""
    answerable = [(case, candidates) for case, candidates in proposals if case.item.answers]
    scaled = _Scaled([candidate.features for _, candidates in answerable for candidate in candidates])
    features = pad_sequence(list(torch.split(torch.tensor(scaled.matrix), [len(own) for _, own in answerable])), True)
    worth = pad_sequence([torch.tensor([_worth(case, each) for each in own]) for case, own in answerable], True, -1)
    weights = torch.zeros(features.shape[-1], dtype=features.dtype, requires_grad=True)
    optimizer = torch.optim.Adam([weights], lr=0.05)
    for _ in range(_CHOICE_STEPS):
        chances = (features @ weights).masked_fill(worth < 0, -torch.inf).softmax(1)
        optimizer.zero_grad()
        torch.autograd.backward(_CHOICE_DECAY * weights.square().sum() - (chances * worth).sum(1).mean())
        optimizer.step()
    return scaled.linear(weights.detach())


def _fit_chance(rows: Sequence[Mapping[str, float]], outcomes: Sequence[bool], strength: float) -> Linear:
    scaled = _Scaled(rows)
    fitted = LogisticRegression(C=strength, max_iter=1000).fit(scaled.matrix, outcomes)
    return scaled.linear(fitted.coef_[0], fitted.intercept_[0])


def fit(cases: Sequence[Case], nli: Nli, sources: tuple[Source, ...] = SOURCES) -> Ranker:
    proposals = [(case, candidates) for case in cases if (candidates := propose(case.evidence, nli, sources))]
    choice, unfitted = _fit_choice(proposals), Linear(weights={})
    ranker = Ranker(
        sources=sources, choice=choice, contradicts=unfitted, says_no=unfitted, check=unfitted, threshold=THRESHOLD
    )
    chosen = [(case, ranker.rank(candidates)[0][0]) for case, candidates in proposals]
    choices = [(case, candidate, read_stance(candidate, case.evidence, nli)) for case, candidate in chosen]

    def fit_denial(confirming: Label) -> Linear:
        """Only a quote that is the right one says anything about the statement."""
        own = [
            (stance.features, case.item.verdict == "no" or case.item.kind == "false_premise")
            for case, candidate, stance in choices
            if stance.features and stance.confirming == confirming and _worth(case, candidate) >= 1
        ]
        if not own:  # only the reader proposes quotes for a yes or a no
            return unfitted
        return _fit_chance([features for features, _ in own], [denies for _, denies in own], _DENIAL_STRENGTH)

    ranker = ranker.model_copy(update={"contradicts": fit_denial(Label.ANSWERS), "says_no": fit_denial(Label.YES)})
    rows = [ranker.check_features(candidate, stance, case.evidence) for case, candidate, stance in choices]
    sound = [
        mark(case.item, compose(candidate, ranker.judge(stance)[0], case.evidence, 1.0, None)) != "misleading"
        for case, candidate, stance in choices
    ]
    return ranker.model_copy(update={"check": _fit_chance(rows, sound, _CHECK_STRENGTH)})
