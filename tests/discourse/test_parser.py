import textwrap
import unicodedata
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from discourse.parser import parse
from discourse.structure import announces_causes
from language.detect import detect_language
from language.packs import PACKS
from language.spans import Span


def parsed(text):
    return parse(text, Span(0, len(text)), detect_language(text))


def relations(text):
    return {(found.kind, found.reason.of(text), found.effect.of(text)) for found in parsed(text).relations}


ONE_RELATION = [
    ("Refunds are late because banks close.", "cause", "banks close", "Refunds are late"),
    ("Because banks close, refunds are late.", "cause", "banks close", "refunds are late"),
    ("Banks close, so refunds are late.", "result", "Banks close", "refunds are late"),
    ("Refunds are late. This is because banks close.", "cause", "banks close", "Refunds are late"),
    ("Banks close. We therefore pay on Monday.", "result", "Banks close", "We therefore pay on Monday"),
    ("Banks close; as a result, we wait.", "result", "Banks close", "we wait"),
    ("A weak signal can cause dropped calls.", "cause", "A weak signal", "dropped calls"),
    ("The reason for the fee is that we pay the bank.", "cause", "we pay the bank", "the fee"),
    ("We record calls to settle disputes.", "purpose", "settle disputes", "We record calls"),
    ("To protect your account, we log you out.", "purpose", "protect your account", "we log you out"),
    ("He left for fear of a storm.", "motivation", "a storm", "He left"),
    ("If the PIN is wrong, we block the card.", "circumstance", "the PIN is wrong", "we block the card"),
    ("We close early (because of the heat) in July.", "cause", "the heat", "We close early"),
    ("It is late because banks close, but you can call us.", "cause", "banks close", "It is late"),
    ("To redeem , open the app.", "purpose", "redeem", "open the app"),
    ("We shut it after two payments were returned.", "circumstance", "two payments were returned", "We shut it"),
    ("Ông gặp khó khăn tài chính vì mất việc.", "cause", "mất việc", "Ông gặp khó khăn tài chính"),
    ("Hãy ghi đúng địa chỉ để nhận hàng.", "purpose", "nhận hàng", "Hãy ghi đúng địa chỉ"),
    ("Năm 2020, khi dịch bùng phát, cửa hàng đóng cửa.", "circumstance", "dịch bùng phát", "cửa hàng đóng cửa"),
    ("Vì trời mưa to nên chuyến bay bị hoãn.", "cause", "trời mưa to", "chuyến bay bị hoãn"),
    ("Chuyến bay bị hoãn do trời mưa.", "cause", "trời mưa", "Chuyến bay bị hoãn"),
    ("Trời mưa to. Do đó, đường bị ngập.", "result", "Trời mưa to", "đường bị ngập"),
    ("Sở dĩ giá tăng là vì hàng khan hiếm.", "cause", "hàng khan hiếm", "giá tăng"),
    ("Mưa lớn là nguyên nhân dẫn đến ngập lụt.", "cause", "Mưa lớn", "ngập lụt"),
    ("Chúng tôi gửi mã để xác minh chủ thẻ.", "purpose", "xác minh chủ thẻ", "Chúng tôi gửi mã"),
    ("Nếu nhập sai mã thì thẻ bị khóa.", "circumstance", "nhập sai mã", "thẻ bị khóa"),
    ("เน็ตช้าเพราะมีผู้ใช้มาก", "cause", "มีผู้ใช้มาก", "เน็ตช้า"),
    ("เนื่องจากฝนตกหนัก เที่ยวบินจึงล่าช้า", "cause", "ฝนตกหนัก", "เที่ยวบินจึงล่าช้า"),
    ("เสาสัญญาณอยู่ระหว่างซ่อม ทำให้โทรออกไม่ได้", "result", "เสาสัญญาณอยู่ระหว่างซ่อม", "โทรออกไม่ได้"),
    ("เราขอรหัสเพื่อยืนยันตัวตน", "purpose", "ยืนยันตัวตน", "เราขอรหัส"),
    ("หากค้างชำระเกิน 30 วัน ระบบจะระงับบริการ", "circumstance", "ค้างชำระเกิน 30 วัน", "ระบบจะระงับบริการ"),
]


@pytest.mark.parametrize(("text", "kind", "reason", "effect"), ONE_RELATION)
def test_finds_the_reason_and_its_effect(text, kind, reason, effect):
    assert relations(text) == {(kind, reason, effect)}


@pytest.mark.parametrize(("text", "kind", "reason", "effect"), ONE_RELATION)
def test_offsets_index_decomposed_and_wrapped_text(text, kind, reason, effect):
    stored = unicodedata.normalize("NFD", "\r\n  ".join(textwrap.wrap(text, 12, break_long_words=False)))
    found = {tuple(" ".join(unicodedata.normalize("NFC", part).split()) for part in row) for row in relations(stored)}
    assert found == {(kind, reason, effect)}


