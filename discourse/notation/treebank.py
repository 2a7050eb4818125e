"""The Vietnamese Discourse Treebank's brackets: `[{CAUSE_SN [It is late] [because banks close.]}]`."""

import regex

from discourse.notation.brackets import Cursor, escape
from discourse.tree import Annotation, Node, Nuclei, Unit, join, join_equals, recast

# Here a relation is named after its nucleus: that of CAUSE is the cause, and that of RESULT the result.
_REASON_IS_NUCLEUS = ("cause", "purpose", "motivation")
_SPACE = regex.compile(r"\s*+")
_LABEL = regex.compile(r"(?i)\s*+(?P<relation>[a-z](?:[a-z _-]{0,60}?[a-z])??)(?:_(?P<nuclei>NS|SN|NN))?\s*+(?=\[)")
_BRANCH = regex.compile(r"\s*+\{")
_WORDS = regex.compile(r"\s*+(?=[^\[\]{}])")
_NUCLEI: dict[str, Nuclei] = {"NS": "NS", "SN": "SN"}


def write_treebank(annotation: Annotation) -> str:
    def brackets(node: Node) -> str:
        if isinstance(node, Unit):
            return f"[{escape(annotation.words(node.span))}]"
        suffix = "" if node.nuclei == "NN" else f"_{recast(node.relation, node.nuclei, _REASON_IS_NUCLEUS)}"
        start = node.right.span.start
        # Thai units meet with no space between them.
        gap = "\n" if start in annotation.paragraphs else " " * (node.left.span.end < start)
        return f"[{{{node.relation.upper()}{suffix} {brackets(node.left)}{gap}{brackets(node.right)}}}]"

    return brackets(annotation.tree)


def read_treebank(source: str) -> tuple[str, Node]:
    """The text and its tree. Several trees in one file are joint."""
    cursor = Cursor(source.rstrip())
    cursor.skip(_SPACE)
    trees = [_node(cursor, 0)]
    while not cursor.at_end:
        cursor.keep(_SPACE)
        trees.append(_node(cursor, 0))
    return cursor.text, join_equals(trees)


def _node(cursor: Cursor, depth: int) -> Node:
    cursor.expect("[", depth)
    node: Node
    if cursor.skip(_BRANCH):
        label = cursor.skip(_LABEL)
        if not label:
            raise cursor.fault("a relation such as CAUSE_SN and its first unit")
        left = _node(cursor, depth + 1)
        cursor.keep(_SPACE)
        right = _node(cursor, depth + 1)
        cursor.skip(_SPACE)
        cursor.expect("}")
        cursor.skip(_SPACE)
        relation, nuclei = label["relation"].lower(), _NUCLEI.get((label["nuclei"] or "").upper(), "NN")
        node = join(relation, recast(relation, nuclei, _REASON_IS_NUCLEUS), left, right)
    elif cursor.skip(_WORDS):
        node = Unit(cursor.keep())
    else:
        raise cursor.fault("a unit's text")
    cursor.expect("]")
    return node
