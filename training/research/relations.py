"""Measuring the parser's reason relations against labelled text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from sklearn.metrics import f1_score

from discourse.parser import parse
from discourse.tree import Branch, recast, walk
from evaluation.sets import read_rows
from language.packs import PACKS
from language.spans import Span
from reasoning.annotation import annotate
from training.research.gum import gum_documents

SAMPLE = Path(__file__).with_name("relations.jsonl")
# In each of these the satellite is the reason, but for a result.
_GUM_REASONS = ("causal", "purpose", "contingency", "context-circumstance", "explanation-justify", "explanation-motiv")

Sides = tuple[Span, Span]  # reason, effect


@dataclass(frozen=True, slots=True)
class Case:
    text: str
    within: Span
    language: str
    relations: tuple[Sides, ...]


def sample_cases(public: Path, language: str) -> Iterator[Case]:
    labels = [row for row in read_rows(SAMPLE) if row["language"] == language]
    corpus = list(read_rows(public / labels[0]["file"]))
    for row in labels:
        relations = tuple((Span(*each["reason"]), Span(*each["effect"])) for each in row["relations"])
        yield Case(corpus[row["line"] - 1]["text"], Span(*row["paragraph"]), language, relations)


def causal_news_cases(public: Path) -> Iterator[Case]:
    for row in read_rows(public / "discourse" / "causal-news" / "dev.jsonl"):
        relations = tuple((Span(*each["cause"]), Span(*each["effect"])) for each in row["relations"])
        yield Case(row["text"], Span(0, len(row["text"])), "en", relations)


def gum_cases(public: Path) -> Iterator[Case]:
    for document in gum_documents(public, "test"):
        spans = {unit.number: unit.span for unit in document.units}
        relations = tuple(
            (spans[unit.parent], unit.span) if "result" in unit.relation else (unit.span, spans[unit.parent])
            for unit in document.units
            if unit.relation.startswith(_GUM_REASONS)
        )
        yield Case(document.text, Span(0, len(document.text)), "en", relations)


def _matched(wanted: Sequence[Sides], found: Sequence[Sides], least_f1: float) -> int:
    """Each labelled relation takes at most one that was found."""
    free = list(found)
    for reason, effect in wanted:
        scores = {
            (ours, its_effect): 2 * ours.overlap(reason) / (ours.length + reason.length)
            for ours, its_effect in free
            if all(
                2 * one.overlap(other) >= min(one.length, other.length)
                for one, other in ((ours, reason), (its_effect, effect))
            )
        }
        if scores and max(scores.values()) >= least_f1:
            free.remove(max(scores, key=scores.__getitem__))
    return len(found) - len(free)


def score(cases: Iterable[Case]) -> Counter[str]:
    """A relation is `found` if each side shares half of the shorter span, and `close` if its reason also has F1 0.8."""
    counts: Counter[str] = Counter()
    for case in cases:
        ours = [(each.reason, each.effect) for each in parse(case.text, case.within, case.language).relations]
        found, close = (_matched(case.relations, ours, least_f1) for least_f1 in (0, 0.8))
        counts.update(labelled=len(case.relations), given=len(ours), found=found, close=close)
    return counts


def measure(public: Path) -> Iterator[str]:
    sets = {f"sample, {language}": sample_cases(public, language) for language in PACKS}
    for name, cases in (sets | {"Causal News dev": causal_news_cases(public), "GUM test": gum_cases(public)}).items():
        counts = score(cases)
        figures = (
            f"{kind}: precision {counts[kind] / counts['given']:.2f}, recall {counts[kind] / counts['labelled']:.2f}"
            for kind in ("found", "close")
        )
        yield f"{name}: {counts['labelled']} labelled, {counts['given']} given; {'; '.join(figures)}"
    yield _nuclei(public)


def _nuclei(public: Path) -> str:
    """Which is the nucleus, of two neighbouring units that GUM links and that our tree parts too."""
    wanted, found = [], []
    for document in gum_documents(public, "test"):
        branches = (node for node in walk(annotate(document.text).tree) if isinstance(node, Branch))
        ours = {node.right.span.start: recast(node.relation, node.nuclei, ("result",)) for node in branches}
        for left, right in pairwise(document.units):
            below = right if right.parent == left.number else left if left.parent == right.number else None
            if below and right.span.start in ours:
                wanted.append("NN" if below.relation.endswith("_m") else "NS" if below is right else "SN")
                found.append(ours[right.span.start])
    return f"GUM test, nuclei of {len(wanted)} neighbours: mean F1 {f1_score(wanted, found, average='macro'):.2f}"
