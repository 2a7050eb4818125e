from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.errors import VisaoError
from retrieval.formats import pdf
from tests.retrieval.formats.reading import SAMPLES, blocks, read, texts

SCAN = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
GOOD = "Fees rose because our costs did, and they will fall again when those costs do."


def at(x, y, text, size=10, font="Courier", setup=""):
    return x, y, text, size, font, setup


def lines(*rows, x=50, y=700):
    return [at(x, y - 12 * number, text) for number, text in enumerate(rows) if text]


def made(*pages):
    """A PDF in Courier, whose codes stand for whatever characters the pages use. A string is raw page content."""
    letters = sorted({letter for page in pages for each in page if isinstance(each, tuple) for letter in each[2]})
    codes = {letter: ord(letter) if letter.isascii() else 161 + rank for rank, letter in enumerate(letters)}
    pairs = " ".join(f"<{code:02x}> <{ord(letter):04x}>" for letter, code in codes.items())

    def stream(content):
        return f"<< /Length {len(content)} >> stream\n{content}\nendstream"

    def drawn(x, y, text, size, font, setup):
        return f"q BT {setup} /{font} {size} Tf {x} {y} Td <{bytes(map(codes.get, text)).hex()}> Tj ET Q"

    metrics = f"/FirstChar 0 /LastChar 255 /Widths [{'600 ' * 256}] /Encoding /WinAnsiEncoding /ToUnicode 3 0 R"
    fonts = " ".join(
        f"/{name} << /Subtype /Type1 /BaseFont /{name} {metrics} >>" for name in ("Courier", "Courier-Bold")
    )
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    shared = f"/MediaBox [0 0 600 800] /Resources << /Font << {fonts} >> >>"
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} {shared} >>",
        stream(f"begincmap {len(codes)} beginbfchar {pairs} endbfchar endcmap"),
    ]
    for page in pages:
        content = "\n".join(each if isinstance(each, str) else drawn(*each) for each in page)
        objects += [f"<< /Type /Page /Parent 2 0 R /Contents {len(objects) + 2} 0 R >>", stream(content)]
    body = "".join(f"{number} 0 obj {each} endobj\n" for number, each in enumerate(objects, 1))
    return read("a.pdf", f"%PDF-1.4\n{body}trailer << /Root 1 0 R >>\n%%EOF")


def test_a_sentence_runs_on_past_running_headers():
    def page(number, *rows):
        return [at(50, 770, "Acme Bank customer guide"), at(250, 60, f"Guide, page {number}"), *lines(*rows)]

    document = made(page(1, "Your refund can be late because the Central"), page(2, "Bank settles on working days."))
    assert texts(document) == ["Your refund can be late because the Central Bank settles on working days."]
    assert [document.page_at(document.text.index(word)) for word in ("Central", "Bank")] == [1, 2]


def test_headings_at_the_top_of_each_page_are_not_running_headers():
    pages = [[at(50, 760, f"Error {number}", 16), at(50, 730, f"Wait {number} days.")] for number in (1, 2, 3)]
    assert texts(made(*pages)) == ["Error 1", "Wait 1 days.", "Error 2", "Wait 2 days.", "Error 3", "Wait 3 days."]


def test_a_hyphen_at_a_line_end_stays_only_in_a_compound():
    document = made(
        lines("It is late because the settle-", "ment needs your second sign-", "in, as in all other cases.")
    )
    assert document.text == "It is late because the settlement needs your second sign-in, as in all other cases."


def test_size_and_weight_make_headings_and_markers_make_items():
    heads = [at(50, 690, "Cards", 18), at(50, 660, "Reasons", font="Courier-Bold")]
    items = [at(50, 648, "•"), *lines("The card has expired or was", "never activated", x=65, y=648)]
    document = made([*heads, *items, *lines("2) Dial *101#", "Call us if none of these is it.", y=624)])
    assert document.text == (
        "# Cards\n\n###### Reasons\n\n- The card has expired or was never activated\n2. Dial *101#\n\n"
        "Call us if none of these is it."
    )


@pytest.mark.parametrize("across", [False, True])
def test_two_columns_are_read_one_after_the_other(across):
    left = ["Your refund can be late because", "the bank settles only on working", "days, and it is closed for much"]
    right = ["of April. Cards are refused when", "they have expired or when their", "limit has been reached."]
    drawn = lines(*left) + lines(*right, x=320)
    assert texts(made(sorted(drawn, key=lambda line: -line[1]) if across else drawn)) == [" ".join(left + right)]


def test_text_drawn_last_is_read_in_its_place():
    assert texts(made([*lines("First.", "", "", "", "Third."), *lines("Second.", y=676)])) == [
        "First.",
        "Second.",
        "Third.",
    ]


