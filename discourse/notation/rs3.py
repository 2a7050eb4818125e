"""The XML of rstWeb and RSTTool."""

from collections import defaultdict
from itertools import count
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import regex

from discourse.tree import MAX_DEPTH, TOO_DEEP, Annotation, Node, Unit, join, join_equals, recast, units
from language.spans import Span
from models.errors import VisaoError

# As Mann and Thompson define it, the satellite of a result is the result.
_REASON_IS_NUCLEUS = ("result",)
_NOT_XML = regex.compile(r"[\x00-\x1f\ufffe\uffff]")


def write_rs3(annotation: Annotation) -> str:
    root = Element("rst")
    listed, body = SubElement(SubElement(root, "header"), "relations"), SubElement(root, "body")
    segments = {unit: SubElement(body, "segment", id=str(n)) for n, unit in enumerate(units(annotation.tree), 1)}
    group_ids = count(len(segments) + 1)
    relations = set()

    def element(node: Node) -> Element:
        if isinstance(node, Unit):
            segments[node].text = _NOT_XML.sub(" ", annotation.words(node.span))
            return segments[node]
        left, right = element(node.left), element(node.right)
        nuclei = recast(node.relation, node.nuclei, _REASON_IS_NUCLEUS)
        group = SubElement(body, "group", id=str(next(group_ids)), type="multinuc" if nuclei == "NN" else "span")
        relations.add((node.relation, "multinuc" if nuclei == "NN" else "rst"))
        for half, other, role in ((left, right, nuclei[0]), (right, left, nuclei[1])):
            half.set("parent", (group if role == "N" else other).attrib["id"])
            half.set("relname", "span" if role == "N" and nuclei != "NN" else node.relation)
        return group

    element(annotation.tree)
    for name, kind in sorted(relations):
        SubElement(listed, "rel", name=name, type=kind)
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="unicode")


def read_rs3(source: str) -> tuple[str, Node]:
    """The text and its tree, made binary. Parts that are not yet linked are joint."""
    try:
        root = ElementTree.fromstring(source.lstrip())
    except ElementTree.ParseError as error:
        raise VisaoError(f"it is not well-formed XML ({error}); export it again") from None
    text, leaves = "", {}
    for segment in root.iterfind("body/segment"):
        words = " ".join((segment.text or "").split())
        if not words:
            raise VisaoError(f"segment {segment.get('id')} has no text; remove it")
        leaves[segment] = Unit(Span(len(text), len(text) + len(words)))
        text += f"{words} "
    multinuclear = {rel.get("name") for rel in root.iterfind("header/relations/rel[@type='multinuc']")}
    children = defaultdict(list)
    for each in (*leaves, *root.iterfind("body/group")):
        children[each.get("parent") or None].append(each)
    broken = VisaoError("its segments and groups do not form a tree over the text; check their `id` and `parent`")

    def node(element: Element, depth: int) -> Node:
        if depth > 2 * MAX_DEPTH:
            raise VisaoError(TOO_DEEP)
        nuclei: list[tuple[Node, str]] = []
        satellites: list[tuple[Node, str]] = []
        for child in children.pop(element.get("id", ""), ()):
            relation = child.get("relname") or "span"
            inner = relation == "span" or (element.get("type") == "multinuc" and relation in multinuclear)
            (nuclei if inner else satellites).append((node(child, depth + 1), relation.lower()))
        if bool(nuclei) == (element in leaves):
            raise broken
        nuclei.sort(key=lambda each: each[0].span)
        core = join_equals([each for each, _ in nuclei], nuclei[0][1]) if nuclei else leaves[element]
        start = core.span.start
        for satellite, relation in sorted(satellites, key=lambda each: abs(each[0].span.start - start)):
            first = satellite.span < core.span
            halves = (satellite, core) if first else (core, satellite)
            core = join(relation, recast(relation, "SN" if first else "NS", _REASON_IS_NUCLEUS), *halves)
        return core

    trees = sorted((node(each, 0) for each in children[None]), key=lambda tree: tree.span)
    if not trees or units(tree := join_equals(trees)) != list(leaves.values()):
        raise broken
    return text.rstrip(), tree
