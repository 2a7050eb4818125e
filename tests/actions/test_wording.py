from dataclasses import asdict

import pytest

from actions.wording import Wording
from language.detect import detect_language
from language.packs import PACKS
from language.replies import REPLIES
from reasoning.advice import Advice, Article
from tests.actions.samples import answer, marked, reason

EN = REPLIES["en"]


def test_a_reply_quotes_stresses_and_names_its_source():
    (message,) = Wording().reply(answer(reason())).messages
    assert message.text.startswith(EN.one_reason)
    assert marked(message, "quote") == ["Refunds are late because the bank is closed."]
    assert marked(message, "reason") == ["the bank is closed"]
    assert marked(message, "source") == ["Source: Refunds › Timing (help/refunds.md)"]
    assert [button.kind for button in message.buttons] == ["why", "helpful", "unhelpful", "person"]


def test_causes_that_share_a_quote_or_a_source_show_it_once():
    quote = "It is late if it rains or it snows."
    causes = (
        reason("it rains", quote),
        reason("it snows", quote),
        reason("a strike"),
        reason("a storm", source="b.md"),
    )
    (message,) = Wording().reply(answer(*causes)).messages
    assert message.text.startswith(EN.several_causes)
    assert marked(message, "reason") == ["it rains", "it snows", "a strike", "a storm"]
    assert (len(marked(message, "quote")), len(marked(message, "source"))) == (3, 2)


@pytest.mark.parametrize("language", REPLIES)
@pytest.mark.parametrize(
    ("fields", "lead"),
    [
        ({"status": "contradicted"}, "contradicted"),
        ({"kind": "yes_no", "verdict": "yes"}, "yes"),
        ({"kind": "yes_no", "verdict": "no"}, "no"),
        ({"kind": "fact"}, "fact"),
    ],
)
def test_the_first_line_fits_the_answer_and_the_asker(language, fields, lead):
    (message,) = Wording().reply(answer(reason(), language=language, **fields)).messages
    assert message.text.splitlines()[0] == getattr(REPLIES[language], lead)


def test_no_answer_gives_the_contact_only_when_there_is_one():
    assert Wording("help@example.com {x}").reply(answer()).messages[0].text.endswith("help@example.com {x}")
    assert Wording().reply(answer()).messages[0].text == f"{EN.no_answer}\n\n{EN.no_contact}"


def test_a_demo_answer_says_so():
    assert EN.demo in Wording(demo=True).reply(answer(reason())).messages[0].text


@pytest.mark.parametrize("language", PACKS)
def test_every_language_has_replies_in_that_language(language):
    texts = asdict(REPLIES[language]).values()
    assert all(texts)
    assert detect_language(" ".join(texts)) == language


def test_a_source_with_an_address_is_a_link():
    cited = reason().model_copy(update={"url": "https://example.com/refunds#timing", "page": 3})
    (message,) = Wording().reply(answer(cited)).messages
    assert marked(message, "link") == ["Refunds › Timing, page 3"]
    assert message.with_addresses().endswith("Source: Refunds › Timing, page 3 (https://example.com/refunds#timing)")


def test_only_a_web_address_is_linked():
    (message,) = Wording().reply(answer(reason().model_copy(update={"url": "javascript:alert(1)"}))).messages
    assert "javascript" not in message.with_addresses()


def test_a_quote_in_another_language_is_labelled():
    message = Wording().message(Advice(answer(reason())), "th")
    assert marked(message, "source")[0].endswith(REPLIES["th"].quoted_in_en)


def test_the_next_step_is_a_quote_above_the_source():
    message = Wording().message(Advice(answer(reason()), next_step="Try **again** on Monday."), "en")
    assert marked(message, "quote")[-1] == "Try again on Monday."
    assert f"{EN.next_step}\nTry again on Monday.\n\n{EN.source}" in message.text


def test_no_answer_offers_the_nearest_articles_and_a_person():
    nearest = (
        Article("a.md", "Fees", "Cards", "https://example.com/a", None),
        Article("b.md", "Limits", None, None, None),
    )
    message = Wording().message(Advice(answer(), nearest=nearest), "en", staffed=True)
    assert message.text.split("\n\n") == [
        EN.no_answer,
        f"{EN.nearest_articles}\n• Fees › Cards\n• Limits (b.md)",
        EN.offer_person,
    ]
    assert (marked(message, "link"), [button.kind for button in message.buttons]) == (["Fees › Cards"], ["person"])


def test_a_choice_names_both_problems_in_full_and_cuts_no_letter_on_a_button():
    long_name = "ที่" * 60
    problems = ("At pumps", long_name)
    message = Wording().message(Advice(answer(reason()), problems=problems), "en")
    assert message.text.splitlines() == [EN.which_problem, "1. At pumps", f"2. {long_name}"]
    assert [(each.title, each.payload) for each in message.buttons] == [("1. At pumps", "1"), (f"2. {'ที่' * 33}…", "2")]


@pytest.mark.parametrize("language", PACKS)
def test_every_text_is_ready_to_send_and_can_name_every_language(language):
    texts = asdict(Wording("help@example.com", company="Acme").replies(language))
    assert not [text for text in texts.values() if "{" in text]
    assert "Acme" in texts["greeting"]
    assert {f"quoted_in_{code}" for code in PACKS} <= texts.keys()
