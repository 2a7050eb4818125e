"""Finds the clauses of a paragraph and the reasons that its cues mark."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from lark import Token, Tree

from discourse.grammar import Level, Symbol, parse_row
from discourse.relations import Discourse, Relation
from discourse.symbols import scan
from discourse.view import View
from language.sentences import split_sentences
from language.spans import Span

MAX_LINKED_SENTENCES = 8  # a longer chain is parsed in pieces


@dataclass(frozen=True, slots=True)
class _Unit:
    """A stretch of text that the grammar treats as one."""

    whole: Span
    gist: Span  # without the cause or the consequence that it holds: of "A because B", A
    last: Span  # the last clause of the gist, which is what a following "so" draws on

    @classmethod
    def of(cls, span: Span) -> "_Unit":
        return cls(span, span, span)


def parse(text: str, within: Span, language: str) -> Discourse:
    """Parse one paragraph, list item or table cell. All offsets index `text`."""
    sentences = split_sentences(text, within, language)
    reader = _Reader()
    chain: list[Symbol] = []  # sentences that opening cues have joined, with those cues
    for sentence in sentences:
        found = scan(View.of(text, sentence), language)
        units = [reader.read(row, "sentence") for row in found.rows]
        for row in found.rows:
            reader.clauses += _clauses(row)
        if chain and units and found.link:
            chain += [found.link, Symbol("TEXT", units[0].gist)]
        if not (chain and found.link and len(units) == 1 and len(chain) < 2 * MAX_LINKED_SENTENCES):
            reader.read_chain(chain)
            chain = [Symbol("TEXT", units[-1].gist)] if units else []
    reader.read_chain(chain)
    relations = sorted(set(reader.relations), key=lambda relation: (relation.reason, relation.effect, relation.kind))
    return Discourse(tuple(sentences), tuple(reader.clauses), tuple(relations))


def _clauses(row: Sequence[Symbol]) -> list[Span]:
    """The texts of a row. A verb such as "leads to" stands inside its clause."""
    clauses: list[Span] = []
    for previous, symbol in zip([None, *row], row, strict=False):
        if symbol.terminal == "TEXT":
            inside = previous and previous.terminal in ("CAUSES", "CAUSED_BY")
            clauses.append(Span(clauses.pop().start, symbol.span.end) if inside else symbol.span)
    return clauses


@dataclass(slots=True)
class _Reader:
    """Collects the relations in parse trees."""

    relations: list[Relation] = field(default_factory=list)
    clauses: list[Span] = field(default_factory=list)

    def read(self, row: Sequence[Symbol], level: Level) -> _Unit:
        return self._unit(parse_row(tuple(symbol.terminal for symbol in row), level), row)

    def read_chain(self, chain: Sequence[Symbol]) -> None:
        if len(chain) > 1:
            self.read(chain, "passage")

    def _unit(self, node: Tree[Token] | Token, row: Sequence[Symbol]) -> _Unit:
        if isinstance(node, Token):
            return _Unit.of(row[int(node)].span)
        opens = len(node.children) == 4
        marker = node.children[0 if opens else 1]
        assert isinstance(marker, Token)
        cue = row[int(marker)]
        left, right = self._unit(node.children[-3], row), self._unit(node.children[-1], row)
        whole = Span(cue.span.start if opens else left.whole.start, right.whole.end)
        if cue.kind is None:
            return _Unit(whole, whole, right.last)
        if node.data in ("reason_first", "causing", "opening_reason"):
            reason, effect = left.gist if opens else left.last, right
        else:
            reason, effect = right.gist, left
        self.relations.append(Relation(cue.kind, reason, effect.gist))
        # A condition is part of what a sentence claims, and so is a verb's subject; a cause is a claim of its own.
        if cue.kind == "circumstance" or node.data in ("causing", "caused"):
            return _Unit.of(whole)
        return _Unit(whole, effect.gist, effect.last)
