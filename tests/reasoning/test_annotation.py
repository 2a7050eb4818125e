import unicodedata

import pytest

from discourse.notation.treebank import write_treebank
from discourse.tree import MAX_DEPTH, units
from reasoning.annotation import annotate, segment


def clauses(text, **options):
    return [[clause.of(text) for clause in sentence] for sentence in segment(text, **options)]


@pytest.mark.parametrize(
    "expected",
    [
        ["When the bank opens,", "we send the money,", "but it may take a day."],
        ["Trời đã tối,", "nhưng họ vẫn làm việc", "để kịp giao hàng."],
        ["เขาไม่มาทำงาน", "เพราะเขาป่วย"],
        ["We sell apples, pears and plums."],
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_the_tagger_cuts_between_clauses(expected, form):
    expected = [unicodedata.normalize(form, clause) for clause in expected]
    assert clauses(" ".join(expected)) == [expected]


def test_the_rules_cut_at_cues():
    text = "It is late (because banks close). Call us."
    assert clauses(text, by_rules=True) == [["It is late", "(because banks close)."], ["Call us."]]


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        (
            "The road is shut because the river rose, so parcels are late. That is why we refund the postage.",
            "[{CAUSE_NS [{RESULT_SN [{CAUSE_SN [The road is shut] [because the river rose,]}] [so parcels are late.]}] "
            "[That is why we refund the postage.]}]",
        ),
        (
            "Although the shop is small, it sells well. However, rents rise. Sales are flat.",
            "[{JOINT [{CONTRAST [{CONCESSION_SN [Although the shop is small,] [it sells well.]}] "
            "[However, rents rise.]}] [Sales are flat.]}]",
        ),
        (
            "# Why was my card declined?\n\n- The card expired.\n- The limit is low.\n\n# Fees\n\nCards are free.",
            "[{JOINT [{CAUSE_SN [Why was my card declined?]\n[{JOINT [The card expired.]\n[The limit is low.]}]}]\n"
            "[{ELABORATION_NS [Fees]\n[Cards are free.]}]}]",
        ),
    ],
)
def test_trees_span_clauses_sentences_and_paragraphs(text, tree):
    assert write_treebank(annotate(text)) == tree


def test_a_causal_verb_gives_an_argument_and_no_unit():
    annotation = annotate("A weak signal can cause dropped calls.")
    assert len(units(annotation.tree)) == 1
    assert [annotation.words(each.reason) for each in annotation.arguments] == ["A weak signal"]


@pytest.mark.parametrize(
    "unit",
    [
        *(
            "because ",
            "if it rains, ",
            "So it floods. ",
            "So it floods.\n\n",
            "But no. ",
            "- a\n",
            "to to to be ",
            "([",
        ),
        *("vì mưa nên ", "nếu nếu thì ", "trong trong, khi ", "เพราะ", "จึงจึง ", "กา", "ที่", "เพื่อการ ", "ๆ", "ก่่่่่"),
    ],
)
def test_thousands_of_cues_or_syllables_give_a_shallow_tree_over_all_the_text(unit):
    text = f"It rains {unit * (6000 // len(unit))}end"
    tree = annotate(text).tree
    assert (tree.span.start, tree.span.end) == (0, len(text))
    assert tree.depth < MAX_DEPTH / 2
