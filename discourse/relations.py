"""What the parser finds."""

from dataclasses import dataclass

from language.packs.schema import RelationKind
from language.spans import Span


@dataclass(frozen=True, slots=True)
class Relation:
    """`reason` answers "why `effect`?". Both leave out the cue and the punctuation at their edges."""

    kind: RelationKind
    reason: Span
    effect: Span


@dataclass(frozen=True, slots=True)
class Argument:
    """A cue with all of the text on its two sides. Unlike relations, arguments nest and never cross."""

    relation: str
    reason: Span
    effect: Span
    whole: Span  # takes in a cue that comes first
    in_clause: bool = False  # a verb such as "leads to" joins the sides


@dataclass(frozen=True, slots=True)
class Discourse:
    sentences: tuple[Span, ...]
    clauses: tuple[Span, ...]
    relations: tuple[Relation, ...]
    arguments: tuple[Argument, ...]  # the inner ones first
