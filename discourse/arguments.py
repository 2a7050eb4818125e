"""Arguments that the parser leaves out, as the bot does not answer with them, and those that a tree holds."""

from collections.abc import Iterator

from discourse.marks import find_marks
from discourse.relations import Argument, Discourse
from discourse.symbols import scan
from discourse.tree import Branch, Node, Unit, reason_kind, walk
from discourse.view import View
from language.packs import PACKS
from language.patterns import compiled
from language.spans import Span


def means_arguments(text: str, discourse: Discourse, language: str) -> Iterator[Argument]:
    """ "OUTCOME by MEANS" or "By MEANS, OUTCOME", within a clause that holds no other argument."""
    taken = {each.whole.end for each in discourse.arguments if each.in_clause}
    for clause in discourse.clauses:
        view = View.of(text, clause)
        cue = compiled(PACKS[language].rhetoric.means).search(view.text)
        if not cue or clause.end in taken:
            continue
        end = len(view.text)
        outcome, means = view.content(Span(0, cue.start())), view.content(Span(cue.end(), end))
        if not outcome and (comma := view.text.find(",", cue.end())) > 0:
            means, outcome = view.content(Span(cue.end(), comma)), view.content(Span(comma, end))
        if outcome and means:
            yield Argument("means", view.stored(means), view.stored(outcome), clause)


def opening_argument(text: str, before: Span, paragraph: Span, discourse: Discourse, language: str) -> Argument | None:
    """What a cue such as "Therefore" makes of the text before the paragraph that it opens."""
    link = scan(View.of(text, discourse.sentences[0]), language).link if discourse.clauses else None
    if not link or not link.kind:
        return None
    own = Span(min([discourse.clauses[0].start, *(each.whole.start for each in discourse.arguments)]), paragraph.end)
    reason, effect = (before, own) if link.terminal == "SO" else (own, before)
    return Argument(link.kind, reason, effect, Span(before.start, own.end))


def tree_arguments(text: str, tree: Node, language: str) -> Iterator[Argument]:
    for node in walk(tree):
        if isinstance(node, Branch) and node.nuclei != "NN" and (kind := reason_kind(node.relation)):
            left, right = (_without_cue(text, half, language) for half in (node.left, node.right))
            yield Argument(kind, *((left, right) if node.nuclei == "SN" else (right, left)), node.span)


def _without_cue(text: str, node: Node, language: str) -> Span:
    if not isinstance(node, Unit):
        return node.span
    view = View.of(text, node.span)
    start = next((mark.span.end for mark in find_marks(view.text, language) if mark.cue and not mark.span.start), 0)
    content = view.content(Span(start, len(view.text)))
    return view.stored(content) if content else node.span
