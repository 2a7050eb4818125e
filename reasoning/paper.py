"""The baseline: answer selection as Nguyen and Nguyen (2021) measured it, built from our parts."""

from __future__ import annotations

from itertools import permutations

import networkx as nx

from language.question import Question
from language.spans import Span
from models.nli import Nli
from reasoning.answer import Answer
from reasoning.arguments import ENTAILED, weigh_arguments
from reasoning.graph import passage_graph
from reasoning.quotes import FURTHER_CAUSE_CHARS, QUOTE_CHARS, cover, make_reason, quote_span, sentences_of
from reasoning.selection import answer_to
from reasoning.words import keyword_f1
from retrieval.entries import Entry


def answer_as_paper(question: Question, entry: Entry, nli: Nli) -> Answer:
    """Anchor the statement by word F1, tree size and entailment; the leaves of the anchor's tree are the answer."""
    text, clauses = entry.document.text, entry.passage.clauses
    if not clauses:
        return answer_to(question, 0.0)
    arguments = weigh_arguments(text, list(permutations(clauses, 2)), nli)
    graph = passage_graph(entry, clauses, [argument for argument in arguments if argument.entailment >= ENTAILED])
    nodes = [node for node in graph if entry.passage.span.contains(node)]
    verdicts = nli.infer([(sentences_of(entry, node)[0].span.of(text), question.statement) for node in nodes])
    # The paper adds the tree's node count; as a share, it does not drown the two terms that lie between 0 and 1.
    fits = {
        node: keyword_f1(node.of(text), question.statement)
        + len(nx.descendants(graph, node)) / len(graph)
        + verdict.entailment
        for node, verdict in zip(nodes, verdicts, strict=True)
    }
    anchor = max(fits, key=fits.__getitem__)
    tree = nx.dfs_tree(graph, anchor)
    leaves = sorted(node for node in tree if not tree.out_degree(node))
    # Leaves that touch read as one reason.
    causes: list[Span] = []
    for leaf in leaves:
        if causes and not any(character.isalnum() for character in text[causes[-1].end : leaf.start]):
            leaf = cover(causes.pop(), leaf)
        causes.append(leaf)
    causes.sort(key=lambda cause: abs(cause.start - anchor.start))
    reasons = tuple(
        make_reason(entry, cause, quote_span(entry, cause, None, FURTHER_CAUSE_CHARS if n else QUOTE_CHARS), "cause")
        for n, cause in enumerate(causes)
    )
    return answer_to(question, fits[anchor] / 3, reasons)