def test_a_table_goes_on_over_a_page_without_its_header():
    def page(code, *cause):
        header = [at(50, 690, "Code", font="Courier-Bold"), at(150, 690, "Cause", font="Courier-Bold")]
        return [*header, at(50, 670, code), *lines(*cause, x=150, y=670)]

    document = made(page("E1", "The card has", "expired"), page("E2", "It was lost"))
    assert blocks(document) == [
        ("header", "Code – Cause"),
        ("row", "E1 – The card has expired"),
        ("row", "E2 – It was lost"),
    ]
    assert document.page_at(document.text.index("E2")) == 2


@pytest.mark.parametrize(
    "setup", ["3 Tr", "1 g", "0.7 0.7 -0.7 0.7 400 0 Tm", "1 0 0 1 900 0 Tm", "ET 0 0 9 9 re W n BT"], ids=repr
)
def test_invisible_text_and_watermarks_are_left_out(setup):
    assert made([*lines(GOOD), at(50, 400, "margin", setup=setup)]).text == GOOD


def test_a_page_on_its_side_is_read():
    assert (
        made(["0 1 -1 0 800 0 cm", *lines("It is late because the bank", "is closed.")]).text
        == "It is late because the bank is closed."
    )


def test_the_widest_cell_of_a_column_is_still_a_cell():
    rows = enumerate([("Code", "Cause"), ("Card expired", "Its date passed"), ("Lost", "You told us")])
    drawn = [at(x, 600 - 20 * number, text) for number, row in rows for x, text in zip((50, 125), row, strict=True)]
    assert texts(made(drawn)) == ["Code – Cause", "Card expired – Its date passed", "Lost – You told us"]


def test_a_list_at_the_foot_of_a_page_does_not_take_in_the_next_paragraph():
    document = made(lines("1. ฝนตกหนักมาก", "2. รถเสียกลางทาง", x=65), lines("เราจะคืนเงิน", y=600))
    assert [kind for kind, _ in blocks(document)] == ["item", "item", "paragraph"]


def test_scanned_pages_are_named():
    with pytest.raises(VisaoError, match=r"pages 1-2.*OCR"):
        made([SCAN], [SCAN])
    document = made([SCAN], lines(GOOD), [SCAN], [SCAN, at(50, 600, GOOD + " Yes.", setup="3 Tr")])
    assert "(pages 1, 3); run OCR" in document.omissions[0]
    assert [document.page_at(document.text.index(text)) for text in ("Fees", "Yes")] == [2, 4]


@pytest.mark.parametrize(
    "damaged", ["น ้ำท ่วมทำให้ช้า", "น\u0e4d้าท่วมท\u0e4dาให้ช้า", "น้ าท่วมท าให้ช้า", "น\uf70bำท\uf70aวมทำให\uf70bช\uf70bา"]
)
def test_thai_that_can_be_mended_is(damaged):
    assert made(lines(damaged)).text == "น้ำท่วมทำให้ช้า"


@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        ("น\ue001ำท\ue002วมทำให้ช้า", "does not say which letters"),
        ("กำรจ่ำยค่ำบริกำรล่ำช้ำมำก", "does not say which letters"),
        ("Theû bò khoùa vì baïn nhaäp sai maõ", "VNI or TCVN3"),
        ("ThÎ bÞ kho¸ v× b¹n nhËp sai m·", "VNI or TCVN3"),
        ("Th ẻ b ị khóa vì b ạ n nh ậ p sai mã", "syllables are split"),
    ],
)
def test_garbled_text_is_reported_and_never_kept(damaged, cause):
    with pytest.raises(VisaoError, match=cause):
        made(lines(damaged))
    document = made(lines(GOOD), lines(damaged))
    assert document.text == GOOD
    assert "on page 2" in document.omissions[0]
    assert cause in document.omissions[0]


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr(pdf, "MAX_PAGES", 1)
    with pytest.raises(VisaoError, match="2 pages and the limit is 1"):
        made(lines(GOOD), lines(GOOD))


def test_several_threads_may_read_at_once():
    content = (SAMPLES / "dat-xe.libreoffice.pdf").read_bytes()
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(read, ["a.pdf"] * 8, [content] * 8)) == {read("a.pdf", content)}


PLACED = st.tuples(
    st.integers(0, 4), st.integers(0, 12), st.sampled_from([10, 10, 16]), st.sampled_from(["W", "w", "- w"])
)


@given(st.lists(st.lists(PLACED, min_size=1, max_size=12, unique_by=lambda each: each[:2]), min_size=1, max_size=3))
def test_whatever_the_layout_every_word_is_kept_once_and_on_its_page(pages):
    words = [
        {
            f"{start}{page}x{column}x{row}z": (50 + 100 * column, 600 - 13 * row, size)
            for column, row, size, start in own
        }
        for page, own in enumerate(pages, 1)
    ]
    document = made(*([at(x, y, word, size) for word, (x, y, size) in own.items()] for own in words))
    for page, own in enumerate(words, 1):
        for word in (word.removeprefix("- ") for word in own):
            assert document.text.count(word) == 1
            assert document.page_at(document.text.index(word)) == page
