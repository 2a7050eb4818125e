"""A tree and its arguments for a terminal, a browser or a program."""

from collections.abc import Iterator
from html import escape
from typing import Any

from discourse.notation.vaad import roles
from discourse.tree import Annotation, Node, Unit
from language.spans import Span

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; margin: 2rem; color: #1b1f24; background: #fff }
.branch { display: flex; align-items: center; margin: .25rem 0 }
.relation { flex: none; font-size: .8rem; font-weight: 600; padding: 0 .4rem; color: #0b5cad }
.half { border-left: 3px solid #1b1f24; padding: .15rem 0 .15rem .5rem }
.half + .half { margin-top: .4rem }
.satellite { border-left: 3px dashed #b35900 }
.unit { margin: 0; min-width: 20rem; max-width: 45rem }
table { border-collapse: collapse }
th, td { border-top: 1px solid #ccd; padding: .3rem .8rem .3rem 0; text-align: left; vertical-align: top }
"""


def span_json(text: str, span: Span) -> dict[str, Any]:
    return {"text": span.of(text), "start": span.start, "end": span.end}


def as_json(annotation: Annotation) -> dict[str, Any]:
    def node_json(node: Node) -> dict[str, Any]:
        if isinstance(node, Unit):
            return span_json(annotation.text, node.span)
        halves = [node_json(node.left), node_json(node.right)]
        edges = {"start": node.span.start, "end": node.span.end}
        return {"relation": node.relation, "nuclei": node.nuclei, **edges, "children": halves}

    arguments = [
        {
            "relation": each.relation,
            "reason": {"role": roles(each.relation)[0].lower(), **span_json(annotation.text, each.reason)},
            "effect": {"role": roles(each.relation)[1].lower(), **span_json(annotation.text, each.effect)},
        }
        for each in annotation.arguments
    ]
    tree = node_json(annotation.tree)
    return {"language": annotation.language, "text": annotation.text, "tree": tree, "arguments": arguments}


def write_outline(annotation: Annotation) -> str:
    def lines(node: Node, first: str, rest: str) -> Iterator[str]:
        yield first + (annotation.words(node.span) if isinstance(node, Unit) else node.relation.upper())
        if not isinstance(node, Unit):
            yield from lines(node.left, f"{rest}├─{node.nuclei[0]} ", f"{rest}│   ")
            yield from lines(node.right, f"{rest}└─{node.nuclei[1]} ", f"{rest}    ")

    arguments = (
        f"\n{'–'.join(roles(each.relation)).lower()}: {annotation.words(each.reason)} → {annotation.words(each.effect)}"
        for each in annotation.arguments
    )
    return "\n".join([*lines(annotation.tree, "", ""), "".join(arguments)]).rstrip()


def write_html(annotation: Annotation) -> str:
    def picture(node: Node) -> str:
        if isinstance(node, Unit):
            return f'<p class="unit">{escape(annotation.words(node.span))}</p>'
        halves = ""
        for half, letter in zip((node.left, node.right), node.nuclei, strict=True):
            role = "nucleus" if letter == "N" else "satellite"
            halves += f'<div class="half {role}" title="{role}">{picture(half)}</div>'
        return f'<div class="branch"><span class="relation">{escape(node.relation)}</span><div>{halves}</div></div>'

    rows = "".join(
        f"<tr><td>{'–'.join(roles(each.relation)).lower()}<td>{escape(annotation.words(each.reason))}"
        f"<td>{escape(annotation.words(each.effect))}\n"
        for each in annotation.arguments
    )
    return (
        f'<!doctype html>\n<html lang="{annotation.language}">\n<meta charset="utf-8">\n<title>Discourse tree</title>\n'
        f"<style>{_STYLE}</style>\n<h1>Discourse tree</h1>\n"
        f"<p>A solid line marks a nucleus, and a dashed one a satellite.</p>\n{picture(annotation.tree)}\n"
        f"<h2>Arguments</h2>\n<table>\n<tr><th>Roles<th>Reason<th>Effect\n{rows}</table>\n</html>"
    )
