"""What NLI and the readers make of a quote: does it confirm the question's statement, or deny it?"""

from __future__ import annotations

import math
from dataclasses import dataclass

from language.question import tidy_statement
from models.nli import Inference, Nli
from models.reader import Label
from reasoning.candidates import Candidate
from reasoning.companion import companion
from reasoning.evidence import Evidence
from reasoning.quotes import quote_span

# Each label that is in doubt, with the label that the quote gets if it denies the statement.
DENIALS = {Label.ANSWERS: Label.CONTRADICTS, Label.YES: Label.NO}
_FLOOR = 1e-3  # NLI's smallest probabilities are noise


@dataclass(frozen=True, slots=True)
class Stance:
    confirming: Label  # the quote's label unless it denies the statement
    features: dict[str, float]  # none for a fact question, which states nothing


def read_stance(chosen: Candidate, evidence: Evidence, nli: Nli) -> Stance:
    view, question = chosen.view, evidence.question
    confirming = Label.YES if view.label in (Label.YES, Label.NO) else Label.ANSWERS
    if confirming == Label.ANSWERS and question.kind != "why":
        return Stance(confirming, {})
    quote = quote_span(view.entry, chosen.span, companion(chosen, evidence)).of(view.entry.document.text)
    statement = tidy_statement(question)
    verdict = nli.infer([(quote, statement)])[0]
    features = {name: math.log(chance + _FLOOR) for name, chance in zip(Inference._fields, verdict, strict=True)}
    for name, labels in (("read", view.finding.read.labels), ("skimmed", view.finding.skimmed.labels)):
        features[f"{name}_denies"] = float(labels[DENIALS[confirming]] - labels[confirming])
    features["has_relation"] = float(chosen.relation is not None)
    return Stance(confirming, features)
