"""Articles of our corpus, as LibreOffice and Chromium saved them. Each file's name says which did."""

import pytest

from actions.readable import readable
from language.question import analyse
from reasoning.engine import Engine
from reasoning.indexing import index_source
from retrieval.formats import read_file
from retrieval.passages import outline
from retrieval.store import Store
from tests.retrieval.formats.reading import SAMPLES, blocks, reasons


def passages(document):
    def shown(span):
        # A PDF may lose the space at which Thai wraps.
        return readable(span.of(document.text), document.source).replace(" ", "")

    return [(passage.heading, shown(passage.span)) for passage in outline(document.text)[1]]


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.*.*")), ids=lambda path: path.name)
def test_an_article_gives_the_same_passages_in_every_format(path):
    original = SAMPLES / f"{path.name.partition('.')[0]}.md"
    expected, document = read_file(original, original.name), read_file(path, path.name)
    assert document.title == expected.title
    assert document.omissions == ()
    assert passages(document) == passages(expected)
    if not path.match("new-supply.*.pdf"):
        assert blocks(document) == blocks(expected)
        assert reasons(document) == reasons(expected) or path.suffix == ".txt"


@pytest.mark.parametrize("producer", ["libreoffice", "chromium"])
def test_a_thai_pdf_keeps_its_marks_and_the_spaces_within_its_lines(producer):
    text = read_file(SAMPLES / f"new-supply.{producer}.pdf", "a.pdf").text
    assert "เจ้าหน้าที่จะเข้าตรวจภายในห้าวันทำการ การตรวจครั้งแรกไม่เสียค่าใช้จ่าย ผลที่" in text


def test_a_quote_knows_its_page():
    document = read_file(SAMPLES / "repayments.chromium.pdf", "repayments.pdf")
    assert document.page_at(document.text.index("Every two weeks")) == 1
    assert document.page_at(document.text.index("We do not take cheques")) == 3


@pytest.mark.parametrize(
    ("name", "page"),
    [("repayments.md", None), ("repayments.site.html", None), ("repayments.libreoffice.docx", None),
     ("repayments.chromium.pdf", 2)],
)  # fmt: skip
def test_every_format_gives_the_same_answer(name, page, models, tmp_path):
    store = Store(tmp_path / "index.db")
    index_source(SAMPLES / name, store, models)
    (reason,) = Engine(models, store).answer(analyse("Why did you stop taking credit cards?")).reasons
    assert reason.quote == (
        "We stopped taking credit cards in March, as paying one debt with another can hide money trouble."
    )
    assert (reason.title, reason.section, reason.page) == ("Repayments", "Which cards work?", page)
