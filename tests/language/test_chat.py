"""Masking, reports of fraud or danger, shortcuts, and the language of a conversation."""

import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from language.detect import reply_language
from language.masking import HIDDEN, mask
from language.question import analyse
from language.shortcuts import refers_back, variation_in, word_spans
from language.urgency import is_urgent


def rows(name):
    return Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()[1:]


def test_secrets_are_hidden_and_all_else_stays():
    typed = {re.sub("[⟦⟧]", "", row): re.sub("⟦.*?⟧", HIDDEN, row) for row in rows("secrets.txt")}
    assert {text: mask(text) for text in typed} == typed


def test_a_secret_is_found_however_its_text_is_encoded():
    assert mask(unicodedata.normalize("NFD", "mã xác thực là 4821")) == f"mã xác thực là {HIDDEN}"
    assert mask("card 4111\u00a01111\u200b 1111 １１１１") == f"card {HIDDEN}"


PIECES = [
    "pin",
    "otp ",
    "mã ",
    "รหัส",
    "error ",
    "card ",
    "is ",
    "£",
    "password ",
    " ",
    "-",
    ".",
    "/",
    "1",
    "4821",
    "๕๕",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_masking_twice_is_masking_once(text):
    assert mask(mask(text)) == mask(text)


@given(
    st.sampled_from(["", "why was ", "thẻ ", "บัตร", "I paid ", "error 4012 with ", "on 12/03/2026 "]),
    st.lists(st.from_regex(r"[0-9]{4}", fullmatch=True), min_size=4, max_size=4),
    st.sampled_from([" ", "-", " - "]),
    st.sampled_from(["", " declined", " 12/27", ".", " đ", "ครั้งนี้"]),
)
def test_no_group_of_a_card_number_is_left(before, groups, gap, after):
    assert mask(f"{before}{gap.join(groups)}{after}") == f"{before}{HIDDEN}{after}"


def test_a_report_of_fraud_or_danger_is_told_from_a_question_about_it():
    labels = {text: label == "yes" for label, text in (row.split("\t") for row in rows("reports.tsv"))}
    assert {text: is_urgent(text) for text in labels} == labels


def test_a_short_follow_up_borrows_and_a_new_topic_does_not():
    def reading(earlier, text):
        question = analyse(text, analyse(earlier).language)
        return "varies" if variation_in(question) else "refers" if refers_back(question) else "new"

    cases = [row.split("\t") for row in rows("follow_ups.tsv")]
    assert [case for case in cases if reading(*case[1:3]) != case[0]] == []


@given(st.text(alphabet="ab ế,.1ทำไม่?'", max_size=30))
def test_words_are_slices_in_order(text):
    edges = [edge for span in word_spans(text) for edge in (span.start, span.end)]
    assert edges == sorted(edges) and all(span.of(text).strip() for span in word_spans(text))


@pytest.mark.parametrize(
    ("current", "text", "expected"),
    [
        ("vi", "ok thanks", "vi"),
        ("vi", "why?", "vi"),
        ("vi", "login failed again", "vi"),
        ("vi", "sao báo lỗi Your card was declined by the bank", "vi"),
        ("th", 'ขึ้นว่า "your session has expired, please log in again"', "th"),
        ("en", 'why does it say "giao dịch không thành công"', "en"),
        ("en", "why was my parcel sent to Hà Nội", "en"),
        ("en", "P22", "en"),
        ("vi", "Why was my refund delayed?", "en"),
        ("en", "sao ko rút đc tiền z", "vi"),
        ("en", "ทำไมล่ะ", "th"),
        ("th", "vì sao vậy", "vi"),
    ],
)
def test_only_a_clear_message_changes_the_language(current, text, expected):
    assert reply_language(text, current) == expected


def test_a_borrowed_courtesy_keeps_the_language():
    assert reply_language("thank you very much", "th", small_talk=True) == "th"
