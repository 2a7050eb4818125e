"""Conversations through the gateway, real Rasa and real models."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from actions.wording import Wording
from bot.bundle import DEMO_DOCUMENTS
from language.masking import HIDDEN

WORDING = Wording("help@example.com")
EN, VI = WORDING.replies("en"), WORDING.replies("vi")
QUESTIONS = {
    "en": "Why can't I return frozen food?",
    "vi": "Vì sao tiền hoàn ít hơn giá trị đơn hàng?",
    "th": "ทำไมเน็ตช้าตอนเย็น",
}


class Customer:
    def __init__(self, server):
        self.url = server.url
        self.conversation = None

    def say(self, text):
        reply = self._post("chat", text=text, conversation=self.conversation)
        self.conversation = reply["conversation"]
        self.buttons = {each["title"]: each["payload"] for message in reply["messages"] for each in message["buttons"]}
        return "\n".join(message["text"] for message in reply["messages"]), reply["answer"]

    def press(self, title):
        return self.say(self.buttons[title])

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
    replies = WORDING.replies(language)
    assert customer.say(hello) == (replies.greeting, None)
    assert customer.say(replies.why_is_that) == (replies.nothing_to_explain, None)

    text, answer = customer.say(QUESTIONS[language])
    assert (answer["status"], answer["kind"], answer["language"]) == ("answered", "why", language)
    assert because in text
    for reason in answer["reasons"]:
        document = (DEMO_DOCUMENTS / reason["source"]).read_text(encoding="utf-8")
        assert document[reason["start"] : reason["end"]] == reason["text"]
        assert f"{replies.source}: {reason['title']}" in text

    assert customer.say(thanks) == (replies.thanks, None)
    text, deeper = customer.say(replies.why_is_that)
    assert text.startswith((replies.deeper_reason, replies.deeper_reasons, replies.no_deeper_reason))
    assert answer["reasons"][0] not in deeper["reasons"]

    assert customer.say("👍") == (replies.no_words, None)
    assert customer.say(person) == (f"{replies.cannot_transfer} {replies.contact}", None)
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
        "${HOME} {language} <b></b> why",
    ],
)
def test_chat_gives_the_same_answer_as_asking_directly(customer, text):
    answer = customer.say(text)[1]
    assert answer == customer.ask_directly(answer["question"])
    assert answer["question"].strip() == text.strip()


def test_a_typed_restart_does_not_restart(customer):
    customer.say("สวัสดีครับ")
    customer.say("/restart")
    assert customer.say("?") == (WORDING.replies("th").no_words, None)


def test_a_long_conversation_keeps_its_context(customer):
    customer.say(QUESTIONS["en"])
    assert {customer.say("thanks")[0] for _ in range(12)} == {EN.thanks}
    assert customer.say("but why?")[0].startswith((EN.deeper_reason, EN.deeper_reasons, EN.no_deeper_reason))


def test_customers_at_the_same_time_get_their_own_answers(demo):
    questions = [*QUESTIONS.values()] * 3
    with ThreadPoolExecutor(len(questions)) as pool:
        answers = pool.map(lambda question: Customer(demo).say(question)[1], questions)
    assert [answer["question"] for answer in answers] == questions


def test_the_buttons_of_an_answer_work(customer):
    customer.say(QUESTIONS["en"])
    why = customer.buttons[EN.why_is_that]
    assert customer.press(EN.unhelpful)[0].startswith(EN.feedback_sorry)
    assert customer.press(EN.talk_to_person)[0].endswith("help@example.com")
    customer.say("Why is the moon round?")
    assert customer.say(why)[1]["statement"] in customer.ask_directly(QUESTIONS["en"])["reasons"][0]["text"]


def test_a_short_follow_up_borrows_and_a_new_topic_does_not(customer):
    customer.say("Why is there a surcharge on furniture?")
    assert "£12" in customer.say("how much is it?")[0]
    assert customer.say(QUESTIONS["en"])[1] == customer.ask_directly(QUESTIONS["en"])


def test_a_short_message_keeps_the_language_and_a_foreign_quote_is_labelled(customer):
    customer.say(QUESTIONS["vi"])
    assert customer.say("ok thank you") == (VI.thanks, None)
    text, _ = customer.say("frozen food return refused")
    assert text.startswith(VI.one_reason) and VI.quoted_in_en in text


def test_a_report_of_fraud_is_offered_a_person_first_and_its_secrets_go_no_further(customer, demo):
    text, answer = customer.say("Someone stole my card 4111 1111 1111 1111, the PIN is 7391")
    assert text.startswith(EN.urgent) and EN.secret_hidden in text
    assert answer["question"] == f"Someone stole my card {HIDDEN}, the PIN is {HIDDEN}"
    files = [path for path in demo.folder.rglob("*") if path.is_file()]
    assert not [path for path in files if b"4111 1111" in path.read_bytes()]
    assert not [path for path in files if path.suffix == ".log" and b"stole my card" in path.read_bytes()]
