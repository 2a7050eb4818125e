"""One message of a customer, and the ways to reply to it."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal

from actions.answerer import Answerer
from actions.messages import Message, Reply
from actions.state import Outcome, State, Subject
from actions.wording import Wording
from language.packs.reply_schema import Replies
from language.question import Question, analyse, says_only_why
from reasoning.advice import Advice
from reasoning.borrowing import Consultation, consult, consult_on

# The trail only has to keep a chain of "why?" from going in a circle, and no document's chain is this long.
MAX_TRAIL = 10
# After a longer pause, "how long does it take?" may be about anything.
SUBJECT_LIFETIME = timedelta(minutes=30)


@dataclass(frozen=True, slots=True)
class Turn:
    answerer: Answerer
    wording: Wording
    state: State
    staffed: bool
    text: str
    language: str  # of the reply
    question: Question | None  # none for a button, a command or a message without words
    content: Literal["none", "little", "much"]  # beyond the stock phrases of its intent
    confidence: float  # in its intent
    urgent: bool  # it reports fraud or danger

    @property
    def replies(self) -> Replies:
        return self.wording.replies(self.language)

    def say(self, line: str | Message) -> Outcome:
        return Outcome(reply=Reply.saying(line, self.language), state=self.state.but(person_offered=False))

    def offer_person(self, opening: str) -> Outcome:
        said = self.say(self.wording.offer_person(opening, self.language, staffed=self.staffed))
        return said.but(state=said.state.but(person_offered=True))

    def fetch_person(self) -> Outcome:
        replies = self.replies
        said = self.say(replies.handoff_queued if self.staffed else f"{replies.cannot_transfer} {replies.contact}")
        return Outcome(
            reply=said.reply.but(wants="urgent" if self.state.urgent or self.urgent else "person"),
            state=said.state.but(urgent=False),
        )

    async def answer(self, question: Question) -> Outcome:
        if says_only_why(question):  # in a form that Rasa's examples lack
            return await self.follow_up()
        subject = self.state.subject
        earlier = subject.question if subject and datetime.now(UTC) - subject.used_at < SUBJECT_LIFETIME else None
        return self._tell_anew(await self.answerer.run(lambda engine: consult(engine, question, earlier)))

    async def take_choice(self, question: Question, problem: str) -> Outcome:
        return self._tell_anew(await self.answerer.run(lambda engine: consult_on(engine, question, problem)))

    async def follow_up(self) -> Outcome:
        trail = self.state.trail
        if not trail:
            return self.say(self.replies.nothing_to_explain)
        question = self.question or analyse(self.replies.why_is_that, self.language)
        answer = await self.answerer.run(lambda engine: engine.follow_up(question, trail))
        return self._tell(Advice(answer), self.state, follow_up=True)

    def _tell_anew(self, found: Consultation) -> Outcome:
        subject = Subject(question=found.subject, used_at=datetime.now(UTC))
        return self._tell(found.advice, self.state.but(subject=subject, problems=found.advice.problems, trail=()))

    def _tell(self, advice: Advice, state: State, *, follow_up: bool = False) -> Outcome:
        message = self.wording.message(advice, self.language, staffed=self.staffed, follow_up=follow_up)
        nearest = advice.nearest[0].source if advice.nearest else None
        reply = Reply.saying(message, self.language, advice.answer).but(follow_up=follow_up, nearest=nearest)
        told = () if advice.problems else advice.answer.reasons[:1]
        trail = (*state.trail, *told)[-MAX_TRAIL:]
        return Outcome(reply=reply, state=state.but(trail=trail, person_offered=not (told or advice.problems)))
