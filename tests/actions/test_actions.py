from dataclasses import asdict

import pytest
import yaml
from rasa_sdk import Tracker
from rasa_sdk.executor import CollectingDispatcher

from actions.actions import ACTIONS, MAX_TRAIL, AcknowledgeThanks, AnswerQuestion, FollowUp, OfferPerson
from actions.messages import Reply
from actions.wording import Wording
from bot.bundle import ROOT
from language.question import analyse
from language.replies import REPLIES
from tests.actions.samples import answer, reason

EN = REPLIES["en"]
OLD, NEW = reason("it is Sunday"), reason("banks rest")


class ScriptedAnswerer:
    def __init__(self, *reasons):
        self.reasons = reasons
        self.calls = []

    async def answer(self, question):
        self.calls.append("answer")
        return answer(*self.reasons)

    async def follow_up(self, question, trail):
        self.calls.append(("follow_up", trail[-1]))
        return answer(*self.reasons)


async def run(action, answerer, content, trail=(OLD,)):
    message = {"language": "en", "content": content, "question": asdict(analyse("some words"))}
    slots = {"trail": [step.model_dump(mode="json") for step in trail]}
    tracker = Tracker.from_dict({"sender_id": "a", "slots": slots, "latest_message": message})
    dispatcher = CollectingDispatcher()
    events = await action(answerer, Wording("help@example.com")).run(dispatcher, tracker, {})
    new_trail = next(event["value"] for event in events if event["name"] == "trail")
    return Reply.model_validate(dispatcher.messages[0]["custom"]), [step["text"] for step in new_trail]


def test_the_domain_names_exactly_these_actions():
    domain = yaml.safe_load((ROOT / "domain.yml").read_bytes())
    assert sorted(domain["actions"]) == sorted(action.action_name for action in ACTIONS)


@pytest.mark.parametrize("action", ACTIONS)
@pytest.mark.parametrize("content", ["little", "much"])
async def test_whatever_the_intent_content_gets_its_answer_and_starts_a_trail(action, content):
    answerer = ScriptedAnswerer(NEW)
    reply, trail = await run(action, answerer, content)
    assert (answerer.calls, reply.answer.reasons, trail) == (["answer"], (NEW,), [NEW.text])


async def test_an_unanswered_question_leaves_nothing_to_follow_up():
    _, trail = await run(AnswerQuestion, ScriptedAnswerer(), "much")
    assert trail == []


async def test_a_follow_up_extends_the_trail_up_to_its_limit():
    answerer = ScriptedAnswerer(NEW)
    reply, trail = await run(FollowUp, answerer, "none", trail=[OLD] * MAX_TRAIL)
    assert answerer.calls == [("follow_up", OLD)]
    assert reply.messages[0].text.startswith(EN.deeper_reason)
    assert (len(trail), trail[-1]) == (MAX_TRAIL, NEW.text)


async def test_a_follow_up_ends_where_the_documents_do():
    reply, trail = await run(FollowUp, ScriptedAnswerer(), "none")
    assert reply.messages[0].text.startswith(EN.no_deeper_reason)
    assert trail == [OLD.text]


async def test_a_follow_up_to_nothing_asks_for_a_question():
    reply, _ = await run(FollowUp, ScriptedAnswerer(NEW), "none", trail=())
    assert reply == Reply.saying(EN.nothing_to_explain)


@pytest.mark.parametrize("content", ["none", "little"])
async def test_small_talk_has_no_answer_and_keeps_the_trail(content):
    assert await run(AcknowledgeThanks, ScriptedAnswerer(), content) == (Reply.saying(EN.thanks), [OLD.text])


async def test_an_unanswered_complaint_is_not_taken_for_thanks():
    reply, _ = await run(AcknowledgeThanks, ScriptedAnswerer(), "much")
    assert reply.answer.status == "no_answer"


@pytest.mark.parametrize("reasons", [(), (NEW,)])
@pytest.mark.parametrize("content", ["none", "little", "much"])
async def test_whoever_asks_for_a_person_gets_the_contact_once(content, reasons):
    reply, _ = await run(OfferPerson, ScriptedAnswerer(*reasons), content)
    assert sum("help@example.com" in message.text for message in reply.messages) == 1
