"""The public HTTP server. The channels and the desk add their routes to it."""

from __future__ import annotations

import json

from aiohttp import hdrs, web

from bot.services import Services
from bot.web.api import Api
from bot.web.assets import Asset
from bot.web.connections import HANDLER_ARGS, body_deadline
from bot.web.errors import json_errors
from bot.web.openapi import describe
from bot.web.operations import operations
from bot.web.origins import add_cors_headers, allowed_origins_only, known_hosts_only
from bot.web.page import browser_routes
from bot.web.settings import WEB_SETTINGS, WebSettings

# For webhooks and the desk's forms; the API's own limit is lower.
MAX_BODY_BYTES = 1024 * 1024

_DEFAULT_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    hdrs.CACHE_CONTROL: "no-store",
}


def create_gateway(services: Services) -> web.Application:
    app = web.Application(
        middlewares=[json_errors, known_hosts_only, allowed_origins_only, body_deadline],
        client_max_size=MAX_BODY_BYTES,
        handler_args=HANDLER_ARGS,
    )
    settings = app[WEB_SETTINGS] = WebSettings.load()
    api = Api(services)
    public = operations(api, services.rate_limit)
    app.add_routes(web.route(operation.method, operation.path, operation.respond) for operation in public)
    app.router.add_get("/openapi.json", Asset(json.dumps(describe(public), indent=1), "application/json").respond)
    app.add_routes(browser_routes(services.wording, settings.color, demo=services.demo))
    app.on_response_prepare.extend([_add_default_headers, add_cors_headers])
    app.on_shutdown.append(api.end_waits)
    return app


async def _add_default_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers[hdrs.SERVER] = "Visao"
    for name, value in _DEFAULT_HEADERS.items():
        response.headers.setdefault(name, value)
