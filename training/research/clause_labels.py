"""Clause boundaries and word classes, derived from dependency trees and from GUM's discourse units.

As in the segmentation paper, a complement or a relative clause is no unit of its own.
"""

from __future__ import annotations

import gzip
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path

import conllu

from discourse.tagger import WordClass
from language.spans import Span
from training.research.gum import gum_documents

_CLAUSAL = ("advcl", "conj", "parataxis")
_ASIDES = ("dep", "appos", "parataxis")
_CONNECTIVES = {"CCONJ", "SCONJ", "ADV", "PART", "PUNCT"}
_BRACKETS = {"LBKT": "(", "RBKT": ")"}  # as the Vietnamese treebank writes them
_BY_FUNCTION = {
    "nsubj": WordClass.SUBJECT,
    "mark": WordClass.SUBORDINATOR,
    "cc": WordClass.COORDINATOR,
    "aux": WordClass.AUXILIARY,
    "cop": WordClass.AUXILIARY,
}
_BY_PART_OF_SPEECH = {
    "VERB": WordClass.VERB,
    "AUX": WordClass.AUXILIARY,
    "NOUN": WordClass.NOUN,
    "PROPN": WordClass.NOUN,
    "PRON": WordClass.NOUN,
    "ADJ": WordClass.ADJECTIVE,
    "ADV": WordClass.ADVERB,
    "DET": WordClass.DETERMINER,
    "NUM": WordClass.DETERMINER,
    "ADP": WordClass.PREPOSITION,
    "SCONJ": WordClass.SUBORDINATOR,
    "CCONJ": WordClass.COORDINATOR,
}


@dataclass(frozen=True, slots=True)
class Labelled:
    text: str
    starts: tuple[int, ...]  # of each clause but the first
    classes: tuple[tuple[Span, WordClass], ...] = ()


def treebank_sentences(path: Path) -> Iterator[Labelled]:
    """A clause is an adverbial, joined or juxtaposed predicate that has a subject or a subordinator of its own."""
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    for sentence in conllu.parse(content.decode()):
        tokens = {token["id"]: token for token in sentence if isinstance(token["id"], int)}
        function = {number: token["deprel"].partition(":")[0] for number, token in tokens.items()}
        text, spans, classes, heads = "", {}, [], set()
        for number, token in tokens.items():
            form = _BRACKETS.get(token["form"], token["form"])
            spans[number] = Span(len(text), len(text) + len(form))
            text += form + ("" if (token["misc"] or {}).get("SpaceAfter") == "No" else " ")
            below = {function[other] for other in tokens if tokens[other]["head"] == number}
            verbal = token["upos"] in ("VERB", "ADJ")
            if function[number] in _CLAUSAL and (below & {"nsubj", "csubj"} or (verbal and "mark" in below)):
                heads.add(number)
            leads = function[number] == "root" or number in heads or (token["upos"] == "VERB" and "nsubj" in below)
            by_part = _BY_PART_OF_SPEECH.get(token["upos"], WordClass.OTHER)
            word_class = WordClass.PREDICATE if verbal and leads else _BY_FUNCTION.get(function[number], by_part)
            classes.append((spans[number], word_class))
        parents = {number: token["head"] for number, token in tokens.items()}
        words = {number: spans[number] for number, token in tokens.items() if token["upos"] != "PUNCT"}
        starts = _starts(words, parents, heads)
        # In "But if it rains, we stay", "But" alone is no clause.
        opening = [token["upos"] for number, token in tokens.items() if starts and spans[number].start < starts[0]]
        yield Labelled(text.rstrip(), starts[_CONNECTIVES.issuperset(opening) :], tuple(classes))


def gum_sentences(public: Path, split: str) -> Iterator[Labelled]:
    """GUM's units, with all but the adverbial, joined and juxtaposed clauses merged into those that they depend on."""
    for document in gum_documents(public, split):
        for _, run in groupby(document.units, key=lambda unit: unit.sentence):
            units = list(run)
            offset = units[0].span.start
            spans = {unit.number: Span(unit.span.start - offset, unit.span.end - offset) for unit in units}
            # The pieces of an interrupted unit hang from its first piece, wherever the verb is.
            heads = {
                unit.parent if unit.relation.startswith("same-unit") else unit.number
                for unit in units
                if unit.function == "root" or (unit.verbal and unit.function in (*_CLAUSAL, "ccomp"))
            } - {unit.number for unit in units if unit.relation.startswith("attribution")}
            # A citation or an aside belongs where it stands, whatever it is about.
            asides = {unit.number: unit.number - 1 for unit in units[1:] if unit.function in _ASIDES}
            parents = {unit.number: unit.parent for unit in units} | asides
            starts = _starts(spans, parents, heads & spans.keys())
            yield Labelled(document.text[offset : units[-1].span.end], starts)


def _starts(spans: Mapping[int, Span], parents: Mapping[int, int], heads: set[int]) -> tuple[int, ...]:
    """Where two neighbours stand under different clause heads."""

    def owner(node: int) -> int:
        passed = set()
        while node in parents and node not in heads and node not in passed:
            passed.add(node)
            node = parents[node]
        return node if node in heads else 0

    return tuple(spans[second].start for first, second in pairwise(spans) if owner(first) != owner(second))
