"""Advice and borrowing, with real models on a small help centre."""

import pytest

from language.question import MAX_QUESTION_CHARS, analyse
from reasoning.advice import next_step
from reasoning.borrowing import consult, consult_on
from reasoning.engine import Engine
from reasoning.indexing import put_written
from retrieval.passages import outline
from retrieval.store import Store

ARTICLES = {
    "cards.md": """# Cards

## Card payment declined

A card payment is declined because the card is frozen in the app. Unfreeze it, please.

## Error codes

Code C11 appears because the PIN was wrong three times. Code C22 appears because the card has expired.
""",
    "transfers.md": """# Transfers

## Bank transfer declined

A bank transfer is declined because the payee's account is closed. Ask the payee for new details.

## Late transfers

A transfer is late because banks settle only on working days. International transfers are late because they pass through
an intermediary bank.

## Frozen account

We freeze an account when a payment looks unusual. The review takes three working days.
""",
}


@pytest.fixture(scope="module")
def engine(models, tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("advice") / "index.sqlite3")
    for name, text in ARTICLES.items():
        put_written(name, text, store, models)
    return Engine(models, store)


def advice(engine, text, earlier=None):
    return consult(engine, analyse(text), earlier and analyse(earlier)).advice


def quoted(found):
    return " ".join(reason.quote for reason in found.answer.reasons)


def test_a_vague_question_gets_a_choice_and_each_choice_its_own_reason(engine):
    question = analyse("Why was it declined?")
    assert set(advice(engine, question.text).problems) == {"Card payment declined", "Bank transfer declined"}
    for problem, reason in (("Card payment declined", "frozen"), ("Bank transfer declined", "closed")):
        chosen = consult_on(engine, question, problem).advice
        assert reason in quoted(chosen) and not chosen.problems


def test_a_clear_question_gets_the_answer_of_visao_ask_and_the_next_step(engine):
    found = advice(engine, "Why was my bank transfer declined?", earlier="Why did I get code C11?")
    assert (found.answer, found.problems) == (engine.answer(analyse("Why was my bank transfer declined?")), ())
    assert "Ask the payee for new details." in (quoted(found) + (found.next_step or ""))


def test_with_no_answer_only_near_articles_are_offered(engine):
    assert advice(engine, "What is the fee for a bank transfer?").nearest[0].title == "Transfers"
    assert advice(engine, "Tell me a joke about sailing").nearest == ()


@pytest.mark.parametrize(
    ("earlier", "text", "expected"),
    [
        ("Why is my transfer late?", "and for international ones?", "intermediary"),
        ("Why did I get code C11?", "what about C22?", "expired"),
        ("Why is my account frozen?", "how long does that take?", "three working days"),
    ],
)
def test_a_short_follow_up_borrows_its_subject(engine, earlier, text, expected):
    found = advice(engine, text, earlier)
    assert expected in quoted(found) and found.answer.question == text


def test_the_last_answer_is_not_passed_off_as_one_about_something_else(engine):
    assert advice(engine, "and for students?", "Why is my transfer late?").answer.status == "no_answer"


def test_a_varied_question_gets_a_quote_and_no_verdict(engine):
    found = advice(engine, "what about C22?", "Does code C11 appear because the card has expired?")
    assert "C22" in quoted(found) and (found.answer.verdict, found.answer.status) == (None, "answered")


def test_the_longest_question_can_be_varied(engine):
    earlier = "Why is my transfer late and slow".ljust(MAX_QUESTION_CHARS, "x")
    assert advice(engine, "and for students?", earlier).answer.question == "and for students?"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It fails because of rain. Try again tomorrow.", "Try again tomorrow."),
        ("It fails because of rain. Order history is kept for a year.", None),
        ("It fails because of rain.\n\nContact us about anything else.", None),
        ("It fails because of rain. Try the following:\n\n- Wait", None),
        ("Lỗi là do mưa. Bạn nên thử lại vào ngày mai.", "Bạn nên thử lại vào ngày mai."),
        ("Lỗi là do mưa. Giá có thể tăng hay giảm.", None),
        (
            "ระบบอาจใช้งานไม่ได้ในบางช่วงของวันเพราะฝนที่ตกหนักทำให้สัญญาณจากเสาไปไม่ถึงบ้านของลูกค้าค่ะ กรุณาลองใหม่พรุ่งนี้ หากยังไม่ได้",
            "กรุณาลองใหม่พรุ่งนี้",
        ),
    ],
)
def test_the_next_step_is_an_instruction_right_after_the_quote(text, expected):
    text = f"# Help\n\n{text}"
    (passage,) = outline(text)[1]
    step = next_step(text, passage, [passage.sentences[0].span])
    assert (step and step.of(text)) == expected
