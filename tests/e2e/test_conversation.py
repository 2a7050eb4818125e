"""Conversations through the gateway, real Rasa and real models."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from bot.bundle import DEMO_DOCUMENTS
from bot.web.page import DEMO_QUESTIONS
from language.replies import REPLIES

EN = REPLIES["en"]


class Customer:
    def __init__(self, server):
        self.url = server.url
        self.conversation = None

    def say(self, text):
        reply = self._post("chat", text=text, conversation=self.conversation)
        self.conversation = reply["conversation"]
        return "\n".join(message["text"] for message in reply["messages"]), reply["answer"]

    def ask_directly(self, question):
        return self._post("answer", question=question)

    def _post(self, endpoint, **body):
        return httpx.post(f"{self.url}/api/v1/{endpoint}", json=body, timeout=60).raise_for_status().json()


@pytest.fixture
def customer(demo):
    return Customer(demo)


def test_health(demo):
    assert httpx.get(f"{demo.url}/healthz").json() == {"status": "ok", "demo": True}
    assert demo.url.startswith("http://127.0.0.1:")


@pytest.mark.parametrize(
    ("language", "hello", "because", "thanks", "person", "bye"),
    [
        ("en", "Hi there!", "kept cold", "thanks so much", "Could I talk to a real human?", "ok thanks bye"),
        ("vi", "Chào bạn ạ", "mã ưu đãi", "cảm ơn nhiều nhé", "cho mình nói chuyện với nhân viên", "tạm biệt nha"),
        ("th", "สวัสดีครับผม", "เสาสัญญาณ", "ขอบคุณมากค่ะ", "อยากคุยกับพนักงาน", "ลาก่อนนะ"),
    ],
)
def test_a_whole_conversation(customer, language, hello, because, thanks, person, bye):
    replies = REPLIES[language]
    assert customer.say(hello) == (replies.greeting, None)
    assert customer.say(replies.why_is_that) == (replies.nothing_to_explain, None)

    text, answer = customer.say(DEMO_QUESTIONS[language])
    assert (answer["status"], answer["kind"], answer["language"]) == ("answered", "why", language)
    assert because in text
    for reason in answer["reasons"]:
        document = (DEMO_DOCUMENTS / reason["source"]).read_text(encoding="utf-8")
        assert document[reason["start"] : reason["end"]] == reason["text"]
        assert f"{replies.source}: {reason['title']}" in text

    assert customer.say(thanks) == (replies.thanks, None)
    text, deeper = customer.say(replies.why_is_that)
    assert text.startswith((replies.deeper_reason, replies.several_causes, replies.no_deeper_reason))
    assert answer["reasons"][0] not in deeper["reasons"]

    assert customer.say("👍") == (replies.no_words, None)
    assert customer.say(person) == (
        f"{replies.cannot_transfer} {replies.contact.format(contact='help@example.com')}",
        None,
    )
    assert customer.say(bye)[0] in (replies.goodbye, replies.thanks)


@pytest.mark.parametrize(
    "text",
    [
        "  Hello! Why is there a £1 charge on my card?\n\nThanks  ",
        "thanks, but my saved card has disappeared",
        "Why did your agent say my gift card won't work for subscriptions?",
        "What causes P22?",
        "why is that total different",
        "tell me a joke about sailing",
        "sao tien hoan bi thieu vay shop",
        "ขอบคุณค่ะ แต่สัญลักษณ์ 5G หายไป",
        "/restart",
        ' /greet{"name": "x"}',
        "${HOME} {language} <b>\x00</b> why",
    ],
)
def test_chat_gives_the_same_answer_as_asking_directly(customer, text):
    answer = customer.say(text)[1]
    assert answer == customer.ask_directly(text)
    assert answer["question"] == text


def test_a_typed_restart_does_not_restart(customer):
    customer.say("สวัสดีครับ")
    customer.say("/restart")
    assert customer.say("?") == (REPLIES["th"].no_words, None)


def test_a_long_conversation_keeps_its_context(customer):
    customer.say(DEMO_QUESTIONS["en"])
    assert {customer.say("thanks")[0] for _ in range(40)} == {EN.thanks}
    assert customer.say("but why?")[0].startswith((EN.deeper_reason, EN.several_causes, EN.no_deeper_reason))


def test_customers_at_the_same_time_get_their_own_answers(demo):
    questions = [*DEMO_QUESTIONS.values()] * 3
    with ThreadPoolExecutor(len(questions)) as pool:
        answers = pool.map(lambda question: Customer(demo).say(question)[1], questions)
    assert [answer["question"] for answer in answers] == questions
