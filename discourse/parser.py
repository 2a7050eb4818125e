"""Finds the clauses of a paragraph and the reasons that its cues mark."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from lark import Token, Tree

from discourse.grammar import Level, Symbol, parse_row
from discourse.relations import Argument, Discourse, Relation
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
    options: tuple[Span, ...]  # the gist, or of "A or B" each of the two


def parse(text: str, within: Span, language: str) -> Discourse:
    """Parse one paragraph, list item or table cell. All offsets index `text`."""
    sentences = split_sentences(text, within, language)
    reader = _Reader()
    clauses: list[Span] = []
    chain: list[Symbol] = []  # sentences that opening cues have joined, with those cues
    for sentence in sentences:
        found = scan(View.of(text, sentence), language)
        units = [reader.read(row, "sentence") for row in found.rows]
        clauses += (clause for row in found.rows for clause in _clauses(row))
        if chain and units and found.link:
            chain += [found.link, reader.as_symbol(units[0])]
        if not (chain and found.link and len(units) == 1 and len(chain) < 2 * MAX_LINKED_SENTENCES):
            reader.read_chain(chain)
            chain = [reader.as_symbol(units[-1])] if units else []
    reader.read_chain(chain)
    relations = sorted(set(reader.relations), key=lambda relation: (relation.reason, relation.effect, relation.kind))
    return Discourse(tuple(sentences), tuple(clauses), tuple(relations), tuple(reader.arguments))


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
    arguments: list[Argument] = field(default_factory=list)
    sentences: dict[Span, _Unit] = field(default_factory=dict)

    def read(self, row: Sequence[Symbol], level: Level) -> _Unit:
        return self._unit(parse_row(tuple(symbol.terminal for symbol in row), level), row)

    def as_symbol(self, sentence: _Unit) -> Symbol:
        """A parsed sentence as one terminal of the level above."""
        self.sentences[sentence.whole] = replace(sentence, last=sentence.gist)
        return Symbol("TEXT", sentence.whole)

    def read_chain(self, chain: Sequence[Symbol]) -> None:
        if len(chain) > 1:
            self.read(chain, "passage")

    def _unit(self, node: Tree[Token] | Token, row: Sequence[Symbol]) -> _Unit:
        if isinstance(node, Token):
            span = row[int(node)].span
            return self.sentences.get(span) or _Unit(span, span, span, (span,))
        opens = len(node.children) == 4
        marker = node.children[0 if opens else 1]
        assert isinstance(marker, Token)
        cue = row[int(marker)]
        left, right = self._unit(node.children[-3], row), self._unit(node.children[-1], row)
        whole = Span(cue.span.start if opens else left.whole.start, right.whole.end)
        if node.data == "alternatives":
            return _Unit(whole, whole, whole, left.options + right.options)
        if cue.kind is None:
            return _Unit(whole, whole, right.last, (whole,))
        if node.data in ("reason_first", "causing"):
            reasons: Sequence[Span] = (left.last,)
            effect = right
        elif node.data == "opening_reason":
            reasons, effect = left.options, right
        else:
            reasons, effect = right.options, left
        self.relations += (Relation(cue.kind, reason, effect.gist) for reason in reasons)
        cause = left if effect is right else right
        self.arguments.append(Argument(cue.kind, cause.whole, effect.whole, whole, node.data in ("causing", "caused")))
        # A condition or a verb's object is part of what its clause claims; a cause is a claim of its own.
        if node.data in ("qualification", "causing", "caused"):
            options = (*left.options[:-1], Span(left.options[-1].start, whole.end))
            return _Unit(whole, whole, Span(left.last.start, whole.end), options)
        if cue.kind == "circumstance" and opens:
            return _Unit(whole, whole, effect.last, (whole,))
        return replace(effect, whole=whole)
