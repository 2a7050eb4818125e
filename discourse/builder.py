"""Builds a text's tree from its clauses and arguments: within sentences, between them, and between paragraphs."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import regex

from discourse.parser import MAX_LINKED_SENTENCES
from discourse.relations import Argument
from discourse.tagger import tagged_cuts
from discourse.tree import Node, Unit, join, join_equals
from discourse.view import View
from language.packs import PACKS
from language.patterns import compiled
from language.spans import Span

_LAST_LETTER = regex.compile(r"(?r)[\p{L}\p{M}\p{N}]")
# Punctuation stays with the unit before it, unless it opens a bracket or a quotation.
_PUNCTUATION = regex.compile(r"[^\p{L}\p{M}\p{N}\s\p{Ps}\p{Pi}]*+(?:\s+[,.;:!?…\p{Pe}\p{Pf}\p{Pd}]++(?!\S))*+")
_OPENING_CHARS = 60  # a connective stands within these
_OF_EQUALS = ("contrast", "sequence")
_MAY_COME_FIRST = ("concession", "condition", "circumstance")


@dataclass(frozen=True, slots=True)
class Paragraph:
    language: str
    sentences: Sequence[Span]


def cut_sentence(text: str, sentence: Span, cuts: Iterable[int]) -> list[Span]:
    """The units of `sentence`. Each cut moves to the end of the word before it and of that word's punctuation."""
    edges = {sentence.start, sentence.end}
    for cut in cuts:
        letter = _LAST_LETTER.search(text, sentence.start, cut)
        punctuation = letter and _PUNCTUATION.match(text, letter.end(), sentence.end)
        if punctuation and _LAST_LETTER.search(text, punctuation.end(), sentence.end):
            edges.add(punctuation.end())
    return [Span(start, end).trimmed(text) for start, end in pairwise(sorted(edges))]


class Builder:
    def __init__(self, text: str, arguments: Iterable[Argument]) -> None:
        self._text = text
        self._arguments = sorted((each for each in arguments if not each.in_clause), key=lambda each: each.whole)

    def build(self, paragraphs: Sequence[Paragraph]) -> Node:
        return self._unite([self._paragraph(each) for each in paragraphs], paragraphs[0].language)

    def _paragraph(self, paragraph: Paragraph) -> Node:
        return self._unite(
            [self._sentence(each, paragraph.language) for each in paragraph.sentences], paragraph.language
        )

    def _sentence(self, sentence: Span, language: str) -> Node:
        cuts = tagged_cuts(self._text, sentence, language)
        splits = []
        for argument in self._within(sentence):
            first, second = sorted((argument.reason, argument.effect))
            # A cue belongs to the unit after it, wherever the tagger cut.
            cues = (Span(argument.whole.start + 1, first.start), Span(first.end, second.start))
            cuts = [cut for cut in cuts if not any(cue.start <= cut <= cue.end for cue in cues)]
            splits += [first.end, second.end] if self._text[second.end : second.end + 1] in ",;" else [first.end]
        spans = cut_sentence(self._text, sentence, cuts + splits)
        return self._unite([Unit(span) for span in spans], language, in_sentence=True)

    def _within(self, span: Span) -> list[Argument]:
        """The inner ones first."""
        first, last = (
            bisect_left(self._arguments, at, key=lambda each: each.whole.start) for at in (span.start, span.end)
        )
        inside = (each for each in self._arguments[first:last] if span.contains(each.whole))
        return sorted(inside, key=lambda each: each.whole.length)

    def _unite(self, nodes: list[Node], language: str, *, in_sentence: bool = False) -> Node:
        """An argument between parts of two nodes holds between the whole nodes."""
        for argument in self._within(Span(nodes[0].span.start, nodes[-1].span.end)):
            first, second = sorted((argument.reason, argument.effect))
            start = bisect_right(nodes, argument.whole.start, key=lambda node: node.span.end)
            middle, end = (bisect_left(nodes, side.end, key=lambda node: node.span.start) for side in (first, second))
            if start < middle < end and nodes[middle - 1].span.end <= second.start:
                left, right = (
                    self._fold(part, language, in_sentence) for part in (nodes[start:middle], nodes[middle:end])
                )
                nodes[start:end] = [join(argument.relation, "SN" if first == argument.reason else "NS", left, right)]
        return self._fold(nodes, language, in_sentence)

    def _fold(self, nodes: Sequence[Node], language: str, in_sentence: bool) -> Node:
        """Join each node that opens with a connective to what stands before it; the rest are merely joint."""
        relations = [self._connective(node, language) for node in nodes]
        groups, linked = [nodes[0]], 0
        for place in range(1, len(nodes)):
            relation = relations[place]
            if in_sentence and place == 1 and relations[0] in _MAY_COME_FIRST:
                groups = [join(relations[0], "SN", nodes[0], nodes[1])]
            elif relation and linked < MAX_LINKED_SENTENCES and (in_sentence or relation not in _MAY_COME_FIRST):
                groups[-1] = join(relation, "NN" if relation in _OF_EQUALS else "NS", groups[-1], nodes[place])
                linked += 1
            else:
                groups.append(nodes[place])
                linked = 0
        return join_equals(groups)

    def _connective(self, node: Node, language: str) -> str:
        opening = View.of(self._text, Span(node.span.start, min(node.span.end, node.span.start + _OPENING_CHARS))).text
        connectives = PACKS[language].rhetoric.connectives
        return next((relation for relation, pattern in connectives if compiled(pattern).match(opening)), "")
