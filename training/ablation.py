"""What each source of candidates adds, and whether the confidence means what it says, on data kept out of training."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from evaluation.report import by_group, table
from evaluation.scoring import figures, mark
from evaluation.sets import Item, load_items
from language.packs import PACKS
from models.runtime import Models
from reasoning.answer import Answer
from reasoning.candidates import Source
from reasoning.paper import answer_as_paper
from reasoning.ranker import Ranker
from reasoning.selection import decide
from training.cases import Case, company_cases, context_cases, dev_cases, paragraph_items, sampled
from training.ranking import fit

_VARIANTS: dict[str, tuple[Source, ...]] = {
    "reader alone": ("reader",),
    "no reader spans": ("discourse", "arguments"),
    "no discourse": ("reader", "arguments"),
    "no arguments": ("reader", "discourse"),
}
_WHY_SETS = ("why-vi-dev", "why-th-dev", "why-en-dev")
_CONFIDENCE_EDGES = (0.5, 0.65, 0.75, 0.85, 0.95, 1.01)

Answered = list[tuple[Item, Answer]]


def measure_ablation(public: Path, models: Models) -> str:
    held_out = company_cases("test", models)
    sets = {"companies": [case for case in held_out if not case.evidence.given]}
    sets |= {name: context_cases(load_items(public / "qa" / f"{name}.jsonl"), models) for name in _WHY_SETS}
    dev = dev_cases(public, models)
    rankers = {"whole": Ranker.shipped()} | {name: fit(dev, models.nli, kept) for name, kept in _VARIANTS.items()}

    def answered(cases: Sequence[Case], ranker: Ranker) -> Answered:
        return [(case.item, decide(case.evidence, ranker, models.nli, None).answer) for case in cases]

    reports = [
        table(name, {variant: figures(answered(cases, ranker)) for variant, ranker in rankers.items()})
        for name, cases in sets.items()
    ]
    few = sampled(sets["companies"])
    best = [(case, case.evidence.findings[0].hit.entry) for case in few]
    as_paper = [(case.item, answer_as_paper(case.evidence.question, entry, models.nli)) for case, entry in best]
    reports.append(table("a sample", {"whole": figures(answered(few, rankers["whole"])), "paper": figures(as_paper)}))
    whole = answered(sets["companies"], rankers["whole"])
    follow_ups = answered([case for case in held_out if case.evidence.given], rankers["whole"])
    reports.append(table("companies", by_group(whole) | {"follow-ups": figures(follow_ups)}))
    near_misses = {
        f"companies, {lang}": [pair for pair in whole if pair[0].near and pair[0].lang == lang] for lang in PACKS
    }
    for origin, items in paragraph_items(public, "test").items():
        if unanswerable := [item for item in items if not item.answers]:
            near_misses[origin] = answered(context_cases(sampled(unanswerable), models), rankers["whole"])
    reports.append(table("near misses", {name: figures(pairs) for name, pairs in near_misses.items()}))
    reports.append(table("confidence", dict(_calibration(whole))))
    return "\n\n".join(reports)


def _calibration(pairs: Answered) -> Iterator[tuple[str, dict[str, float]]]:
    for low, high in pairwise(_CONFIDENCE_EDGES):
        if own := [pair for pair in pairs if pair[1].reasons and low <= pair[1].confidence < high]:
            stated = fmean(answer.confidence for _, answer in own)
            right = fmean(mark(*pair) == "right" for pair in own)
            yield (
                f"from {low}",
                {"questions": len(own), "stated": round(100 * stated, 1), "right": round(100 * right, 1)},
            )
