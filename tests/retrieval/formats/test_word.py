from io import BytesIO

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt

from models.errors import VisaoError
from retrieval.passages import outline
from tests.retrieval.formats.reading import blocks, read, reasons, texts


@pytest.fixture
def word():
    return docx.Document()


def saved(word):
    word.save(file := BytesIO())
    return read("a.docx", file.getvalue())


def add_xml(word, xml):
    compatibility = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    word.element.body.insert(-1, parse_xml(f"<w:p {nsdecls('w')} {compatibility}>{xml}</w:p>"))


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_tables_stay_in_place_and_merged_cells_do_not_repeat(word):
    word.add_paragraph("Before.")
    table = word.add_table(3, 3)
    table.cell(1, 0).merge(table.cell(2, 0))
    table.cell(2, 1).merge(table.cell(2, 2))
    cells = {(0, 0): "Code", (0, 1): "Cause", (0, 2): "Fix", (1, 0): "E1", (1, 1): "It expired", (1, 2): "Renew"}
    for place, text in (cells | {(2, 1): "It was lost"}).items():
        table.cell(*place).text = text
    word.add_paragraph("After.")
    document = saved(word)
    assert texts(document) == ["Before.", "Code – Cause – Fix", "E1 – It expired – Renew", "E1 – It was lost", "After."]
    assert reasons(document) == [("E1", "It expired"), ("E1", "It was lost")]


def test_only_what_the_final_version_shows_is_read(word):
    word.styles.add_style("Aside", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    word.sections[0].header.paragraphs[0].text = "margin"
    deleted = "<w:del><w:r><w:delText>margin</w:delText></w:r></w:del>" + f"<w:moveFrom>{run('margin')}</w:moveFrom>"
    field = "<w:r><w:instrText>HYPERLINK margin</w:instrText></w:r>"
    add_xml(
        word,
        f"{run('Fees rose ')}{deleted}<w:ins>{run('because ')}</w:ins>{field}<w:hyperlink>{run('costs')}</w:hyperlink>",
    )
    paragraph = word.paragraphs[-1]
    paragraph.add_run("margin").font.hidden = True
    paragraph.add_run("margin").font.strike = True
    paragraph.add_run("margin", "Aside")
    word.add_comment(paragraph.add_run(" did."), "margin")
    assert saved(word).text == "Fees rose because costs did."


def test_a_text_box_is_read_once(word):
    box = f"<w:pict><w:txbxContent><w:p>{run('Boxed.')}</w:p></w:txbxContent></w:pict>"
    choices = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    add_xml(word, f"{run('Plain.')}<w:r><mc:AlternateContent>{choices}</mc:AlternateContent></w:r>")
    assert texts(saved(word)) == ["Plain.", "Boxed."]


def test_headings_and_lists_need_no_styles(word):
    word.add_paragraph().add_run("Cards").font.size = Pt(20)
    word.add_paragraph().add_run("1. Reasons for a decline").bold = True
    word.add_paragraph("•\tThe card has expired\n- The PIN was wrong")
    word.add_paragraph("# of tries: dial *101# or see my_file_name | help.")
    document = saved(word)
    assert [kind for kind, _ in blocks(document)] == ["heading", "heading", "item", "item", "paragraph"]
    assert texts(document)[-1] == "# of tries: dial *101# or see my_file_name | help."
    assert outline(document.text)[1][0].heading == "Cards > 1. Reasons for a decline"
    assert [reason for _, reason in reasons(document)] == ["The card has expired", "The PIN was wrong"]


def test_styles_give_headings_and_numbers(word):
    word.styles.add_style("toc 1", WD_STYLE_TYPE.PARAGRAPH)
    word.add_heading("Cards", 0)
    word.add_paragraph("Steps\t1", "toc 1")
    word.add_heading("Steps", 1)
    for text, style in (("Open it", "List Number"), ("Slowly", "List Bullet 2"), ("Tap it", "List Number")):
        word.add_paragraph(text, style)
    assert saved(word).text == "# Cards\n\n## Steps\n\n1. Open it\n- Slowly\n2. Tap it"


def test_pages_are_where_word_last_broke_them(word):
    page_break = "<w:r><w:lastRenderedPageBreak/></w:r>"
    add_xml(word, run("One and ") + page_break + run("two."))
    add_xml(word, page_break + run("- Three."))
    document = saved(word)
    assert document.text == "One and two.\n\n- Three."
    assert [document.page_at(document.text.index(text)) for text in ("One", "two", "Three")] == [1, 2, 3]


def test_a_draft_is_internal(word):
    word.core_properties.content_status = "Draft"
    assert saved(word).internal


def test_an_old_vietnamese_font_is_refused(word):
    word.add_paragraph("Theû bò khoùa vì baïn nhaäp sai maõ PIN ba laàn.")
    with pytest.raises(VisaoError, match="VNI or TCVN3"):
        saved(word)
