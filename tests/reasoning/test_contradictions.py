import pytest

from reasoning.contradictions import find_conflicts
from reasoning.indexing import put_written
from reasoning.statements import similar_pairs
from retrieval.entries import analyse_document
from retrieval.store import Store
from tests.retrieval.fakes import WordEmbedder

FEE = "The yearly fee of the card is {} dong."


def pairs_of(*texts):
    return similar_pairs(entry for text in texts for entry in analyse_document("a.md", text, WordEmbedder())[1])


def test_conflicts_are_told_from_the_figures_of_different_things(tmp_path, models):
    store = Store(tmp_path / "index.db")
    articles = {
        "offers": "# Offers\n\nTap Make an offer and the seller has 24 hours to reply. Reviews have at most 300 words.",
        "selling": "# Selling\n\nSellers have 48 hours to reply to an offer. Messages have at most 1,000 words.",
        "balance": "# Balance\n\nBalances can't be sent to another member.",
        "gifts": "# Gifts\n\nYour balance can be sent to another member.",
    }
    for name, text in articles.items():
        put_written(name, text, store, models)
    found = [
        (each.first.document.source, each.second.document.source, each.figures)
        for each in find_conflicts(store, models)
    ]
    assert found == [("offers", "selling", ("24", "48")), ("balance", "gifts", None)]


@pytest.mark.parametrize(("other", "differs"), [("50,000", False), ("๕๐๐๐๐", False), ("5.000", True)])
def test_a_figure_is_the_same_however_it_is_written(other, differs):
    (pair,) = pairs_of(FEE.format("50.000"), FEE.format(other))
    assert pair.differs_in_figures == differs


def test_one_wording_for_several_things_is_no_conflict():
    assert pairs_of(f"# Cards\n\n## Gold\n\n{FEE.format(9)}\n\n## Silver\n\n{FEE.format(5)}") == []
    assert pairs_of(*map(FEE.format, (1, 2, 3))) == []
    assert pairs_of("Hello.") == []
