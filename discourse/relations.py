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
class Discourse:
    sentences: tuple[Span, ...]
    clauses: tuple[Span, ...]
    relations: tuple[Relation, ...]
