"""An engine that gives the answers that it is told to, for testing what is done with them."""

import numpy as np

from actions.answerer import Answerer
from reasoning.engine import Examination
from reasoning.evidence import Evidence
from tests.actions.samples import answer


class ScriptedEngine:
    def __init__(self, *reasons):
        self.reasons = reasons
        self.asked = []
        self.trails = []

    def examine(self, question):
        self.asked.append(question)
        found = answer(*self.reasons, question=question.text, language=question.language)
        return Examination(found, Evidence(question, np.zeros(2), (), (), False), (), None, False)

    def follow_up(self, question, trail):
        self.trails.append(tuple(trail))
        return answer(*self.reasons)

    def embed(self, texts):
        return np.zeros((len(texts), 2))


async def answerer_of(engine):
    answerer = Answerer()
    await answerer.start(lambda: engine)
    return answerer
