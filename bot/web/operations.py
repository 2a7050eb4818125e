"""The table of the public API. Both the routes and the OpenAPI description are made from it."""

from __future__ import annotations

import codecs
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, get_type_hints

from aiohttp import hdrs, web
from pydantic import BaseModel, ValidationError

from bot.rate_limit import OFF, RateLimit
from bot.validation import first_problem
from bot.web.api import Api
from bot.web.clients import client_address
from bot.web.errors import Code, Refusal
from language.question import MAX_QUESTION_CHARS

# Holds the longest question even with every character escaped as a surrogate pair, which takes 12 bytes.
MAX_BODY_BYTES = 16 * 1024
# For requests that run no model. An open chat makes three a minute, and two more with each message.
READ_LIMIT = "1200/minute"


@dataclass(frozen=True, slots=True)
class Operation:
    method: str
    path: str
    run: Callable[[web.Request, Any], Awaitable[BaseModel]]
    limit: RateLimit | None
    refusals: tuple[Code, ...] = ()  # beyond those that any request may get

    @property
    def request_shape(self) -> type[BaseModel]:
        shape: type[BaseModel] = get_type_hints(self.run)["body"]
        return shape

    @property
    def reply_shape(self) -> type[BaseModel]:
        shape: type[BaseModel] = get_type_hints(self.run)["return"]
        return shape

    async def respond(self, request: web.Request) -> web.Response:
        if self.limit and (wait := await self.limit.seconds_to_wait(f"web:{client_address(request)}")):
            message = f"The limit is {self.limit.rule}. Try again in {wait} s."
            raise Refusal("rate_limited", message, {hdrs.RETRY_AFTER: str(wait)})
        reply = await self.run(request, await self._body(request))
        return web.json_response(text=reply.model_dump_json())

    async def _body(self, request: web.Request) -> BaseModel:
        shape = self.request_shape
        try:
            body = await request.clone(client_max_size=MAX_BODY_BYTES).read()
            return shape.model_validate_json(body.removeprefix(codecs.BOM_UTF8) or "{}")
        except web.HTTPRequestEntityTooLarge:
            message = f"The body is over {MAX_BODY_BYTES} bytes. Ask in at most {MAX_QUESTION_CHARS} characters."
            raise Refusal("too_large", message) from None
        except ValidationError as error:
            fields = ", ".join(shape.model_fields) or "no fields"
            raise Refusal("bad_request", f"Send a UTF-8 JSON object with {fields} ({first_problem(error)}).") from None


def operations(api: Api, messages: RateLimit) -> list[Operation]:
    reads = RateLimit(READ_LIMIT) if messages.rule.lower() != OFF else None
    held: tuple[Code, ...] = ("unknown_conversation",)
    return [
        Operation("GET", "/healthz", api.health, None),
        Operation("POST", "/api/v1/answer", api.answer, messages, ("bad_question",)),
        Operation("POST", "/api/v1/chat", api.chat, messages, (*held, "bad_question")),
        Operation("POST", "/api/v1/conversations", api.conversations, reads),
        Operation("POST", "/api/v1/history", api.history, reads, held),
        Operation("POST", "/api/v1/passage", api.passage, messages, (*held, "not_found", "passage_gone")),
        Operation("POST", "/api/v1/forget", api.forget, messages, held),
    ]
