"""An aiohttp application on a port, for the length of a block."""

from __future__ import annotations

import errno
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from yarl import URL

from models.errors import VisaoError

# How long a stop waits for the replies under way: enough for a full line of questions on two cores.
SHUTDOWN_SECONDS = 30


@asynccontextmanager
async def listening(
    app: web.Application,
    host: str,
    port: int,
    site: type[web.TCPSite] = web.TCPSite,
    *,
    options: tuple[str, str] = ("--host", "--port"),
) -> AsyncIterator[URL]:
    """`options` are what the user changes to choose another host and port."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=SHUTDOWN_SECONDS)
    await runner.setup()
    try:
        await _bind(site(runner, host, port), host, port, *options)
        yield URL.build(scheme="http", host=runner.addresses[0][0], port=runner.addresses[0][1])
    finally:
        await runner.cleanup()


async def _bind(site: web.TCPSite, host: str, port: int, host_option: str, port_option: str) -> None:
    if not host.strip():  # which would mean every interface
        raise VisaoError(f"The host is empty. Give {host_option} an address, such as 127.0.0.1, or 0.0.0.0 for all.")
    try:
        await site.start()
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise VisaoError(
                f"Port {port} is in use. Stop what holds it, or choose another with {port_option}."
            ) from None
        raise VisaoError(
            f"Cannot listen on {host}:{port} ({error}). Choose another {host_option} or {port_option}."
        ) from None
