"""What every channel talks to."""

from __future__ import annotations

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Literal

from actions.answerer import Answerer
from actions.messages import Message
from actions.wording import Wording
from bot import metrics
from bot.staffing import Staffing
from desk.buttons import PAYLOAD
from desk.conversations import Line, Who, storable, topic_of
from desk.desk import Desk
from desk.handoffs import Status
from desk.leases import Locks
from desk.ledger import pause
from desk.turns import Context, Turn
from language.masking import mask
from language.question import MAX_QUESTION_CHARS, BadQuestion, Question
from language.urgency import is_urgent
from reasoning.answer import Answer
from retrieval.database import DatabaseError
from retrieval.store import NOTHING_INDEXED, Store

if TYPE_CHECKING:
    from bot.rasa_host.dialogue import Dialogue

# Questions are answered one at a time, so the last of these waits about half a minute on two cores.
MAX_WAITING = 64
# So that one conversation cannot take every place.
MAX_WAITING_IN_CONVERSATION = 8
# How soon a waiting page sees a line that another process stored.
WAIT_POLL_SECONDS = 3.0
FORGET = "/forget"


class Unavailable(Exception):  # noqa: N818
    """Nothing is wrong with the message, but it cannot be answered now."""


class Assistant:
    def __init__(
        self, store: Store, answerer: Answerer, desk: Desk, wording: Wording, staffing: Staffing, locks: Locks
    ) -> None:
        self._store = store
        self._answerer = answerer
        self._desk = desk
        self._wording = wording
        self._staffing = staffing
        self._locks = locks
        self._dialogue: Dialogue | None = None
        self._storage_failed = False
        self._waiting: Counter[Who | None] = Counter()

    def open(self, dialogue: Dialogue) -> None:
        """Begin answering: the models are loaded and Rasa is up."""
        self._dialogue = dialogue

    @property
    def waiting(self) -> int:
        return self._waiting.total()

    async def check_ready(self) -> None:
        if self._storage_failed:  # only then is a write worth its cost
            async with self._locks.hold("health"):
                await asyncio.to_thread(self._desk.check_writable)
            self._storage_failed = False
        if not (await self._opened()).ready:
            raise Unavailable("The dialogue server is restarting. Try again in a moment.")

    async def answer(self, question: Question) -> Answer:
        with self._place_in_line(None):
            await self._opened()
            return await self._answerer.answer(question)

    async def chat(self, who: Who, text: str, language: str, *, key: str | None = None) -> Line | None:
        """The reply, or None while staff have the chat. `language` decides only for a new conversation.

        A turn is stored whole or not at all, so after an exception the same call can be made again.
        """
        began = time.monotonic()
        text = storable(text)
        if not 0 < len(text) <= MAX_QUESTION_CHARS:
            raise BadQuestion(f"Send a text of 1 to {MAX_QUESTION_CHARS} characters.")
        with self._place_in_line(who):
            async with self._locks.hold(f"turn {who.channel} {who.conversation}"):
                context = await asyncio.to_thread(self._desk.turns.context, who, text, key)
                language = context.language or language
                if context.earlier:
                    return next((line for line in context.earlier if line.role == "bot"), None)
                if text.lower() == FORGET:
                    await asyncio.to_thread(self._desk.erase, who.channel, who.customer, key)
                    return self._unstored(self._wording.replies(language).forgotten, language)
                if PAYLOAD.fullmatch(text) and not context.press:
                    return self._unstored(self._wording.replies(language).button_expired, language)
                said = context.press.button.title if context.press else mask(text)
                turn = Turn(said, key, language, context.state, urgent=is_urgent(said))
                if not context.is_with_staff:
                    turn = await self._answered(who, context, turn, began)
                line = await asyncio.to_thread(self._desk.turns.record, who, context, turn)
        outcome = "with_staff" if line is None else line.answer.status if line.answer else "small_talk"
        metrics.TURNS.labels(who.channel, outcome).inc()
        metrics.REPLY_SECONDS.observe(time.monotonic() - began)
        return line

    async def history(self, who: Who, after: int = 0) -> list[Line]:
        return await asyncio.to_thread(self._desk.conversations.history, who, after)

    async def wait(self, who: Who, after: int, timeout: float) -> list[Line]:
        """The lines after line `after`, as soon as there are any; none if `timeout` seconds pass first."""
        deadline = time.monotonic() + timeout
        with self._desk.database.watching(topic_of(who)) as changed:
            while not (lines := await self.history(who, after)) and (left := deadline - time.monotonic()) > 0:
                await pause(changed, min(left, WAIT_POLL_SECONDS))
        return lines

    async def status(self, who: Who) -> Literal["bot", "waiting", "unattended", "staff"]:
        """Who has the chat. The bot also answers one that is "unattended": queued, with nobody promised."""
        handoff = (await asyncio.to_thread(self._desk.turns.context, who)).handoff
        return "staff" if handoff == "claimed" else handoff or "bot"

    async def forget(self, who: Who) -> None:
        await asyncio.to_thread(self._desk.erase, who.channel, who.customer)

    async def _answered(self, who: Who, context: Context, turn: Turn, began: float) -> Turn:
        dialogue = await self._opened()
        has_own_staff = who.channel == "chatwoot"  # they work in Chatwoot, which keeps the queue
        staffed = has_own_staff or self._staffing.at_work(self._desk.database.clock())
        reply, state = await dialogue.say(
            f"{who.channel}:{who.conversation}",
            turn.said,
            turn.language,
            (context.resumed and context.resumed.state) or context.state,
            press=context.press.button if context.press else None,
            staffed=staffed,
        )
        handoff: Status | None = None
        if reply.wants and self._staffing.is_on and not has_own_staff:
            handoff = "waiting" if staffed else "unattended"
            if not staffed:
                away = Message(text=f"{self._wording.replies(reply.language).outside_hours}\n{self._staffing.schedule}")
                reply = reply.model_copy(update={"messages": (*reply.messages, away)})
        reply_ms = round((time.monotonic() - began) * 1000)
        urgent = turn.urgent or reply.wants == "urgent"
        return Turn(turn.said, turn.key, reply.language, state, reply, reply_ms, urgent, handoff)

    def _unstored(self, text: str, language: str) -> Line:
        return Line(0, "bot", self._desk.database.clock(), (Message(text=text),), None, language)

    async def _opened(self) -> Dialogue:
        if self._dialogue is None:
            raise Unavailable("Visao is starting. Try again in a moment.")
        if not await asyncio.to_thread(self._store.passage_count):
            raise Unavailable(NOTHING_INDEXED)
        return self._dialogue

    @contextmanager
    def _place_in_line(self, who: Who | None) -> Iterator[None]:
        if self.waiting >= MAX_WAITING or (who and self._waiting[who] >= MAX_WAITING_IN_CONVERSATION):
            metrics.REFUSED.inc()
            raise Unavailable("Too many questions are already waiting. Try again in a moment.")
        self._waiting[who] += 1
        try:
            yield
        except DatabaseError:
            self._storage_failed = True
            raise
        finally:
            self._waiting -= Counter([who])
