"""The public HTTP server."""

from __future__ import annotations

import asyncio
import codecs
import json
from functools import partial
from http import HTTPStatus
from typing import TypeVar

from aiohttp import hdrs, web
from pydantic import BaseModel, ValidationError

from bot.assistant import Assistant
from bot.rate_limit import RateLimit
from bot.validation import first_problem
from bot.web.conversations import ConversationIds
from bot.web.errors import Refusal, json_errors
from bot.web.page import STATIC, render_page
from bot.web.settings import WEB_SETTINGS, WebSettings
from language.question import MAX_QUESTION_CHARS, BadQuestion, analyse
from language.replies import REPLIES, known_language

# Holds the longest question even with every character escaped as a surrogate pair, which takes 12 bytes.
MAX_BODY_BYTES = 16 * 1024
BODY_TIMEOUT_SECONDS = 10

_SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
_json_response = partial(web.json_response, dumps=partial(json.dumps, ensure_ascii=False))

Body = TypeVar("Body", bound=BaseModel)


class AnswerRequest(BaseModel):
    question: str


class ChatRequest(BaseModel):
    text: str
    conversation: str | None = None


class Endpoints:
    def __init__(self, assistant: Assistant, rate_limit: RateLimit, *, demo: bool) -> None:
        self._assistant = assistant
        self._rate_limit = rate_limit
        self._demo = demo
        self._conversations = ConversationIds()
        self._pages = {language: render_page(language, demo=demo) for language in REPLIES}

    async def page(self, request: web.Request) -> web.Response:
        page = self._pages[_browser_language(request)]
        return web.Response(text=page, content_type="text/html", headers={hdrs.VARY: hdrs.ACCEPT_LANGUAGE})

    async def health(self, request: web.Request) -> web.Response:
        await self._assistant.check_ready()
        return _json_response({"status": "ok", "demo": self._demo})

    async def answer(self, request: web.Request) -> web.Response:
        body = await self._admit(request, AnswerRequest)
        answer = await self._assistant.answer(analyse(body.question))
        return _json_response(answer.model_dump(mode="json"))

    async def chat(self, request: web.Request) -> web.Response:
        body = await self._admit(request, ChatRequest)
        if not body.text.strip() or len(body.text) > MAX_QUESTION_CHARS:
            raise BadQuestion(f"Send a text of 1 to {MAX_QUESTION_CHARS} characters.")
        conversation = self._conversations.resume_or_start(body.conversation)
        reply = await self._assistant.chat(f"web:{conversation}", body.text, _browser_language(request))
        return _json_response({"conversation": conversation, **reply.model_dump(mode="json")})

    async def _admit(self, request: web.Request, shape: type[Body]) -> Body:
        if wait := self._rate_limit.seconds_to_wait(f"web:{request.remote}"):
            message = f"The limit is {self._rate_limit.rule}. Try again in {wait} s."
            raise Refusal(HTTPStatus.TOO_MANY_REQUESTS, "rate_limited", message, {hdrs.RETRY_AFTER: str(wait)})
        try:
            async with asyncio.timeout(BODY_TIMEOUT_SECONDS):
                return shape.model_validate_json((await request.read()).removeprefix(codecs.BOM_UTF8))
        except web.HTTPRequestEntityTooLarge:
            message = f"The body is over {MAX_BODY_BYTES} bytes. Ask in at most {MAX_QUESTION_CHARS} characters."
            raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", message) from None
        except (TimeoutError, ConnectionError, web.RequestPayloadError):
            message = f"The body did not arrive whole within {BODY_TIMEOUT_SECONDS} s. Send it again."
            raise Refusal(HTTPStatus.REQUEST_TIMEOUT, "incomplete", message) from None
        except ValidationError as error:
            message = f"Send a UTF-8 JSON object with {', '.join(shape.model_fields)} ({first_problem(error)})."
            raise Refusal(HTTPStatus.BAD_REQUEST, "bad_request", message) from None


def create_gateway(assistant: Assistant, rate_limit: RateLimit, *, demo: bool) -> web.Application:
    endpoints = Endpoints(assistant, rate_limit, demo=demo)
    app = web.Application(middlewares=[json_errors], client_max_size=MAX_BODY_BYTES)
    app[WEB_SETTINGS] = WebSettings.load()
    app.router.add_get("/", endpoints.page)
    app.router.add_static("/static", STATIC)
    app.router.add_get("/healthz", endpoints.health)
    app.router.add_post("/api/v1/answer", endpoints.answer)
    app.router.add_post("/api/v1/chat", endpoints.chat)
    app.on_response_prepare.append(_add_security_headers)
    return app


def _browser_language(request: web.Request) -> str:
    return known_language(request.headers.get(hdrs.ACCEPT_LANGUAGE, "").split(",")[0].partition(";")[0])


async def _add_security_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_SECURITY_HEADERS)
