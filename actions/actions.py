"""The custom actions of domain.yml."""

from __future__ import annotations

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from rasa_sdk.executor import CollectingDispatcher
from rasa_sdk.interfaces import Action, Tracker

from actions.answerer import Answerer
from actions.messages import Message, Reply
from actions.state import Outcome, Situation
from actions.turn import Turn
from actions.wording import Wording
from language.detect import reply_language
from language.masking import HIDDEN
from language.question import Question, says_why
from language.urgency import is_urgent

# A request for a person that says more than that is taken as one only when the classifier is this sure.
SURE_OF_PERSON = 0.8


class TurnAction(Action, ABC):
    """Reads a turn from the tracker, and utters its outcome."""

    action_name: ClassVar[str]

    def __init__(self, answerer: Answerer, wording: Wording) -> None:
        self._answerer = answerer
        self._wording = wording

    def name(self) -> str:
        return self.action_name

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        turn = self._turn(tracker)
        # A choice may be typed as well as pressed, and Rasa cannot know what a typed "2" means.
        if turn.state.subject and (problem := _chosen(turn.state.problems, turn.text)):
            outcome = await turn.take_choice(turn.state.subject.question, problem)
        elif "content" in tracker.latest_message and not turn.question:  # typed, and without words to have an intent
            outcome = turn.say(turn.replies.no_words)
        else:
            outcome = await self.respond(turn)
        outcome = _with_warnings(turn, outcome)
        if turn.question:
            outcome = outcome.but(state=outcome.state.but(language=turn.language))
        # As JSON, because Rasa would split a text message at its blank lines.
        dispatcher.utter_message(json_message={"outcome": outcome.model_dump_json()})
        return []

    @abstractmethod
    async def respond(self, turn: Turn) -> Outcome: ...

    def _turn(self, tracker: Tracker) -> Turn:
        message = tracker.latest_message
        situation = Situation.model_validate_json(message["metadata"]["situation"])
        question = Question(**message["question"]) if "question" in message else None
        content, language = message.get("content", "none"), situation.language
        if question and situation.state.language:
            language = reply_language(situation.text, language, small_talk=content == "none")
        elif question:
            language = question.language
        return Turn(
            answerer=self._answerer,
            wording=self._wording,
            state=situation.state,
            staffed=situation.staffed,
            text=situation.text,
            language=language,
            question=question,
            content=content,
            confidence=message["intent"]["confidence"],
            urgent=is_urgent(situation.text),
        )


def _chosen(problems: Sequence[str], text: str) -> str | None:
    typed = text.strip(" .)\n").casefold()
    for number, problem in enumerate(problems, 1):
        if typed == problem.casefold() or (len(typed) == 1 and unicodedata.digit(typed, 0) == number):
            return problem
    return None


def _with_warnings(turn: Turn, outcome: Outcome) -> Outcome:
    """Whatever the intent: "thanks, but someone has stolen my card" is offered a person first."""
    reply, state = outcome.reply, outcome.state
    if HIDDEN in turn.text:
        reply = reply.but(messages=(Message(text=turn.replies.secret_hidden), *reply.messages))
    if reply.wants or not turn.urgent:
        return Outcome(reply=reply, state=state)
    offer = turn.offer_person(turn.replies.urgent).reply.messages
    # An apology for finding nothing would only bury the offer.
    kept = reply.messages if _quotes(reply) else reply.messages[:-1]
    return Outcome(reply=reply.but(messages=(*offer, *kept)), state=state.but(person_offered=True, urgent=True))


def _quotes(reply: Reply) -> bool:
    return bool(reply.answer and reply.answer.reasons)


class AnswerQuestion(TurnAction):
    action_name = "action_answer"

    async def respond(self, turn: Turn) -> Outcome:
        return await turn.answer(turn.question) if turn.question else turn.say(turn.replies.no_words)


class FollowUp(TurnAction):
    action_name = "action_follow_up"

    async def respond(self, turn: Turn) -> Outcome:
        if turn.question and turn.content != "none":  # "why is that fee so high?" is a new question
            return await turn.answer(turn.question)
        return await turn.follow_up()


class TakeChoice(TurnAction):
    """Reached only by a choice that is no longer on offer."""

    action_name = "action_take_choice"

    async def respond(self, turn: Turn) -> Outcome:
        return turn.say(turn.replies.button_expired)


class SmallTalk(TurnAction):
    """Says its line, unless the message turns out to be a question."""

    @abstractmethod
    def line(self, turn: Turn) -> Outcome: ...

    async def respond(self, turn: Turn) -> Outcome:
        if turn.question and turn.content != "none":
            outcome = await turn.answer(turn.question)
            if _quotes(outcome.reply) or turn.content == "much":
                return outcome
        return self.line(turn)


class Greet(SmallTalk):
    action_name = "action_greet"

    def line(self, turn: Turn) -> Outcome:
        return turn.say(turn.replies.greeting)


class ExplainUse(SmallTalk):
    action_name = "action_explain_use"

    def line(self, turn: Turn) -> Outcome:
        return turn.say(turn.replies.help)


class AcknowledgeThanks(SmallTalk):
    action_name = "action_acknowledge_thanks"

    def line(self, turn: Turn) -> Outcome:
        return turn.say(turn.replies.thanks)


class ThankForFeedback(SmallTalk):
    action_name = "action_thank_for_feedback"

    def line(self, turn: Turn) -> Outcome:
        return turn.say(turn.replies.feedback_thanks)


class Apologise(SmallTalk):
    action_name = "action_apologise"

    def line(self, turn: Turn) -> Outcome:
        return turn.offer_person(turn.replies.feedback_sorry)


class SayGoodbye(SmallTalk):
    action_name = "action_say_goodbye"

    def line(self, turn: Turn) -> Outcome:
        return turn.say(turn.replies.goodbye)


class AcceptOffer(SmallTalk):
    action_name = "action_accept_offer"

    def line(self, turn: Turn) -> Outcome:
        return turn.fetch_person() if turn.state.person_offered else turn.say(turn.replies.nothing_to_explain)


class FetchPerson(TurnAction):
    """A hand-off silences the bot, so "why did your agent say no?" must not start one."""

    action_name = "action_fetch_person"

    async def respond(self, turn: Turn) -> Outcome:
        doubtful = turn.content != "none" and turn.confidence < SURE_OF_PERSON
        if turn.question and (doubtful or says_why(turn.question)):
            return await turn.answer(turn.question)
        return turn.fetch_person()


ACTIONS = (
    *(AnswerQuestion, FollowUp, TakeChoice, FetchPerson, AcceptOffer),
    *(Greet, ExplainUse, AcknowledgeThanks, ThankForFeedback, Apologise, SayGoodbye),
)
