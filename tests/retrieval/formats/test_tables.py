import json
from datetime import datetime
from io import BytesIO

import openpyxl
import pytest

from models.errors import VisaoError
from retrieval.formats import tables
from tests.retrieval.formats.reading import blocks, read, reasons, texts

Q, A = "Why is it late?", "Banks close, so it waits."
FAQ = [("heading", Q), ("paragraph", A)]


def workbook(change=lambda book: None, **named_rows):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in named_rows.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(file := BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", f'question,answer\r\n{Q},"{A}"\r\n'),
        ("a.CSV", f"Câu hỏi;Trả lời\n{Q};{A}\n;\n\n".encode("utf-8-sig")),
        ("a.csv", f"sep=;\nSTT;cau_hoi;noi dung tra loi\n1;{Q};{A}"),
        ("a.csv", f"คำตอบ\tคำถาม\n{A}\t{Q}\n".encode("utf-16")),
        ("a.csv", f'id, Question (EN) , Answer *, Owner, Internal notes\n7, {Q}, "{A}", Mai, our margin\n'),
        ("a.csv", f'{Q},"{A}"\n'),
        ("a.csv", f'Frage,Antwort\n{Q},"{A}"\n'),
        ("a.csv", f'Title,Body\n{Q},"<p>Banks&nbsp;<b>close</b>, so it waits.<!-- margin --></p>"\n'),
        ("a.csv", f'Q,A\n{Q},"Banks close,\nso it waits."\nUnanswered?,\n'),
        ("a.csv", f'question,answer,internal\n{Q},"{A}",FALSE\nMargin?,High.,x\n'),
        ("a.csv", f'question,answer,Trạng thái\n{Q},"{A}",\nMargin?,High.,Nháp\n'),
        ("a.tsv", f"question\tanswer\tpublic\n{Q}\t{A}\tyes\nMargin?\tHigh.\tno\n"),
        ("a.jsonl", json.dumps({"id": 1, "question": Q, "answerText": A, "tags": ["a", "b"]}) + "\n\n"),
        ("a.jsonl", json.dumps({"q": Q, "a": A}) + '\n{"q": "M?", "a": "High.", "meta": {"internal": true}}'),
        ("a.xlsx", workbook(Sheet1=[[], [None, "คำถาม", "คำตอบ"], [None, Q, A]])),
    ],
    ids=lambda value: value if len(value) < 8 else "",
)
def test_a_question_heads_its_answer_however_the_table_was_saved(name, content):
    document = read(name, content)
    assert blocks(document) == FAQ


def test_a_title_above_the_header_is_the_title():
    document = read("a.csv", f"Acme FAQ;;\nExported on;1 May;\n;;\nNo.;Question;Answer\n1;{Q};{A}\n")
    assert (document.title, blocks(document)[-2:]) == ("Acme FAQ", FAQ)


def test_the_first_question_is_not_the_title():
    assert read("faq.csv", f'question,answer\n{Q},"{A}"\nWhy not?,It snowed.').title == "faq"


def test_a_list_in_an_answer_is_a_list_of_causes():
    for answer in ('"- It snowed\n- The van broke down"', "<ul><li>It snowed</li><li>The van broke down</li></ul>"):
        assert reasons(read("a.csv", f"question,answer\n{Q},{answer}")) == [(Q, "It snowed"), (Q, "The van broke down")]


def test_a_table_may_hold_a_pair_of_columns_for_each_language():
    document = read("a.csv", "question_en,question_vi,answer_en,answer_vi\nWhy?,Sao?,Snow.,Tuyết.")
    assert texts(document) == ["Why?", "Snow.", "Sao?", "Tuyết."]


def test_each_row_has_its_own_link_or_none():
    document = read("a.csv", "question,answer,url\nA?,One.,https://example.com/a#x\nB?,Two.,\nC?,Six.,javascript:x")
    links = [document.link_at(document.text.index(word)) for word in ("One", "Two", "Six")]
    assert links == ["https://example.com/a#x", None, None]


def test_a_table_of_causes_keeps_its_rows_and_not_its_notes():
    document = read("a.csv", "Mã lỗi;Nguyên nhân;Ghi chú nội bộ\nE7;Thẻ hết hạn;biên lợi nhuận\nE8;Bấm *101# | *102#;")
    assert texts(document) == ["Mã lỗi – Nguyên nhân", "E7 – Thẻ hết hạn", "E8 – Bấm *101# | *102#"]
    assert reasons(document)[0] == ("E7", "Thẻ hết hạn")


def test_a_table_that_explains_statuses_may_explain_a_draft():
    assert texts(read("a.csv", "Status,Meaning\nDraft,You have not sent it"))[1] == "Draft – You have not sent it"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", 'question,answer,internal\nA?,"One.,no\nB?,Two.,yes\n', "line 2 is never closed"),
        ("a.csv", "question,answer,internal\nA?,One.,no\nB?,Two, or six.,yes\n", "row 3 has more cells"),
        ("a.jsonl", '{"q": "A?", "a": "One."}\n{"q": "B?",\n', "line 2 is not a JSON object"),
        ("a.jsonl", "[1]", "line 1 is not a JSON object"),
    ],
)
def test_a_broken_row_is_named(name, content, cause):
    with pytest.raises(VisaoError, match=cause):
        read(name, content)


def test_too_many_cells_are_refused(monkeypatch):
    monkeypatch.setattr(tables, "MAX_CELLS", 5)
    with pytest.raises(VisaoError, match="6 cells"):
        read("a.csv", "a,b\n1,2\n3,4")


def test_what_a_workbook_hides_is_left_out():
    def hide(book):
        book["Old"].sheet_state = "hidden"
        book["Cards"].row_dimensions[3].hidden = True
        book["Cards"].column_dimensions["C"].hidden = book["Cards"].column_dimensions["D"].hidden = True
        book["Cards"]["XFD1048576"].number_format = "0%"

    secret = [["Question", "Answer"], ["Margin?", "High."]]
    cards = [["Question", "Answer", "Reason", "Internal"], [Q, A, "margin"], secret[1], [*secret[1], None, True]]
    document = read(
        "a.xlsx", workbook(hide, Cards=cards, Old=secret, Internal=secret, Fees=[["Fee", "Cause"], [5, "Ink"]])
    )
    assert texts(document) == ["Cards", Q, A, "Fees", "Fee – Cause", "5 – Ink"]
    assert document.title == "a"
    assert "Cards has hidden" in document.omissions[0]


def test_cells_read_as_excel_shows_them():
    def shape(book):
        for column, number_format in zip("BCDE", ("0.0%", '#,##0 "đ"', "[$£-809]0.00", "000"), strict=True):
            book["Fees"][f"{column}2"].number_format = number_format
        book["Fees"].merge_cells("A2:A3")

    rows = [list("ABCDEF"), ["Card", 0.015, 55000, 2.5, 7, datetime(2026, 5, 1)], [None, 0.1 + 0.2]]
    shown = texts(read("a.xlsx", workbook(shape, Fees=rows)))
    assert shown[1:] == ["Card – 1.5% – 55,000 đ – £2.50 – 007 – 2026-05-01", "Card – 0.3"]
