"""Limits on connections, and on clients that send or read too slowly."""

from __future__ import annotations

import asyncio
import logging
import resource
import socket
from functools import partial
from operator import countOf
from typing import cast

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from bot.web.clients import is_trusted_proxy, parse_address, subscriber
from bot.web.errors import RETRY_AFTER_SECONDS, Problem, Refusal
from bot.web.settings import WEB_SETTINGS, WebSettings

# For a request's headers to arrive, or a reply to be taken. Proxies keep an idle connection for 60 s, and fail a
# request if the server closes it first.
IDLE_SECONDS = 75
BODY_SECONDS = 10
# An office shares one address, and each of its open chats holds a connection or two.
MAX_PER_CLIENT = 256
# Connections that wait to be accepted, as when every open chat comes back after a restart.
_BACKLOG = 512
# For the databases, the models, Rasa and the connections that are being refused.
_SPARE_FILES = 1024
# Closing before the request has arrived would reset the connection, and the client would never read the refusal.
_REFUSAL_SECONDS = 1
_BUSY_BODY = Problem(error="There are too many connections. Try again in a moment.", code="unavailable")
_BUSY = (
    f"HTTP/1.1 503 Service Unavailable\r\nRetry-After: {RETRY_AFTER_SECONDS}\r\nContent-Type: application/json\r\n"
    f"Connection: close\r\n\r\n{_BUSY_BODY.model_dump_json()}"
).encode()

_protocol_logger = logging.getLogger(__name__)
# aiohttp answers broken HTTP with 400, and would also log its bytes, which may be a customer's.
_protocol_logger.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError)))
HANDLER_ARGS = {"keepalive_timeout": IDLE_SECONDS, "auto_decompress": False, "logger": _protocol_logger}


@web.middleware
async def body_deadline(request: web.Request, handler: Handler) -> web.StreamResponse:
    body = request.content
    if body.is_eof():
        return await handler(request)

    def expire() -> None:
        if not body.is_eof():
            body.set_exception(TimeoutError())

    deadline = asyncio.get_running_loop().call_later(BODY_SECONDS, expire)
    try:
        return await handler(request)
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        if body.exception() is None:
            raise
        message = f"The body did not arrive whole within {BODY_SECONDS} s. Send it again."
        raise Refusal("incomplete", message) from None
    finally:
        deadline.cancel()


class LimitedSite(web.TCPSite):
    """Answers 503 at once to a connection past the limits, where aiohttp would accept them without end."""

    def __init__(self, runner: web.AppRunner, host: str, port: int) -> None:
        super().__init__(runner, host, port)
        self._settings = runner.app[WEB_SETTINGS]

    async def start(self) -> None:
        await web.BaseSite.start(self)
        _allow_open_files(self._settings.max_connections + _SPARE_FILES)
        gate = partial(_Gate, cast(web.Server, self._runner.server), self._settings, {})
        self._server = await asyncio.get_running_loop().create_server(gate, self._host, self._port, backlog=_BACKLOG)


class _Gate(asyncio.Protocol):
    """Hands a new connection over to aiohttp, or refuses it."""

    def __init__(
        self, server: web.Server, settings: WebSettings, clients: dict[web.RequestHandler, str | None]
    ) -> None:
        self._server = server
        self._settings = settings
        self._clients = clients

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport = cast(asyncio.Transport, transport)
        client = self._client(transport)
        for closed in self._clients.keys() - self._server.connections:
            del self._clients[closed]
        crowded = client and countOf(self._clients.values(), client) >= MAX_PER_CLIENT
        if crowded or len(self._clients) >= self._settings.max_connections:
            transport.write(_BUSY)
            transport.write_eof()
            asyncio.get_running_loop().call_later(_REFUSAL_SECONDS, transport.abort)
            return
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # with it, Linux drops a client that has stopped reading
            transport.get_extra_info("socket").setsockopt(socket.SOL_TCP, socket.TCP_USER_TIMEOUT, IDLE_SECONDS * 1000)
        handler = self._server()
        self._clients[handler] = client
        transport.set_protocol(handler)
        handler.connection_made(transport)

    def _client(self, transport: asyncio.Transport) -> str | None:
        """None for a proxy, which connects for many clients. One on this machine may be unlisted."""
        peer = parse_address((transport.get_extra_info("peername") or ("",))[0])
        return None if not peer or peer.is_loopback or is_trusted_proxy(peer, self._settings) else subscriber(peer)


def _allow_open_files(count: int) -> None:
    """Most systems start a process with a limit of 1,024 or 256, and let it raise that."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
