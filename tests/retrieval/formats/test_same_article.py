"""Articles of our corpus, as LibreOffice and Chromium saved them. Each file's name says which did."""

import pytest

from actions.readable import readable
from retrieval.formats import read_file
from retrieval.passages import outline
from tests.retrieval.formats.reading import SAMPLES, blocks


def passages(document):
    def shown(span):
        # A browser drops the space at which it wraps Thai.
        return readable(span.of(document.text), document.source).replace(" ", "")

    return [
        (passage.heading, shown(passage.span), [shown(relation.reason) for relation in passage.relations])
        for passage in outline(document.text)[1]
    ]


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.*.*")), ids=lambda path: path.name)
def test_an_article_gives_the_same_passages_in_every_format(path):
    original = SAMPLES / f"{path.name.partition('.')[0]}.md"
    expected, document = read_file(original, original.name), read_file(path, path.name)
    assert document.title == expected.title
    assert document.omissions == ()
    assert passages(document) == passages(expected)
    if path.name != "new-supply.chromium.pdf":
        assert blocks(document) == blocks(expected)


def test_a_quote_knows_its_page():
    document = read_file(SAMPLES / "repayments.chromium.pdf", "repayments.pdf")
    assert document.page_at(document.text.index("Every two weeks")) == 1
    assert document.page_at(document.text.index("We do not take cheques")) == 3
