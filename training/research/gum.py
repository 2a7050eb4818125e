"""GUM's English documents, as running text with their discourse units and the relation of each."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import regex

from language.spans import Span

# GUM is tokenised; these spaces were not in its sources.
_ADDED_SPACE = regex.compile(
    r" (?=[,.;:!?)\]%”]|n['’]t\b|['’](?:s|re|ve|ll|d|m)\b)|(?<=[(\[$“]) |(?<=\w) (?=- \w)|(?<=\w -) "
)


@dataclass(frozen=True, slots=True)
class GumUnit:
    number: int
    span: Span
    sentence: int
    function: str  # of its head word
    verbal: bool  # it has a predicate
    parent: int
    relation: str  # ends in _r for a satellite, and in _m for one of several nuclei


@dataclass(frozen=True, slots=True)
class GumDocument:
    text: str
    units: tuple[GumUnit, ...]


def gum_documents(public: Path, split: str) -> Iterator[GumDocument]:
    folder = public / "discourse" / "gum"
    for name in json.loads((folder / "splits.json").read_text())[split]:
        text = ""
        units: list[GumUnit] = []
        for line in (folder / "dependencies" / f"{name}.rsd").read_text(encoding="utf-8").splitlines():
            if not line:
                continue
            number, words, _, _, _, listed, parent, relation, *_ = line.split("\t")
            features = {key: value for key, _, value in (each.partition("=") for each in listed.split("|"))}
            sentence = int(features["sid"])
            text += "\n\n" if units and units[-1].sentence != sentence else ""
            start = len(text)
            text += _ADDED_SPACE.sub("", words) + " "
            verbal = features["head_pos"].startswith("V") or features["edu_tense"] not in ("None", "")
            span = Span(start, len(text) - 1)
            units.append(GumUnit(int(number), span, sentence, features["head_func"], verbal, int(parent), relation))
        yield GumDocument(text, tuple(units))
