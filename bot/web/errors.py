"""Every failure of the gateway as JSON: {"error": what went wrong and what to do, "code": a name for programs}."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from http import HTTPStatus

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.assistant import Unavailable
from language.question import BadQuestion
from models.errors import VisaoError

# Starting, indexing and a full queue all take some seconds to pass.
RETRY_AFTER_SECONDS = 5

logger = logging.getLogger(__name__)


class Refusal(Exception):  # noqa: N818
    def __init__(self, status: HTTPStatus, code: str, message: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.response = web.json_response({"error": message, "code": code}, status=status, headers=headers)


@web.middleware
async def json_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Exception as error:
        return _as_refusal(error).response


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case BadQuestion():
            return Refusal(HTTPStatus.BAD_REQUEST, "bad_question", str(error))
        case Unavailable() | VisaoError():
            retry = {"Retry-After": str(RETRY_AFTER_SECONDS)}
            return Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "unavailable", str(error), retry)
        case web.HTTPMethodNotAllowed():
            allowed = error.headers["Allow"]
            return Refusal(HTTPStatus.METHOD_NOT_ALLOWED, "method_not_allowed", f"Use {allowed}.", {"Allow": allowed})
        case web.HTTPClientError():
            message = "There is nothing at this address. The API is POST /api/v1/answer and POST /api/v1/chat."
            return Refusal(HTTPStatus.NOT_FOUND, "not_found", message)
    logger.error("A request failed.", exc_info=error)
    return Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, "internal", "Something failed. The server's log has the cause.")
