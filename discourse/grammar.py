"""The relation grammar, parsed with Earley's algorithm: within a clause, within a sentence and between sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Literal

from lark import Lark, Token, Tree
from lark.lexer import Lexer

from language.packs.schema import RelationKind
from language.spans import Span

Terminal = Literal[
    "TEXT", "PAUSE", "OR", "CAUSES", "CAUSED_BY", "WHEN", "BECAUSE", "SO", "OPENING", "REASON_FOR", "THEN"
]
Level = Literal["sentence", "passage"]

# Lower rules bind more tightly: "A when B because C, so D" is ((A when B) because C) so D.
_GRAMMAR = """
?passage: passage SO TEXT                        -> reason_first
        | passage BECAUSE TEXT                   -> reason_last
        | TEXT

?sentence: sentence SO explained                 -> reason_first
         | explained
?explained: qualified BECAUSE explained          -> reason_last
          | qualified
?qualified: OPENING sentence THEN qualified      -> opening_reason
          | REASON_FOR sentence THEN qualified   -> opening_effect
          | clauses WHEN qualified               -> qualification
          | clauses
?clauses: clauses PAUSE clause                   -> sequence
        | clauses OR clause                      -> alternatives
        | clause

?clause: TEXT CAUSES clause                      -> causing
       | TEXT CAUSED_BY clause                   -> caused
       | TEXT

%declare TEXT PAUSE OR CAUSES CAUSED_BY WHEN BECAUSE SO OPENING REASON_FOR THEN
"""


@dataclass(frozen=True, slots=True)
class Symbol:
    terminal: Terminal
    span: Span  # in the stored text
    kind: RelationKind | None = None  # of a cue


class _Terminals(Lexer):
    """Hands Lark symbols that are already found. A token's value is its place in the row."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, terminals: Any) -> Iterator[Token]:  # type: ignore[override]
        return (Token(terminal, str(place)) for place, terminal in enumerate(terminals))


@lru_cache(maxsize=4096)
def parse_row(terminals: tuple[Terminal, ...], level: Level) -> Tree[Token] | Token:
    """The tree of a row of symbols. Few rows are distinct, so most sentences find theirs in the cache."""
    return _parser().parse(terminals, start=level)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="earley", lexer=_Terminals, start=["sentence", "passage"])
