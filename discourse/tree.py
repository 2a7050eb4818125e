"""Binary discourse trees. Within Visao a reason is always the satellite; a notation may write it otherwise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import regex

from discourse.relations import Argument
from language.spans import Span
from models.errors import VisaoError

Nuclei = Literal["NS", "SN", "NN"]  # which of the two halves is a nucleus

# The parser's trees stay under 80 levels, and those that people draw under 50. Python's stack ends near 300.
MAX_DEPTH = 150
TOO_DEEP = f"it is nested more than {MAX_DEPTH} levels deep; split it"
# Other treebanks have finer names, such as "non-volitional cause" and "purpose-goal".
_REASON = regex.compile(r"(?<![a-z])(?:cause|result|purpose|motivation|circumstance|condition|means)(?![a-z])")
_SWAPPED: dict[Nuclei, Nuclei] = {"NS": "SN", "SN": "NS", "NN": "NN"}


@dataclass(frozen=True, slots=True)
class Unit:
    span: Span
    depth: int = 0


@dataclass(frozen=True, slots=True)
class Branch:
    relation: str
    nuclei: Nuclei
    left: "Node"
    right: "Node"
    span: Span
    depth: int


Node = Unit | Branch


@dataclass(frozen=True, slots=True)
class Annotation:
    text: str
    language: str
    tree: Node
    arguments: tuple[Argument, ...]
    paragraphs: frozenset[int]  # where each starts

    def words(self, span: Span) -> str:
        """The text of `span` on one line."""
        return " ".join(span.of(self.text).split())


def join(relation: str, nuclei: Nuclei, left: Node, right: Node) -> Branch:
    depth = 1 + max(left.depth, right.depth)
    if depth > MAX_DEPTH:
        raise VisaoError(TOO_DEEP)
    return Branch(relation, nuclei, left, right, Span(left.span.start, right.span.end), depth)


def join_equals(nodes: Sequence[Node], relation: str = "joint") -> Node:
    """By halves, so that a long run does not make a deep tree."""
    if len(nodes) == 1:
        return nodes[0]
    middle = len(nodes) // 2
    return join(relation, "NN", join_equals(nodes[:middle], relation), join_equals(nodes[middle:], relation))


def walk(node: Node) -> Iterator[Node]:
    """Every node, the inner ones first, and units in the order of the text."""
    if isinstance(node, Branch):
        yield from walk(node.left)
        yield from walk(node.right)
    yield node


def units(node: Node) -> list[Unit]:
    return [each for each in walk(node) if isinstance(each, Unit)]


def reason_kind(relation: str) -> str | None:
    found = _REASON.search(relation)
    return found[0] if found else None


def recast(relation: str, nuclei: Nuclei, reason_is_nucleus: Sequence[str]) -> Nuclei:
    """To or from a notation in which these kinds of reason are the nucleus."""
    return _SWAPPED[nuclei] if reason_kind(relation) in reason_is_nucleus else nuclei
