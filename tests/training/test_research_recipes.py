from dataclasses import replace

from discourse.tagger import tagged_cuts
from language.spans import Span
from training.research import relations, segmenter
from training.research.clause_labels import treebank_sentences

# A complement ("that it rains") stays in its clause; an adverbial clause does not.
TREE = """\
1 We PRON 2 nsubj
2 know VERB 0 root
3 that SCONJ 5 mark
4 it PRON 5 nsubj
5 rains VERB 2 ccomp
6 , PUNCT 9 punct
7 whereupon SCONJ 9 mark
8 we PRON 9 nsubj
9 stay VERB 2 advcl
"""


def treebank(tmp_path):
    rows = (line.split() for line in TREE.splitlines())
    lines = ("\t".join((number, form, "_", part, "_", "_", *link, "_", "_")) for number, form, part, *link in rows)
    (tmp_path / "trees.conllu").write_text("\n".join(lines) + "\n\n")
    return list(treebank_sentences(tmp_path / "trees.conllu"))


def test_the_tagger_learns_the_clauses_that_a_tree_gives(tmp_path):
    [sentence] = treebank(tmp_path)
    assert [sentence.text[start:] for start in sentence.starts] == ["whereupon we stay"]
    copies = [replace(sentence, text=sentence.text + "!" * count) for count in range(30)]
    segmenter.fit(copies, copies, "en", tmp_path)
    assert tagged_cuts(sentence.text, Span(0, len(sentence.text)), "en", tmp_path) == [len("We know that it rains")]


def test_a_wrong_cut_spoils_both_of_its_spans(tmp_path):
    scores = segmenter.score(treebank(tmp_path), "en", lambda text, *_: [text.index(" that"), text.index(",")])
    assert scores == {"span": 2 / 5, "boundary": 2 / 3}


def test_a_relation_counts_only_the_right_way_round():
    text = "It is late because banks close."
    effect, reason = Span(0, 10), Span(19, 30)
    cases = [relations.Case(text, Span(0, len(text)), "en", (sides,)) for sides in ((reason, effect), (effect, reason))]
    assert relations.score(cases) == {"labelled": 2, "given": 2, "found": 1, "close": 1}
