import asyncio
import threading
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime

import pytest
import yaml
from rasa_sdk import Tracker
from rasa_sdk.executor import CollectingDispatcher

from actions.actions import (
    ACTIONS,
    AcceptOffer,
    AcknowledgeThanks,
    AnswerQuestion,
    Apologise,
    FetchPerson,
    FollowUp,
    TakeChoice,
)
from actions.state import Outcome, Situation, State, Subject
from actions.turn import MAX_TRAIL, SUBJECT_LIFETIME
from actions.wording import Wording
from bot.bundle import ROOT
from language.masking import mask
from language.question import BadQuestion, analyse
from tests.actions.samples import reason
from tests.actions.scripted import ScriptedEngine, answerer_of

WORDING = Wording("help@example.com")
EN = WORDING.replies("en")
OLD, NEW = reason("it is Sunday"), reason("banks rest")
AFTER_AN_ANSWER = State(language="en", trail=(OLD,))


async def run(action, engine, text="my card fails", content="much", state=AFTER_AN_ANSWER, staffed=False, sure=0.6):
    """`content` is None for a button."""
    situation = Situation(text=text, language=state.language or "en", state=state, staffed=staffed)
    message = {"intent": {"confidence": sure}, "metadata": {"situation": situation.model_dump_json()}}
    if content:
        message["content"] = content
        with suppress(BadQuestion):
            message["question"] = asdict(analyse(text, situation.language))
    dispatcher = CollectingDispatcher()
    tracker = Tracker.from_dict({"sender_id": "a", "latest_message": message})
    await action(await answerer_of(engine), WORDING).run(dispatcher, tracker, {})
    outcome = Outcome.model_validate_json(dispatcher.messages[0]["custom"]["outcome"])
    return outcome.reply, outcome.state


def texts(reply):
    return [message.text for message in reply.messages]


def test_the_domain_names_exactly_these_actions():
    domain = yaml.safe_load((ROOT / "domain.yml").read_bytes())
    assert sorted(domain["actions"]) == sorted(action.action_name for action in ACTIONS)


@pytest.mark.parametrize("action", [action for action in ACTIONS if action is not TakeChoice])
@pytest.mark.parametrize("content", ["little", "much"])
async def test_whatever_the_intent_content_gets_its_answer_and_starts_a_trail(action, content):
    reply, state = await run(action, ScriptedEngine(NEW), content=content)
    assert (reply.answer.reasons, state.trail, reply.wants) == ((NEW,), (NEW,), None)


async def test_an_unanswered_question_leaves_nothing_to_follow_up():
    _, state = await run(AnswerQuestion, ScriptedEngine())
    assert state.trail == ()


@pytest.mark.parametrize("content", ["none", None])
async def test_a_follow_up_extends_the_trail_up_to_its_limit(content):
    engine = ScriptedEngine(NEW)
    reply, state = await run(FollowUp, engine, "why", content, State(trail=(OLD,) * MAX_TRAIL))
    assert engine.trails == [(OLD,) * MAX_TRAIL]
    assert reply.follow_up and texts(reply)[0].startswith(EN.deeper_reason)
    assert (len(state.trail), state.trail[-1]) == (MAX_TRAIL, NEW)


@pytest.mark.parametrize("text", ["เพราะอะไรหรอคะ", "tại sao lại như vậy hả shop", "why on earth is that??"])
async def test_a_bare_why_is_a_follow_up_whatever_its_intent(text):
    assert (await run(AnswerQuestion, ScriptedEngine(NEW), text))[0].follow_up


async def test_a_message_without_words_is_asked_for_some_whatever_its_intent():
    reply, _ = await run(AcknowledgeThanks, ScriptedEngine(NEW), "?", "none")
    assert texts(reply) == [EN.no_words]


async def test_a_follow_up_ends_where_the_documents_do():
    reply, state = await run(FollowUp, ScriptedEngine(), "why", "none")
    assert texts(reply)[0].startswith(EN.no_deeper_reason)
    assert state.trail == (OLD,)


async def test_a_follow_up_to_nothing_asks_for_a_question():
    reply, _ = await run(FollowUp, ScriptedEngine(NEW), "why", "none", State())
    assert texts(reply) == [EN.nothing_to_explain]


@pytest.mark.parametrize("content", ["none", "little"])
async def test_small_talk_has_no_answer_and_keeps_the_trail(content):
    reply, state = await run(AcknowledgeThanks, ScriptedEngine(), "thanks", content)
    assert (texts(reply), reply.answer, state) == ([EN.thanks], None, AFTER_AN_ANSWER)


