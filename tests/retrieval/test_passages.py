import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.blocks import split_blocks
from retrieval.passages import PASSAGE_CHARS, WHOLE_CHARS, outline


def blocks(text):
    return [(block.kind, block.span.of(text)) for block in split_blocks(text)]


def reasons(text):
    return [(each.effect.of(text), each.reason.of(text)) for passage in outline(text)[1] for each in passage.relations]


def test_markdown_blocks():
    text = "---\nowner: billing\n---\n# Fees #\n\nWe charge:\n\n1. By card\n   at once\n- By post\n\n"
    text += "| A | B |\n|-|-|\n| 1 | 2 |\n"
    assert blocks(text) == [
        ("heading", "Fees"),
        ("paragraph", "We charge:"),
        ("item", "By card\n   at once"),
        ("item", "By post"),
        ("header", "A | B"),
        ("row", "1 | 2"),
    ]


def test_no_break_spaces_count_as_spaces():
    assert blocks("#\u00a0Fees\n\n-\u00a0By card") == [("heading", "Fees"), ("item", "By card")]


def test_plain_text_has_headings_bullets_and_tables_too():
    text = (
        "Late parcels\nA parcel can be late for one of these reasons, all of them rare:\n• Snow\n• A strike\n\n"
        "Code | Cause\nE1 | No signal\n\nContact us"
    )
    kinds = ["heading", "paragraph", "item", "item", "header", "row", "paragraph"]
    assert [kind for kind, _ in blocks(text)] == kinds


@pytest.mark.parametrize("width", range(30, 100, 7))
def test_hard_wrapping_makes_no_headings(width):
    prose = (
        "Refunds from Larkspur Air can be late because the Central Bank of Ruritania settles only on working days. " * 3
    )
    text = textwrap.fill(prose, width)
    assert blocks(text) == [("paragraph", text)]


def test_a_heading_is_the_effect_of_the_list_under_it():
    text = "# Cards\n\n## Why was my card declined?\n\n- It has expired.\n- The PIN was wrong.\n"
    effect = "Why was my card declined?"
    assert reasons(text) == [(effect, "It has expired"), (effect, "The PIN was wrong")]


def test_steps_are_not_causes():
    assert reasons("## Adding a card\n\nFollow these steps:\n\n1. Open the app.\n2. Tap Cards.\n") == []


def test_a_column_of_causes_explains_its_row():
    assert reasons("| Mã | Nguyên nhân |\n|---|---|\n| E7 | Thẻ hết hạn |\n") == [("E7", "Thẻ hết hạn")]


def test_the_rest_of_a_long_list_keeps_its_lead_in():
    items = [f"The depot in district {number} is closed" for number in range(60)]
    text = "# Parcels\n\nA parcel is late for these reasons:\n\n" + "".join(f"- {item}\n" for item in items)
    _, passages = outline(text)
    assert len(passages) > 1
    assert passages[-1].heading == "Parcels > A parcel is late for these reasons:"
    assert {reason for _, reason in reasons(text)} == set(items)


def test_neighbouring_sentences_of_a_long_paragraph_share_a_passage():
    sentences = [f"Rule number {number} applies at every branch." for number in range(80)]
    text = " ".join(sentences)
    bodies = [passage.span.of(text) for passage in outline(text)[1]]
    assert max(map(len, bodies)) <= PASSAGE_CHARS
    assert all(any(" ".join(sentences[n : n + 2]) in body for body in bodies) for n in range(79))


PIECES = [
    *("# ", "## ", "- ", "1. ", "• ", "> ", "| ", " | ", "|---|---|", "```", "---", "===", "**", "\t", " "),
    *("\n", "\n\n", "\r\n", "\r", "\x0c", "\u2028", "\0", ". ", ": ", "?"),
    *("Why", "because", "It broke", "vì", "nên", "thẻ hết hạn", "เพราะ", "ฝนตก", "e\u0301", "😀", "x" * 700),
]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_offsets_stay_inside_their_passage(text):
    for passage in outline(text)[1]:
        assert 0 <= passage.span.start < passage.span.end <= len(text)
        assert passage.span.length <= WHOLE_CHARS
        assert all(passage.span.contains(sentence.span) and sentence.span.length for sentence in passage.sentences)
        assert all(relation.reason.overlap(passage.span) for relation in passage.relations)


@pytest.mark.parametrize(
    "text",
    [
        "Late parcels\n\nWhy is my parcel late?\n\nIt snowed.",
        "Late parcels\nWhy is my parcel late?\nIt snowed.",
        "Late parcels and returns\nWhy is my parcel late?\n\nIt snowed.",
        "Late parcels\n============\n\nWhy is my parcel late?\nIt snowed.",
    ],
)
def test_a_plain_title_above_another_heading_is_kept(text):
    title, (passage,) = outline(text)
    assert title == text.partition("\n")[0]
    assert passage.heading == f"{title} > Why is my parcel late?"


def test_the_first_question_of_a_plain_text_does_not_head_the_others():
    _, passages = outline("Why is it late?\nIt snowed.\n\nWhy is it dear?\nFuel is.")
    assert [passage.heading for passage in passages] == ["Why is it late?", "Why is it dear?"]


def test_a_numbered_line_above_prose_is_a_heading_in_plain_text():
    text = "1. Fees\nWe charge five pounds a month.\n\n2. Limits\n\nThey are:\n\n1. Daily\n2. Monthly\n\nAsk us."
    kinds = ["heading", "paragraph", "heading", "paragraph", "item", "item", "paragraph"]
    assert [kind for kind, _ in blocks(text)] == kinds


def test_a_short_thai_paragraph_does_not_displace_its_heading():
    text = "เช็กอิน\n\nเช็กอินได้เมื่อไร\n\nตั้งแต่ 48 ชั่วโมงก่อนบิน ไม่ต้องพิมพ์บัตรขึ้นเครื่อง\n\nที่นั่ง\n\nเลือกได้ในแอป"
    assert [kind for kind, _ in blocks(text)][:3] == ["heading", "heading", "paragraph"]


def test_a_dial_code_at_the_edge_of_a_heading_is_kept():
    assert blocks("# *101# or *102#\n\n## **Fees** ##\n") == [("heading", "*101# or *102#"), ("heading", "Fees")]


def test_an_empty_cell_does_not_shift_the_column_of_causes():
    text = "| Area | Code | Fix | Cause |\n|-|-|-|-|\n| | E1 | | It expired |\n|Cards|E2||It was lost|\n"
    assert reasons(text) == [("E1", "It expired"), ("Cards", "It was lost")]


@pytest.mark.parametrize(
    "text", ["เงินคืนช้าเพราะธนาคารปิด", "เงินคืนช้าเพราะธนาคารปิด\n\nโปรดรอสามวัน", "Late because of snow"]
)
def test_a_text_of_short_lines_is_all_quotable(text):
    assert [passage.span.of(text) for passage in outline(text)[1]] == [text]


def test_a_rule_at_the_top_is_not_front_matter():
    assert [kind for kind, _ in blocks("---\n# Fees\n\nNote: they rose.\n\n---\n")] == ["heading", "paragraph"]
