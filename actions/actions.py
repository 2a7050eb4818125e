"""The custom actions of domain.yml."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher
from rasa_sdk.interfaces import Action, Tracker

from actions.answerer import Answerer
from actions.messages import Message, Reply
from actions.wording import Wording
from language.question import Question
from language.replies import REPLIES, Replies
from reasoning.answer import Reason

# The trail only has to keep a chain of "why?" from going in a circle, and no document's chain is this long.
MAX_TRAIL = 10

Trail = tuple[Reason, ...]


@dataclass(frozen=True, slots=True)
class Turn:
    """A message with words in it, as Rasa understood it."""

    question: Question
    content: Literal["none", "little", "much"]  # beyond the stock phrases of its intent
    trail: Trail

    @property
    def replies(self) -> Replies:
        return REPLIES[self.question.language]


class TurnAction(Action, ABC):
    """Reads a turn from the tracker; writes one reply and the new trail to it."""

    action_name: ClassVar[str]

    def __init__(self, answerer: Answerer, wording: Wording) -> None:
        self._answerer = answerer
        self._wording = wording

    def name(self) -> str:
        return self.action_name

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        message = tracker.latest_message
        trail = tuple(Reason.model_validate(reason) for reason in tracker.get_slot("trail") or ())
        if "question" not in message:
            reply = Reply.saying(REPLIES[message["language"]].no_words)
        else:
            reply, trail = await self.respond(Turn(Question(**message["question"]), message["content"], trail))
        # As JSON, because Rasa would split a text message at its blank lines.
        dispatcher.utter_message(json_message=reply.model_dump(mode="json"))
        kept = [reason.model_dump(mode="json") for reason in trail[-MAX_TRAIL:]]
        return [SlotSet("language", message["language"]), SlotSet("trail", kept)]

    @abstractmethod
    async def respond(self, turn: Turn) -> tuple[Reply, Trail]: ...

    async def _try_documents(self, turn: Turn) -> tuple[Reply, Trail]:
        answer = await self._answerer.answer(turn.question)
        return self._wording.reply(answer), answer.reasons[:1]


class AnswerQuestion(TurnAction):
    action_name = "action_answer"

    async def respond(self, turn: Turn) -> tuple[Reply, Trail]:
        return await self._try_documents(turn)


class FollowUp(TurnAction):
    action_name = "action_follow_up"

    async def respond(self, turn: Turn) -> tuple[Reply, Trail]:
        if turn.content != "none":  # "why is that fee so high?" is a new question
            return await self._try_documents(turn)
        if not turn.trail:
            return Reply.saying(turn.replies.nothing_to_explain), ()
        answer = await self._answerer.follow_up(turn.question, turn.trail)
        return self._wording.reply(answer, follow_up=True), turn.trail + answer.reasons[:1]


class SmallTalk(TurnAction):
    """Says its line, unless the message turns out to be a question."""

    @abstractmethod
    def line(self, replies: Replies) -> str: ...

    async def respond(self, turn: Turn) -> tuple[Reply, Trail]:
        if turn.content != "none":
            reply, trail = await self._try_documents(turn)
            if trail or turn.content == "much":
                return reply, trail
        return Reply.saying(self.line(turn.replies)), turn.trail


class Greet(SmallTalk):
    action_name = "action_greet"

    def line(self, replies: Replies) -> str:
        return replies.greeting


class AcknowledgeThanks(SmallTalk):
    action_name = "action_acknowledge_thanks"

    def line(self, replies: Replies) -> str:
        return replies.thanks


class SayGoodbye(SmallTalk):
    action_name = "action_say_goodbye"

    def line(self, replies: Replies) -> str:
        return replies.goodbye


class OfferPerson(SmallTalk):
    action_name = "action_offer_person"

    def line(self, replies: Replies) -> str:
        return f"{replies.cannot_transfer} {self._wording.how_to_reach_staff(replies)}"

    async def respond(self, turn: Turn) -> tuple[Reply, Trail]:
        reply, trail = await super().respond(turn)
        if reply.answer and reply.answer.reasons:  # whoever asked for a person still learns how to reach one
            reply = Reply(messages=(Message(text=self.line(turn.replies)), *reply.messages), answer=reply.answer)
        return reply, trail


ACTIONS = (AnswerQuestion, FollowUp, Greet, AcknowledgeThanks, SayGoodbye, OfferPerson)
