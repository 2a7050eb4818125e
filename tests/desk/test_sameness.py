import pytest
from hypothesis import given
from hypothesis import strategies as st

from language.question import analyse
from language.terms import terms_of
from reasoning.sameness import Asked, alike, same_problem


@pytest.fixture
def asked(models):
    def pair(*texts):
        questions = [analyse(text) for text in texts]
        return (*map(Asked, questions, models.embedder.embed([each.tidy for each in questions])), models)

    return pair


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Why was my card declined?", "sao the cua toi bi tu choi"),
        ("Why was my card declined?", "ทำไมบัตรของฉันถูกปฏิเสธ"),
        ("Why was my order cancelled?", "Vì sao đơn hàng của tôi bị huỷ?"),
        ("Why is my luggage damaged?", "why did my suitcase get damaged"),
        ("Can I cancel my order?", "Tôi có thể hủy đơn hàng không?"),
    ],
)
def test_paraphrases_are_the_same_problem(asked, first, second):
    assert same_problem(*asked(first, second)) and alike(*asked(first, second))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Why was my card declined?", "Why was my transfer declined?"),
        ("Why can't I see my card?", "Why can't I get a card?"),
        ("Why was I charged a fee?", "Why wasn't I charged a fee?"),
        ("Why was I charged a $5 fee?", "Vì sao tôi bị thu phí 50 đô?"),
        ("Vì sao tôi không đăng nhập được?", "Vì sao tôi không đăng xuất được?"),
        ("Why does the app crash on Android?", "Why does the app crash on iPhone?"),
        (
            "Why can't I move money from savings to my wallet?",
            "Vì sao tôi không chuyển được tiền từ ví sang tiết kiệm?",
        ),
    ],
)
def test_near_problems_stay_apart(asked, first, second):
    assert not same_problem(*asked(first, second)) and not alike(*asked(first, second))


@pytest.mark.parametrize("narrower", ["Why was my Visa card declined?", "Why was my card declined? I am abroad"])
def test_a_question_that_says_more_does_not_get_the_answer(asked, narrower):
    assert not same_problem(*asked("Why was my card declined?", narrower))


def test_the_passive_voice_does_not_swap_who_did_it(asked):
    assert not same_problem(*asked("Why did the buyer block the seller?", "Why was the buyer blocked by the seller?"))


@given(st.text("ab 5$.?'ไม่เปิดบัตรđơnhủy", max_size=60))
def test_terms_are_words_of_the_question(text):
    question = analyse(f"why {text}")
    assert all(term.key and term.word.strip() for term in terms_of(question))
