"""A whole document's discourse tree and arguments, from plain text or from an annotation in another notation."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal

from discourse.arguments import means_arguments, opening_argument, tree_arguments
from discourse.builder import Builder, Paragraph, cut_sentence
from discourse.notation.rs3 import read_rs3
from discourse.notation.treebank import read_treebank
from discourse.notation.vaad import read_vaad
from discourse.parser import MAX_LINKED_SENTENCES, parse
from discourse.relations import Argument, Discourse
from discourse.structure import announces_causes
from discourse.tagger import rule_cuts, tagged_cuts
from discourse.tree import Annotation, Node, units
from language.detect import detect_language
from language.sentences import split_sentences
from language.spans import Span
from models.errors import VisaoError
from reasoning.quotes import cover
from retrieval.blocks import Block, split_blocks

Notation = Literal["text", "treebank", "vaad", "rs3"]

_ELABORATION = "elaboration"


def segment(text: str, *, by_rules: bool = False) -> list[list[Span]]:
    """The clauses of each sentence."""
    cuts = rule_cuts if by_rules else tagged_cuts
    return [
        cut_sentence(text, sentence, cuts(text, sentence, paragraph.language))
        for _, paragraph in _paragraphs(text)
        for sentence in paragraph.sentences
    ]


def annotate(source: str, notation: Notation = "text") -> Annotation:
    if notation in ("treebank", "rs3"):
        return _from_tree(*(read_treebank if notation == "treebank" else read_rs3)(source))
    text, given = read_vaad(source) if notation == "vaad" else (source, None)
    blocks = _paragraphs(text)
    if not blocks:
        raise VisaoError("it has no words; give a sentence or more")
    links = list(_links(text, blocks)) if given is None else given
    paragraphs = [paragraph for _, paragraph in blocks]
    return Annotation(
        text=text,
        language=detect_language(text),
        tree=Builder(text, links).build(paragraphs),
        arguments=tuple(sorted((each for each in links if each.relation != _ELABORATION), key=lambda each: each.whole)),
        paragraphs=frozenset(paragraph.sentences[0].start for paragraph in paragraphs),
    )


def _from_tree(text: str, tree: Node) -> Annotation:
    language = detect_language(text)
    starts = (unit.span.start for unit in units(tree))
    paragraphs = frozenset(start for start in starts if text[start - 1 : start] == "\n")
    return Annotation(text, language, tree, tuple(tree_arguments(text, tree, language)), paragraphs)


def _paragraphs(text: str) -> list[tuple[Block, Paragraph]]:
    default = detect_language(text)
    languages = ((block, detect_language(block.span.of(text), default)) for block in split_blocks(text))
    return [(block, Paragraph(language, split_sentences(text, block.span, language))) for block, language in languages]


def _links(text: str, blocks: Sequence[tuple[Block, Paragraph]]) -> Iterator[Argument]:
    """The arguments within paragraphs and between them, and the hold of a heading or lead-in on what is under it."""
    sections: list[list[list[tuple[Block, str, Discourse]]]] = []  # of paragraphs, each with the list that follows it
    for block, paragraph in blocks:
        discourse = parse(text, block.span, paragraph.language)
        yield from means_arguments(text, discourse, paragraph.language)
        yield from discourse.arguments
        if block.kind == "heading" or not sections:
            sections.append([[]])
        elif block.kind == "paragraph" or sections[-1][-1][0][0].kind == "heading":
            sections[-1].append([])
        sections[-1][-1].append((block, paragraph.language, discourse))
    for section in sections:
        yield from _section_links(text, section)


def _section_links(text: str, groups: Sequence[Sequence[tuple[Block, str, Discourse]]]) -> Iterator[Argument]:
    def governing(block: Block, language: str, discourse: Discourse, under: Span) -> Argument:
        announces = announces_causes(discourse.sentences[-1].of(text), language)
        return Argument("cause" if announces else _ELABORATION, under, block.span, cover(block.span, under))

    chains: list[Span] = []  # of groups that opening cues have joined
    linked = 0
    for group in groups:
        block, language, discourse = group[0]
        whole = cover(block.span, group[-1][0].span)
        if block.kind == "paragraph" and len(group) > 1:
            yield governing(*group[0], cover(group[1][0].span, group[-1][0].span))
        if block.kind == "heading":
            continue
        may_link = chains and block.kind == "paragraph" and len(group) == 1 and linked < MAX_LINKED_SENTENCES
        if may_link and (link := opening_argument(text, chains[-1], block.span, discourse, language)):
            yield link
            chains[-1], linked = link.whole, linked + 1
        else:
            chains.append(whole)
            linked = 0
    if chains and groups[0][0][0].kind == "heading":
        # A heading announces only what comes first under it.
        first = governing(*groups[0][0], chains[0])
        yield first if first.relation != _ELABORATION else governing(*groups[0][0], cover(*chains))
