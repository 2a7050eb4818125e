"""The OpenAPI description of the public API."""

from __future__ import annotations

from collections.abc import Sequence
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from aiohttp import hdrs
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from bot.web.errors import STATUSES, Code, Problem
from bot.web.operations import Operation

_OF_ANY_REQUEST: tuple[Code, ...] = ("unknown_host", "internal", "unavailable")
_OF_ANY_POST: tuple[Code, ...] = ("bad_request", "origin_not_allowed", "incomplete", "too_large", "rate_limited")
_SCHEMAS = "#/components/schemas/{model}"
_RETRY_AFTER = {hdrs.RETRY_AFTER: {"description": "Seconds to wait", "required": True, "schema": {"type": "integer"}}}

Json = dict[str, Any]


def describe(operations: Sequence[Operation]) -> Json:
    _, schemas = models_json_schema(
        [
            *((operation.request_shape, "validation") for operation in operations),
            *((operation.reply_shape, "serialization") for operation in operations),
            (Problem, "serialization"),
        ],
        ref_template=_SCHEMAS,
    )
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Visao",
            "summary": "Answers why-questions with reasons quoted from an organisation's own documents",
            "version": version("visao"),
        },
        "paths": {operation.path: {operation.method.lower(): _operation(operation)} for operation in operations},
        "components": {"schemas": schemas["$defs"]},
    }


def _operation(operation: Operation) -> Json:
    described: Json = {
        "operationId": operation.run.__name__,
        "summary": operation.run.__doc__,
        "responses": {"200": {"description": "Done", "content": _content(operation.reply_shape)}},
    }
    codes = [*operation.refusals, *_OF_ANY_REQUEST]
    if operation.method == hdrs.METH_POST:
        shape = operation.request_shape
        described["requestBody"] = {"required": bool(shape.model_fields), "content": _content(shape)}
        codes += _OF_ANY_POST
    for status in sorted({STATUSES[code] for code in codes}):
        described["responses"][str(status.value)] = {
            "description": ", ".join(code for code in codes if STATUSES[code] == status),
            "headers": _RETRY_AFTER if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE) else {},
            "content": _content(Problem),
        }
    return described


def _content(shape: type[BaseModel]) -> Json:
    return {"application/json": {"schema": {"$ref": _SCHEMAS.format(model=shape.__name__)}}}
