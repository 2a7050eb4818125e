"""Giving a question the answer that staff set for it, or for a paraphrase of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from desk.citations import find_all
from desk.corrections import Correction, Corrections
from desk.desk import Desk
from language.question import Question, analyse
from reasoning.answer import Answer
from reasoning.sameness import LEAST_COSINE, Asked, same_problem
from retrieval.store import Store

if TYPE_CHECKING:
    from models.batching import Floats
    from models.runtime import Models

# This bounds the time that corrections add to an answer, however many there are.
_WORDINGS_TRIED = 8


class Corrector:
    """An `override` for the engine. It sees a correction from any process at the next question."""

    def __init__(self, desk: Desk, store: Store, models: Models) -> None:
        self._corrections = Corrections(desk.database)
        self._store = store
        self._models = models
        self._version: object = None
        self._wordings: list[tuple[str, Correction]] = []
        self._vectors: Floats = np.empty(0, np.float32)

    def __call__(self, question: Question, vector: Floats) -> Answer | None:
        self._catch_up()
        if not self._wordings:
            return None
        asked = Asked(question, vector)
        # Rounding leaves equal wordings in their order, in which the newest correction comes first.
        cosines = (self._vectors @ vector).round(2)
        for row in np.argsort(-cosines, kind="stable")[:_WORDINGS_TRIED]:
            if cosines[row] < LEAST_COSINE:
                break
            wording, correction = self._wordings[row]
            if same_problem(Asked(analyse(wording), self._vectors[row]), asked, self._models):
                found = find_all(correction.citations, self._store)
                return None if found is None else correction.answer(question, found)
        return None

    def _catch_up(self) -> None:
        version = self._corrections.version()
        if version != self._version:
            loaded = list(self._corrections.with_vectors(self._models))
            self._wordings = [(wording, correction) for correction, _ in loaded for wording in correction.wordings]
            if loaded:
                self._vectors = np.concatenate([vectors for _, vectors in loaded])
            self._version = version
