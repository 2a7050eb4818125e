"""Which web pages may use the gateway from a visitor's browser."""

from __future__ import annotations

from fnmatch import fnmatchcase
from glob import escape
from http import HTTPStatus

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler
from yarl import URL

from bot.web.clients import parse_address
from bot.web.errors import Refusal
from bot.web.settings import ANY, WEB_SETTINGS

_API_PREFIX = "/api/"
# Each proves itself with a secret, and its sender would not show anyone why it was refused.
_WEBHOOK_PREFIX = "/webhooks/"
_PREFLIGHT = {
    hdrs.ACCESS_CONTROL_ALLOW_METHODS: hdrs.METH_POST,
    hdrs.ACCESS_CONTROL_ALLOW_HEADERS: hdrs.CONTENT_TYPE,
    hdrs.ACCESS_CONTROL_MAX_AGE: "7200",  # the most that Chromium accepts
}


@web.middleware
async def known_hosts_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A hostile site can point its own name at 127.0.0.1, and the browser then takes this server for that site."""
    hosts = request.app[WEB_SETTINGS].hosts
    local = parse_address(request.get_extra_info("sockname", ("",))[0])
    name = _host_name(request.host)
    unforgeable = parse_address(name) or name.rpartition(".")[2] == "localhost"
    checked = (hosts or (local and local.is_loopback)) and not request.path.startswith(_WEBHOOK_PREFIX)
    if checked and not unforgeable and not _listed(name, hosts):
        message = f"This server does not know itself as {name}. If that is its name, add it to VISAO_HOSTS."
        raise Refusal("unknown_host", message)
    return await handler(request)


@web.middleware
async def allowed_origins_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """CORS alone would hide the reply, yet let any page send questions. So the request itself is refused."""
    if not request.path.startswith(_API_PREFIX):
        return await handler(request)
    if not origin_allowed(request):
        message = f"Pages of {request.headers[hdrs.ORIGIN]} may not use this API. Add that to VISAO_ALLOWED_ORIGINS."
        raise Refusal("origin_not_allowed", message)
    if request.method == hdrs.METH_OPTIONS:
        return web.Response(status=HTTPStatus.NO_CONTENT, headers=_PREFLIGHT)
    return await handler(request)


async def add_cors_headers(request: web.Request, response: web.StreamResponse) -> None:
    if request.path.startswith(_API_PREFIX) and hdrs.ORIGIN in request.headers and origin_allowed(request):
        response.headers[hdrs.ACCESS_CONTROL_ALLOW_ORIGIN] = request.headers[hdrs.ORIGIN]
        response.headers[hdrs.ACCESS_CONTROL_EXPOSE_HEADERS] = hdrs.RETRY_AFTER
        response.headers.add(hdrs.VARY, hdrs.ORIGIN)


def origin_allowed(request: web.Request) -> bool:
    """Programs other than browsers send no origin, and could send any."""
    origin = request.headers.get(hdrs.ORIGIN)
    # A proxy may have replaced the Host header, but only a browser can set Sec-Fetch-Site.
    if origin is None or request.headers.get("Sec-Fetch-Site") == "same-origin":
        return True
    settings = request.app[WEB_SETTINGS]
    authority = origin.partition("://")[2]
    own = authority == request.host or authority in settings.hosts
    return own or _listed(origin, settings.allowed_origins)


def _listed(name: str, patterns: tuple[str, ...]) -> bool:
    # Only the star is a wildcard: brackets belong to IPv6 addresses.
    return any(fnmatchcase(name, ANY.join(map(escape, pattern.split(ANY)))) for pattern in patterns)


def _host_name(authority: str) -> str:
    try:
        return (URL.build(authority=authority).raw_host or "").rstrip(".")
    except ValueError:
        return ""
