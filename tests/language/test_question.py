import unicodedata
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from language.packs import PACKS
from language.packs.schema import words
from language.packs.vi.accents import AccentModel
from language.packs.vi.build_accents import count_bigrams
from language.question import MAX_QUESTION_CHARS, BadQuestion, analyse
from language.spelling import strip_accents

WHY_QUESTIONS = [
    line.split("\t") for line in Path(__file__).with_name("why_questions.tsv").read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("language", PACKS)
def test_why_questions_give_their_statements(language):
    rows = [(text, statement) for code, text, statement in WHY_QUESTIONS if code == language]
    questions = [analyse(text) for text, _ in rows]
    assert len(rows) >= 50
    assert {(question.language, question.kind) for question in questions} == {(language, "why")}
    wrong = [
        (found.statement, right) for found, (_, right) in zip(questions, rows, strict=True) if found.statement != right
    ]
    # Unaccented Vietnamese can be ambiguous: "khong duoc vay" ends in a particle or in a loan.
    assert len(wrong) <= (1 if language == "vi" else 0), wrong


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("my card got declined", "why"),
        ("can't log in since the update", "why"),
        ("When I pay, the app freezes", "why"),
        ("charged twice, what gives", "why"),
        ("When will my refund arrive?", "fact"),
        ("How do I close my account?", "fact"),
        ("What can I use my points for?", "fact"),
        ("Can I pay in cash?", "yes_no"),
        ("I lost my key. Is a new one free?", "yes_no"),
        ("Làm sao để đổi mật khẩu?", "fact"),
        ("lam sao de doi mat khau", "fact"),
        ("Tải sao kê ở đâu?", "fact"),
        ("Khách sạn 5 sao giá bao nhiêu?", "fact"),
        ("Tôi có cần nộp bản sao không?", "yes_no"),
        ("Bị mất thẻ thì tôi phải làm gì?", "fact"),
        ("chờ cả ngày không ai gọi", "why"),
        ("ค่าส่งเท่าไหร่คะ", "fact"),
        ("จ่ายเงินสดได้มั้ย", "yes_no"),
        ("กดอะไรก็ไม่ขึ้น", "why"),
    ],
)
def test_tells_the_kind(text, kind):
    assert analyse(text).kind == kind


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        ("Does the plan include roaming?", "The plan includes roaming"),
        ("Why did the app freeze and log me out?", "The app froze and logged me out"),
        ("Why can't my partner and I share a plan?", "My partner and I can't share a plan"),
        ("Why aren't I on the list?", "I am not on the list"),
        ("What causes payments to be held?", "Payments are held"),
        ("Why is eSIM activation slow? I fly tomorrow!", "eSIM activation is slow"),
        ("Sao kê của tôi bị sai", "Sao kê của tôi bị sai"),
        ("Trẻ em được miễn phí phải không?", "Trẻ em được miễn phí"),
        ("ลูกค้าบอกว่าเอารายการที่เหลือออกได้ไหม", "ลูกค้าบอกว่าเอารายการที่เหลือออกได้"),
        ("Why?", "Why"),
        ("hello", "Hello"),
    ],
)
def test_states_what_is_asked_about(text, statement):
    assert analyse(text).statement == statement


@pytest.mark.parametrize(
    ("text", "tidy"),
    [
        ("tai sao tai khoan cua toi bi khoa?", "tại sao tài khoản của tôi bị khóa?"),
        ("ad ơi sao ko chuyển tiền đc z 😭", "sao không chuyển tiền được vậy"),
        ("Vì sao khoản vay 50 k bị thu phí?", "Vì sao khoản vay 50 k bị thu phí?"),
        (unicodedata.normalize("NFD", "Vì sao\u200b thẻ\r\nbị khóa?"), "Vì sao thẻ bị khóa?"),
        ("Hi there, why cant u refund me??? thx", "why can't you refund me"),
        (unicodedata.normalize("NFKC", "สวัสดีครับ ทำไมน้ำไม่ไหล"), "ทำไมน้ำไม่ไหล"),
    ],
)
def test_tidies_for_the_models_and_keeps_what_was_typed(text, tidy):
    question = analyse(text)
    assert (question.text, question.tidy) == (text, tidy)


@pytest.mark.parametrize("language", PACKS)
def test_the_why_template_is_read_back(language):
    clause = {"vi": "Thẻ bị khóa", "en": "The card is blocked", "th": "บัตรถูกระงับ"}[language]
    question = analyse(PACKS[language].why_template.format(clause))
    assert (question.language, question.kind, question.statement) == (language, "why", clause)


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "is empty"), (" \n", "is empty"), ("?!… 🙂\u200b", "no letters"), ("a" * (MAX_QUESTION_CHARS + 1), "1,000")],
)
def test_refuses_what_cannot_be_a_question(text, message):
    with pytest.raises(BadQuestion, match=message):
        analyse(text)


def test_accents_follow_the_neighbouring_syllables():
    model = AccentModel.of(count_bigrams([("thẻ tín dụng. như thế nào.", 30)]))
    assert model.restore("The tin dung VISA nhu the nao?") == "Thẻ tín dụng VISA như thế nào?"


WORDS = words("why what for does is causes to not hi please sao tại gì ko vậy the ạ ทำไม ถึง ครับ ไหม ? , . İ ß Ð 5")
MESSAGES = st.lists(st.sampled_from(sorted(WORDS)) | st.text(max_size=3), max_size=12).map(" ".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(MESSAGES, st.sampled_from(list(PACKS)))
def test_any_message_gives_a_statement_or_a_clear_refusal(text, default):
    try:
        question = analyse(text, default)
    except BadQuestion:
        assume(False)
    assert question.statement.strip()
    assert question.tidy.strip()


@settings(derandomize=True, max_examples=100, deadline=None)
@given(MESSAGES)
def test_restoring_accents_changes_nothing_else(text):
    restored = PACKS["vi"].asking.restore_accents("", text)
    assert len(restored) == len(text)
    assert strip_accents(restored) == strip_accents(text)