async def test_an_unanswered_complaint_is_not_taken_for_thanks():
    reply, _ = await run(AcknowledgeThanks, ScriptedEngine())
    assert reply.answer.status == "no_answer"


@pytest.mark.parametrize(("content", "sure"), [(None, 1), ("none", 0.6), ("much", 0.99)])
async def test_a_person_is_promised_only_when_there_is_one(content, sure):
    reply, _ = await run(FetchPerson, ScriptedEngine(NEW), "a human", content, sure=sure, staffed=True)
    assert (texts(reply), reply.wants) == ([EN.handoff_queued], "person")
    reply, _ = await run(FetchPerson, ScriptedEngine(NEW), "a human", content, sure=sure)
    assert (texts(reply), reply.wants) == ([f"{EN.cannot_transfer} {EN.contact}"], "person")


@pytest.mark.parametrize(("action", "content"), [(AnswerQuestion, "much"), (Apologise, None)])
async def test_a_yes_accepts_only_the_offer_just_made(action, content):
    _, offered = await run(action, ScriptedEngine(), content=content, staffed=True)
    assert (await run(AcceptOffer, ScriptedEngine(), "yes", "none", offered))[0].wants == "person"
    _, later = await run(AnswerQuestion, ScriptedEngine(NEW), state=offered)
    assert (await run(AcceptOffer, ScriptedEngine(), "yes", "none", later))[0].wants is None


@pytest.mark.parametrize(("reasons", "count"), [((), 1), ((NEW,), 2)])
async def test_a_report_of_fraud_is_offered_a_person_first_and_makes_the_request_urgent(reasons, count):
    reply, state = await run(AcknowledgeThanks, ScriptedEngine(*reasons), "thanks, but someone stole my card")
    assert (len(reply.messages), reply.wants) == (count, None)
    assert texts(reply)[0] == f"{EN.urgent}\n\n{EN.contact}"
    assert [button.kind for button in reply.messages[0].buttons] == ["person"]
    _, state = await run(AnswerQuestion, ScriptedEngine(NEW), state=state)
    reply, state = await run(FetchPerson, ScriptedEngine(), "person", None, state)
    assert (reply.wants, state.urgent) == ("urgent", False)


async def test_whoever_sent_a_secret_is_told_not_to():
    reply, _ = await run(AnswerQuestion, ScriptedEngine(NEW), mask("my PIN 4821 fails"))
    assert texts(reply)[0] == EN.secret_hidden and NEW.text in texts(reply)[1]


@pytest.mark.parametrize(("age", "borrows"), [(SUBJECT_LIFETIME / 2, True), (SUBJECT_LIFETIME, False)])
async def test_a_subject_is_borrowed_only_while_it_is_fresh(age, borrows):
    subject = Subject(question=analyse("Why is my account frozen?"), used_at=datetime.now(UTC) - age)
    engine = ScriptedEngine(NEW)
    await run(AnswerQuestion, engine, "how long does that take?", state=State(subject=subject))
    assert ("frozen" in engine.asked[0].tidy) == borrows


@pytest.mark.parametrize(("text", "content"), [("2", None), (" 2. ", "much"), ("๒", "much"), ("on planes", "much")])
async def test_a_choice_may_be_pressed_or_typed(text, content):
    subject = Subject(question=analyse("why was I declined"), used_at=datetime.now(UTC))
    engine, state = ScriptedEngine(NEW), State(subject=subject, problems=("At pumps", "On planes"))
    reply, state = await run(AnswerQuestion if content else TakeChoice, engine, text, content, state)
    assert [question.tidy for question in engine.asked] == ["On planes. why was I declined"]
    assert (reply.answer.reasons, state.problems) == ((NEW,), ())


async def test_a_choice_that_is_no_longer_offered_says_so():
    reply, _ = await run(TakeChoice, ScriptedEngine(NEW), "1", None)
    assert texts(reply) == [EN.button_expired]


async def test_a_short_question_in_another_language_is_read_in_it_and_answered_in_the_conversations():
    engine = ScriptedEngine(NEW)
    reply, state = await run(AnswerQuestion, engine, "why login failed", state=State(language="vi"))
    assert (engine.asked[0].language, reply.language, state.language) == ("en", "vi", "vi")


async def test_the_answerer_is_idle_only_when_nothing_waits():
    answerer, release = await answerer_of(ScriptedEngine()), threading.Event()
    work = asyncio.create_task(answerer.run(lambda engine: release.wait()))
    await asyncio.sleep(0)
    idle = asyncio.create_task(answerer.when_idle())
    await asyncio.sleep(0.02)
    was_idle = idle.done()
    release.set()
    await asyncio.gather(work, idle)
    assert not was_idle