def test_nested_relations_give_each_link_of_the_chain():
    text = "The road is shut because the river rose, so parcels are late. That is why we refund the postage."
    assert relations(text) == {
        ("cause", "the river rose", "The road is shut"),
        ("result", "The road is shut", "parcels are late"),
        ("cause", "parcels are late", "we refund the postage"),
    }
    assert [clause.of(text) for clause in parsed(text).clauses] == [
        "The road is shut",
        "the river rose",
        "parcels are late",
        "we refund the postage",
    ]


@pytest.mark.parametrize(
    ("text", "reasons"),
    [
        (
            "A charge fails if the card has expired, if it is frozen, or if the limit is reached.",
            {"the card has expired", "it is frozen", "the limit is reached"},
        ),
        ("Đơn bị hủy khi hết hàng, hoặc khi địa chỉ bị sai.", {"hết hàng", "địa chỉ bị sai"}),
        ("ตู้จะคืนเงินเมื่อธนบัตรเปียก หรือเมื่อกล่องเก็บเงินเต็ม", {"ธนบัตรเปียก", "กล่องเก็บเงินเต็ม"}),
    ],
)
def test_each_listed_reason_stands_alone(text, reasons):
    assert {reason for _, reason, _ in relations(text)} == reasons


@pytest.mark.parametrize(
    "text",
    [
        "We have been open since 2019 in this town.",
        "You need to send the form to support as soon as possible.",
        "The parcel is due to arrive on Monday.",
        "We allow you to cancel the order.",
        "It is so cold, as shown on the map.",
        "Bạn nên đổi mật khẩu thường xuyên.",
        "Vui lòng để lại số điện thoại.",
        "Khách được tự do chọn ghế.",
        "Mức phí do ngân hàng quy định.",
        "Thành phố trở nên đông đúc.",
        "ชวนเพื่อนมาสมัครรับส่วนลด",
        "แจ้งปัญหาการใช้งานได้ทุกวัน",
        "ร้านเปิดเมื่อวานนี้",
        "Bàn thắng quyết định bởi Michael Owen.",
        "Giá cả trên thị trường trở nên không ổn định.",
        "รัฐบาลส่งเสริมธุรกิจเพื่อสังคม",
        "โครงการนี้ไม่ก่อให้เกิดมลพิษ",
        "ธนาคารช่วยลูกหนี้ที่ได้รับผลกระทบจากน้ำท่วม",
    ],
)
def test_words_that_only_look_like_cues_give_no_relation(text):
    assert relations(text) == set()


@pytest.mark.parametrize("language", PACKS)
def test_every_pack_has_64_cues_over_the_five_relations(language):
    cues = PACKS[language].rhetoric.cues
    assert len({cue.pattern for cue in cues}) >= 64
    assert {cue.kind for cue in cues} == {"cause", "result", "purpose", "motivation", "circumstance"}


@pytest.mark.parametrize(
    ("lead_in", "expected"),
    [
        ("Why was my payment declined?", True),
        ("This happens when:", True),
        ("We may close an account in the following cases:", True),
        ("Likely cause", True),
        ("When you apply, bring these papers:", False),
        ("What to do", False),
        (unicodedata.normalize("NFD", "Nguyên nhân"), True),
        ("Giao dịch bị từ chối khi:", True),
        ("Sao kê gồm các mục sau:", False),
        ("อาการนี้อาจเกิดจาก", True),
        ("เอกสารที่ต้องใช้มีดังนี้", False),
    ],
)
def test_lead_ins_announce_causes(lead_in, expected):
    assert announces_causes(lead_in, detect_language(lead_in)) is expected


@pytest.mark.parametrize("unit", ["it rains because ", "It rains. So it floods. ", "vì mưa nên ngập ", "ฝนตกเพราะ"])
def test_thousands_of_cues_are_parsed(unit):
    assert len(parsed(unit * 2000).relations) > 100


PIECES = {
    "en": "because|if|so|,|;|.|therefore|and|or|but|then|banks close early|leads to|the reason for|is|(|)|\n",
    "vi": "vì|nên|nếu|thì|,|.|;|hoặc|khi|hệ thống bị lỗi|khiến|sở dĩ|là|do đó|và|để|e\u0302\u0301|\u200b",
    "th": "เพราะ|หาก|จึง|ดังนั้น|ทำให้|ระบบจะระงับบริการ|เพื่อ|สาเหตุที่|คือ|แต่|หรือ|ํา|่",
}


@pytest.mark.parametrize("language", PACKS)
@settings(derandomize=True, max_examples=150, deadline=None)
@given(data=st.data())
def test_any_order_of_cues_gives_sound_spans(language, data):
    text = " ".join(data.draw(st.lists(st.sampled_from(PIECES[language].split("|")), max_size=16)))
    within = Span(8, 8 + len(text))
    found = parse(f"Before. {text} so after.", within, language)
    assert all(first.end <= second.start for first, second in pairwise(found.clauses))
    assert all(any(sentence.contains(clause) for sentence in found.sentences) for clause in found.clauses)
    for relation in found.relations:
        assert all(span.length > 0 and within.contains(span) for span in (relation.reason, relation.effect))
        assert not relation.reason.overlap(relation.effect)
    for first, second in combinations([argument.whole for argument in found.arguments], 2):
        assert second.contains(first) or not second.overlap(first)
