from dataclasses import asdict

import pytest

from actions.wording import Wording
from language.detect import detect_language
from language.packs import PACKS
from language.replies import REPLIES
from tests.actions.samples import answer, marked, reason

EN = REPLIES["en"]


def test_a_reply_quotes_stresses_and_names_its_source():
    (message,) = Wording().reply(answer(reason())).messages
    assert message.text.startswith(EN.one_reason)
    assert marked(message, "quote") == ["Refunds are late because the bank is closed."]
    assert marked(message, "reason") == ["the bank is closed"]
    assert marked(message, "source") == ["Source: Refunds › Timing (help/refunds.md)"]
    assert [button.payload for button in message.buttons] == [EN.why_is_that]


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
    assert Wording().reply(answer()).messages[0].text == f"{EN.no_answer} {EN.no_contact}"


def test_a_demo_answer_says_so():
    assert EN.demo in Wording(demo=True).reply(answer(reason())).messages[0].text


@pytest.mark.parametrize("language", PACKS)
def test_every_language_has_replies_in_that_language(language):
    texts = asdict(REPLIES[language]).values()
    assert all(texts)
    assert detect_language(" ".join(texts)) == language
