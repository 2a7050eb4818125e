"""Every failure of the gateway as JSON."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Literal

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, Field

from bot.assistant import Unavailable
from language.question import BadQuestion
from models.errors import VisaoError

# Starting, indexing and a full queue all take some seconds to pass.
RETRY_AFTER_SECONDS = 5

Code = Literal[
    "bad_request",
    "bad_question",
    "unknown_conversation",
    "origin_not_allowed",
    "unknown_host",
    "not_found",
    "method_not_allowed",
    "incomplete",
    "passage_gone",
    "too_large",
    "rate_limited",
    "internal",
    "unavailable",
]
STATUSES: Mapping[Code, HTTPStatus] = {
    "bad_request": HTTPStatus.BAD_REQUEST,
    "bad_question": HTTPStatus.BAD_REQUEST,
    "unknown_conversation": HTTPStatus.FORBIDDEN,
    "origin_not_allowed": HTTPStatus.FORBIDDEN,
    "unknown_host": HTTPStatus.FORBIDDEN,
    "not_found": HTTPStatus.NOT_FOUND,
    "method_not_allowed": HTTPStatus.METHOD_NOT_ALLOWED,
    "incomplete": HTTPStatus.REQUEST_TIMEOUT,
    "passage_gone": HTTPStatus.GONE,
    "too_large": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "rate_limited": HTTPStatus.TOO_MANY_REQUESTS,
    "internal": HTTPStatus.INTERNAL_SERVER_ERROR,
    "unavailable": HTTPStatus.SERVICE_UNAVAILABLE,
}

logger = logging.getLogger(__name__)


class Problem(BaseModel):
    error: str = Field(description="What is wrong, and what to do")
    code: Code


class Refusal(Exception):  # noqa: N818
    def __init__(self, code: Code, message: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        problem = Problem(error=message, code=code)
        self.response = web.json_response(text=problem.model_dump_json(), status=STATUSES[code], headers=headers)


@web.middleware
async def json_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Exception as error:
        return _as_refusal(error, request).response


def _as_refusal(error: Exception, request: web.Request) -> Refusal:
    retry: dict[str, str] = {hdrs.RETRY_AFTER: str(RETRY_AFTER_SECONDS)}
    match error:
        case Refusal():
            return error
        case BadQuestion():
            return Refusal("bad_question", str(error))
        case Unavailable():
            return Refusal("unavailable", str(error), retry)
        case VisaoError():
            # It is written for the operator, and may name a file or a database.
            logger.error("%s", error)
            return Refusal("unavailable", "Visao cannot answer now. The server's log has the cause.", retry)
        case web.HTTPMethodNotAllowed():
            allowed = error.headers[hdrs.ALLOW]
            return Refusal("method_not_allowed", f"Use {allowed}.", {hdrs.ALLOW: allowed})
        case web.HTTPNotFound():
            return Refusal("not_found", "There is nothing at this address. /openapi.json describes the API.")
        case web.HTTPRequestEntityTooLarge():
            return Refusal("too_large", f"The body is over {request.client_max_size} bytes. Send a smaller one.")
        case web.HTTPException():
            raise error
    logger.error("A request failed.", exc_info=error)
    return Refusal("internal", "Something failed. The server's log has the cause.")
