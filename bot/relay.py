"""A message's way through the stored queues, for channels whose customers are not waiting on a connection."""

from __future__ import annotations

import asyncio
import hmac
import logging
from collections.abc import AsyncIterator, Coroutine, Iterable
from contextlib import asynccontextmanager, suppress
from typing import Any, Literal

from cachetools import LRUCache

from actions.messages import Frozen, Message
from bot.assistant import Unavailable
from bot.services import Services
from desk.buttons import PAYLOAD
from desk.conversations import Channel, Line, Who, storable
from desk.leases import stop
from desk.queues import Item
from desk.worker import Handler, Retry, work
from language.detect import detect_language
from language.masking import mask
from language.question import MAX_QUESTION_CHARS
from retrieval.database import DatabaseError

# The models take one question at a time. This keeps them busy, and leaves most places in line to the web chat.
ANSWERING_LANES = 8
# The pause before a message is tried again grows by the first of these, up to the second.
RETRY_SECONDS = (1.0, 10.0)
# A restart is over sooner than this, so it goes unmentioned.
DELAY_NOTICE_SECONDS = 30.0
# A message that keeps failing while others are answered must not block its chat for ever.
GIVE_UP_SECONDS = 300.0
# How long a stop waits for the outbox to empty. What is left goes at the next start.
DRAIN_SECONDS = 3.0
# Far more than the messages that Telegram or Chatwoot offer again at one time.
_REMEMBERED_KEYS = 4096

Job = Coroutine[Any, Any, object]
logger = logging.getLogger(__name__)


class Incoming(Frozen):
    """All that the inbox keeps of a message."""

    text: str = ""  # masked
    refusal: Literal["text_only", "too_long", "too_fast"] | None = None  # the reply that it gets instead of a turn
    language: str
    route: dict[str, Any]  # the channel's own, handed on to the replies
    failing_since: float | None = None


class Relay:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._desk = services.desk
        self._allowed: LRUCache[str, bool] = LRUCache(_REMEMBERED_KEYS)

    @asynccontextmanager
    async def running(self, channel: Channel, answer: Handler, sending: Job) -> AsyncIterator[None]:
        """Sending stops last, so that the answers under way still reach their customers."""
        async with in_background(sending):
            async with in_background(work(self._desk.inbox, channel, answer, ANSWERING_LANES)):
                yield
            with suppress(TimeoutError, DatabaseError):
                async with asyncio.timeout(DRAIN_SECONDS):
                    while await asyncio.to_thread(self._desk.outbox.size):  # noqa: ASYNC110
                        await asyncio.sleep(DRAIN_SECONDS / 30)

    async def admit(self, who: Who, key: str, text: str, language: str, route: Frozen) -> Item:
        """The inbox item for a message, given the language of the sender's device."""
        text = storable(text)
        if len(text) <= MAX_QUESTION_CHARS and not PAYLOAD.fullmatch(text):
            text = mask(text)
        fields: dict[str, Any] = {"text": text}
        if not await self._is_allowed(who, key):
            # One key a minute, so that a flood of messages gets no flood of warnings.
            key, fields = f"too fast {who.conversation} {self._desk.database.clock() // 60}", {"refusal": "too_fast"}
        elif not 0 < len(text) <= MAX_QUESTION_CHARS:
            fields = {"refusal": "too_long" if text else "text_only"}
        if not text.startswith("/") and not PAYLOAD.fullmatch(text):
            language = detect_language(text, language)
        return Item(who, key, Incoming(language=language, route=route.model_dump(), **fields).model_dump())

    async def answer(self, item: Item) -> Line | None:
        """Put the reply to an inbox item in the outbox. Doing so again, after a crash, adds nothing."""
        incoming = Incoming.model_validate(item.payload)
        if incoming.refusal:
            await self._say(item, incoming.refusal)
            return None
        try:
            line = await self._services.assistant.chat(item.who, incoming.text, incoming.language, key=item.key)
        except Unavailable as error:
            await self._put_off(item, incoming, error)
        except DatabaseError:
            raise
        except Exception:  # whatever broke, the customer must not meet silence
            logger.exception("A message from %s got no answer.", item.who.channel)
        else:
            await self.post(item, "reply", line.messages if line else ())
            return line
        await self._say(item, "unavailable")
        return None

    async def post(self, asking: Item, name: str, messages: Iterable[Message]) -> None:
        route = asking.payload["route"]
        payloads = ({"message": message.model_dump(mode="json"), "route": route} for message in messages)
        await self.enqueue(asking, name, payloads)

    async def enqueue(self, asking: Item, name: str, payloads: Iterable[dict[str, Any]]) -> None:
        """Each `name` is stored once for an inbox item, however often it is given."""
        await self._desk.outbox.put(
            Item(asking.who, f"{asking.key}/{name}/{number}", payload) for number, payload in enumerate(payloads)
        )

    async def _is_allowed(self, who: Who, key: str) -> bool:
        """A message that is offered again, because it could not be stored, counts once."""
        if key not in self._allowed:
            self._allowed[key] = not await self._services.rate_limit.seconds_to_wait(f"{who.channel}:{who.customer}")
        return self._allowed[key]

    async def _put_off(self, item: Item, incoming: Incoming, error: Unavailable) -> None:
        """Raise Retry, unless it is time to give up."""
        now = self._desk.database.clock()
        since = (incoming.failing_since or now) if await self._is_ready() else None
        if since and now - since >= GIVE_UP_SECONDS:
            logger.warning("A message from %s got no answer. %s", item.who.channel, error)
            return
        if since != incoming.failing_since:
            await self._desk.inbox.save(item, {**item.payload, "failing_since": since})
        if now - item.at >= DELAY_NOTICE_SECONDS:
            await self._say(item, "delayed")
        step, longest = RETRY_SECONDS
        raise Retry(min(step * (item.attempts + 1), longest))

    async def _is_ready(self) -> bool:
        try:
            await self._services.assistant.check_ready()
        except Unavailable:
            return False
        return True

    async def _say(self, item: Item, name: str) -> None:
        context = await asyncio.to_thread(self._desk.turns.context, item.who)
        replies = self._services.wording.replies(context.language or item.payload["language"])
        await self.post(item, name, [Message(text=getattr(replies, name))])


def matches(given: str, secret: str) -> bool:
    """In constant time, whatever bytes a request holds."""
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


@asynccontextmanager
async def in_background(*jobs: Job) -> AsyncIterator[None]:
    async def reporting(job: Job) -> None:
        try:
            await job
        except Exception:
            logger.exception("A channel has stopped. Restart `visao serve`; its stored messages are kept.")

    tasks = [asyncio.create_task(reporting(job)) for job in jobs]
    try:
        await asyncio.sleep(0)  # a task that is cancelled before it starts would leave its job unclosed
        yield
    finally:
        await stop(*tasks)
