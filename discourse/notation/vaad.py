"""The Vietnamese Argument Annotated Dataset's brackets: `[{EFFECT It is late} because {RATIONALE banks close}].`"""

import regex

from discourse.notation.brackets import PLAIN, Cursor, escape
from discourse.relations import Argument
from discourse.tree import Annotation
from language.spans import Span

# The roles of a reason and of its effect.
_ROLES = {
    "cause": ("RATIONALE", "EFFECT"),
    "purpose": ("PURPOSE", "OUTCOME"),
    "circumstance": ("CIRCUMSTANCE", "OUTCOME"),
    "means": ("MEANS", "OUTCOME"),
}
_RELATIONS = {pair: relation for relation, pair in _ROLES.items()}
_ALIKE = {"result": "cause", "motivation": "cause", "condition": "circumstance"}
# Square brackets with no role in them, as around a citation, are text.
_TEXT = regex.compile(rf"{PLAIN}(?:\[{PLAIN}\]{PLAIN})*+")


def roles(relation: str) -> tuple[str, str]:
    return _ROLES[_ALIKE.get(relation, relation)]


def write_vaad(annotation: Annotation) -> str:
    marks: list[tuple[int, int, int, int, str]] = []  # at one place, the inner ones close first and open last
    for argument in annotation.arguments:
        size = argument.whole.length
        marks += [(argument.whole.start, 1, -size, 0, "["), (argument.whole.end, 0, size, 1, "]")]
        for side, role in zip((argument.reason, argument.effect), roles(argument.relation), strict=True):
            marks += [(side.start, 1, -size, 1, f"{{{role} "), (side.end, 0, size, 0, "}")]
    pieces, written = [], 0
    for position, *_, mark in sorted(marks):
        pieces += [escape(annotation.text[written:position]), mark]
        written = position
    return "".join([*pieces, escape(annotation.text[written:])]).rstrip("\n")


def read_vaad(source: str) -> tuple[str, list[Argument]]:
    """The text and its arguments, the inner ones first."""
    cursor = Cursor(source)
    arguments: list[Argument] = []
    _content(cursor, arguments, 0)
    if not cursor.at_end:
        raise cursor.fault('text or "["')
    return cursor.text, arguments


def _content(cursor: Cursor, arguments: list[Argument], depth: int) -> Span:
    start = cursor.keep(_TEXT).start
    while cursor.sees("["):
        _argument(cursor, arguments, depth + 1)
        cursor.keep(_TEXT)
    return Span(start, cursor.length)


def _argument(cursor: Cursor, arguments: list[Argument], depth: int) -> None:
    start = cursor.length
    cursor.expect("[", depth)
    sides: dict[str, Span] = {}
    for _ in range(2):
        cursor.keep(_TEXT)
        cursor.expect("{")
        # The first role decides which may follow.
        allowed = sorted({role for pair in _RELATIONS if sides.keys() <= set(pair) for role in pair} - sides.keys())
        role = cursor.skip(regex.compile(rf"\s*+({'|'.join(allowed)})\s++(?=[^}}])"))
        if not role:
            raise cursor.fault(f"the role {' or '.join(allowed)} and its text")
        sides[role[1]] = _content(cursor, arguments, depth)
        cursor.expect("}")
    cursor.keep(_TEXT)
    cursor.expect("]")
    reason, effect = next(pair for pair in _RELATIONS if set(pair) == sides.keys())
    arguments.append(Argument(_RELATIONS[reason, effect], sides[reason], sides[effect], Span(start, cursor.length)))
