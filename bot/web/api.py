"""What each request of the public API does."""

from __future__ import annotations

import asyncio
from operator import countOf

from aiohttp import hdrs, web

from bot.services import Services
from bot.web.clients import client_address
from bot.web.conversations import ConversationIds
from bot.web.errors import Refusal
from bot.web.lines import public_line, quoted_reasons
from bot.web.passage import passage_around
from bot.web.shapes import (
    AnswerRequest,
    ChatReply,
    ChatRequest,
    Conversation,
    Health,
    History,
    HistoryRequest,
    Nothing,
    Passage,
    PassageRequest,
)
from desk.conversations import Line, Who
from language.question import analyse
from language.replies import known_language
from reasoning.answer import Answer

# Under the 30 s after which the strictest proxies give up on a reply.
WAIT_SECONDS = 25
# Each open chat waits in one request, and an office shares one address.
MAX_WAITS_PER_CLIENT = 200


class Api:
    def __init__(self, services: Services) -> None:
        self._assistant = services.assistant
        self._store = services.store
        self._demo = services.demo
        self._ids = ConversationIds(services.desk.secret("web conversations"))
        self._waits: dict[asyncio.Task[list[Line]], str] = {}

    async def health(self, request: web.Request, body: Nothing) -> Health:
        """Say whether a chat message would be answered."""
        await self._assistant.check_ready()
        return Health(status="ok", demo=self._demo)

    async def answer(self, request: web.Request, body: AnswerRequest) -> Answer:
        """Answer one question, outside any conversation."""
        return await self._assistant.answer(await asyncio.to_thread(analyse, body.question))

    async def conversations(self, request: web.Request, body: Nothing) -> Conversation:
        """Issue a conversation's id. Nothing is stored until its first message."""
        return Conversation(conversation=self._ids.issue())

    async def chat(self, request: web.Request, body: ChatRequest) -> ChatReply:
        """Take one turn of a conversation, or start one."""
        conversation = body.conversation or ""
        # A key is honoured only within a conversation: starting afresh at each try would ask each time.
        if not body.key and not self._ids.is_issued(conversation):
            conversation = self._ids.issue()
        language = known_language(body.language) if body.language else browser_language(request)
        line = await self._assistant.chat(self._ids.holder(conversation), body.text, language, key=body.key)
        messages, answer = (line.messages, line.answer) if line else ((), None)
        return ChatReply(conversation=conversation, messages=messages, answer=answer)

    async def history(self, request: web.Request, body: HistoryRequest) -> History:
        """Read a conversation, or wait for its next lines."""
        who = self._ids.holder(body.conversation)
        if body.wait:
            lines = await self._wait(who, body.after, client_address(request))
        else:
            lines = await self._assistant.history(who, body.after)
        public = await asyncio.to_thread(lambda: tuple(map(public_line, lines)))
        return History(lines=public, status=await self._assistant.status(who))

    async def passage(self, request: web.Request, body: PassageRequest) -> Passage:
        """Read the passage around a quote that this conversation was given."""
        lines = await self._assistant.history(self._ids.holder(body.conversation), body.line - 1)
        reasons = next((quoted_reasons(line) for line in lines if line.id == body.line), ())
        if body.reason >= len(reasons):
            raise Refusal("not_found", "This conversation was given no such quote. Take both numbers from its history.")
        reason = reasons[body.reason]
        document = await asyncio.to_thread(self._store.public_document, reason.source, reason.quote)
        passage = await asyncio.to_thread(passage_around, document.text, reason, reasons) if document else None
        if not passage:
            raise Refusal("passage_gone", "The document has changed since it was quoted. Ask the question again.")
        return passage

    async def forget(self, request: web.Request, body: Conversation) -> Nothing:
        """Erase a conversation, and all that was stored of it."""
        await self._assistant.forget(self._ids.holder(body.conversation))
        return Nothing()

    async def end_waits(self, app: web.Application) -> None:
        """So that a stop need not wait for them."""
        for waiting in self._waits:
            waiting.cancel()

    async def _wait(self, who: Who, after: int, client: str) -> list[Line]:
        if countOf(self._waits.values(), client) >= MAX_WAITS_PER_CLIENT:
            message = f"{MAX_WAITS_PER_CLIENT} requests from this address are already waiting. Close some."
            raise Refusal("rate_limited", message, {hdrs.RETRY_AFTER: str(WAIT_SECONDS)})
        waiting = asyncio.create_task(self._assistant.wait(who, after, WAIT_SECONDS))
        self._waits[waiting] = client
        try:
            await asyncio.wait([waiting])
            return [] if waiting.cancelled() else waiting.result()
        finally:
            waiting.cancel()
            del self._waits[waiting]


def browser_language(request: web.Request) -> str:
    return known_language(request.headers.get(hdrs.ACCEPT_LANGUAGE, "").split(",")[0].partition(";")[0])
