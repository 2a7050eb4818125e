import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from language.detect import detect_language
from language.packs import PACKS
from language.sentences import split_sentences
from language.spans import Span
from language.tokens import search_tokens


def sentences(text, language):
    return [span.of(text) for span in split_sentences(text, Span(0, len(text)), language)]


def test_spans_measure_their_overlap():
    assert Span(2, 6).of("abcdefg") == "cdef"
    assert Span(2, 6).overlap(Span(4, 9)) == 2
    assert Span(2, 6).overlap(Span(7, 9)) == 0


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("sao ko dc z", "vi"),
        ("sao k login dc", "vi"),
        ("the cua toi bi khoa", "vi"),
        ("TAI SAO THE BI KHOA", "vi"),
        (unicodedata.normalize("NFD", "Thẻ bị khóa"), "vi"),
        ("ทำไม login failed", "th"),
        ("Why is my flight to Đà Nẵng late?", "en"),
        ("my card got declined", "en"),
        ("What does the word ยอด on my bill mean?", "en"),
    ],
)
@pytest.mark.parametrize("default", PACKS)
def test_detects_the_language_whatever_the_default(text, language, default):
    assert detect_language(text, default) == language


@pytest.mark.parametrize("text", ["", "?!", "ok", "E204", "login", "https://example.com/why-is-this"])
@pytest.mark.parametrize("default", PACKS)
def test_keeps_the_default_without_evidence(text, default):
    assert detect_language(text, default) == default


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("hoà khoá thuỷ", "hòa khóa thủy"),
        ("Ðơn hàng", "đơn hàng"),
        (unicodedata.normalize("NFD", "Chuyển tiền"), "chuyển tiền"),
        (unicodedata.normalize("NFKC", "ชำระค่าน้ำ"), "ชำระค่าน้ำ"),
        ("ชำระ\u200bเงิน ๕๐", "ชำระเงิน 50"),
        ("charged fees, cancelled deliveries, using boxes", "charging fee, cancel delivery, used box"),
        ("the bank’s app doesn't open", "bank app not opening"),
        ("50.000", "50,000"),
    ],
)
def test_spellings_share_their_tokens(one, other):
    assert search_tokens(one) == search_tokens(other) != []


def test_unaccented_words_match_and_accented_ones_match_better():
    wallet, taste = set(search_tokens("ví")), set(search_tokens("vị"))
    assert wallet & taste == {"vi"} < wallet
    assert set(search_tokens("the bi khoa o dau")) >= {"the", "khoa", "o"} <= set(search_tokens("thẻ bị khóa ở đâu"))


def test_thai_is_cut_into_words_with_their_marks():
    assert search_tokens("ทำไมซิมของเพื่อนใช้eSIM") == ["ซิม", "เพื่อน", "ใช้", "esim"]


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["Dr. Lee pays $1.50, e.g. by card.", "Is No. 5 late?", '"Yes."', "Cards are.", "eSIMs are not."]),
        ("en", ["1. John F. Kennedy spoke at 5 p.m. on Monday.[2]", "Choose Plan B.", "It is free."]),
        ("en", ["Refunds are late because\r\nBanks close.", "We wait."]),
        ("vi", ["Phí ở TP. Hồ Chí Minh là 1.000 đồng.", "Đó là quy định."]),
        ("vi", [unicodedata.normalize("NFD", "Thẻ bị khóa."), unicodedata.normalize("NFD", "Ở đây có lý do.")]),
        (
            "th",
            [
                "ความเร็วอินเทอร์เน็ตอาจลดลงในช่วงเย็นของทุกวัน เพราะมีผู้ใช้งานในพื้นที่เดียวกันเป็นจำนวนมาก",
                "แพ็กเกจนี้เริ่มให้บริการเมื่อ 1 ม.ค. พ.ศ. 2567 ผ่านแอป MyNet ทุกพื้นที่ทั่วประเทศ",
                "หากลูกค้าค้างชำระค่าบริการเกินกำหนด 30 วัน ระบบจะระงับการใช้งานหมายเลขของลูกค้าชั่วคราว",
                "เสาสัญญาณในพื้นที่อยู่ระหว่างการซ่อมบำรุง ลูกค้าบางส่วนจึงใช้งานไม่ได้ในช่วงเวลาดังกล่าว",
            ],
        ),
    ],
)
def test_splits_sentences(language, expected):
    assert sentences(" ".join(expected), language) == expected


def test_blank_lines_and_list_items_end_sentences():
    assert sentences("Causes\r\n\r\nThese:\r\n- rain\r\n- snow", "en") == ["Causes", "These:", "- rain", "- snow"]


@pytest.mark.parametrize("unit", ["น้ำที่", "เพราะฝนตก ", ".", " ", "a. ", "\n", "Mr. ", "1"])
@pytest.mark.parametrize("language", PACKS)
def test_endless_text_is_cut_to_size_and_never_before_a_mark(unit, language):
    for sentence in sentences(unit * 10_000, language):
        assert len(sentence) <= PACKS[language].lexicon.max_sentence_chars
        assert not unicodedata.category(sentence[0]).startswith("M")


PIECES = [
    "Dr.",
    "A",
    "b",
    ".",
    "?",
    " ",
    "\r\n",
    "\n",
    "- ",
    "e\u0302\u0301",
    "หาก",
    "เพราะ",
    "ฝนตกหนักมากทั้งวัน",
    "5",
    "”",
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=60).map("".join), st.sampled_from(list(PACKS)))
def test_sentences_lose_only_white_space(text, language):
    padded = f"Before. {text} after."
    spans = split_sentences(padded, Span(8, 8 + len(text)), language)
    parts = [span.of(padded) for span in spans]
    assert spans == sorted(spans)
    assert all(part and part == part.strip() for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())
    assert all(search_tokens(text))
