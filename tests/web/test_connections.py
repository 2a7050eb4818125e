"""Many, slow and broken clients, on a gateway that listens as `visao serve` has it."""

import asyncio
import socket
from contextlib import AsyncExitStack
from ipaddress import ip_address

import pytest

from bot.listening import listening
from bot.web import connections
from bot.web.gateway import create_gateway

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"


@pytest.fixture
async def connect(make_services):
    """The server starts with the first connection, so that a test can change its limits before."""
    urls = []

    async def connected(request):
        if not urls:
            server = listening(create_gateway(make_services()), "127.0.0.1", 0, connections.LimitedSite)
            urls.append(await stack.enter_async_context(server))
        reader, writer = await asyncio.open_connection(urls[0].host, urls[0].port)
        stack.callback(lambda: writer.transport.abort())  # holds the writer, which closes when collected
        writer.write(request)
        return reader, writer

    async with AsyncExitStack() as stack:
        yield connected


async def status(reader):
    return int((await asyncio.wait_for(reader.readline(), 20)).split()[1])


@pytest.mark.parametrize("limit", ["in all", "for a client"])
async def test_a_connection_past_the_limit_is_told_to_retry_until_another_closes(connect, monkeypatch, limit):
    if limit == "in all":
        monkeypatch.setenv("VISAO_MAX_CONNECTIONS", "2")
    else:
        monkeypatch.setattr(connections, "MAX_PER_CLIENT", 2)
        monkeypatch.setattr(connections, "parse_address", lambda written: ip_address("192.0.2.1"))
    held = [await connect(HEALTH) for _ in range(2)]
    assert [await status(reader) for reader, _ in held] == [200, 200]

    refusal = await (await connect(HEALTH))[0].read()
    assert refusal.startswith(b"HTTP/1.1 503") and b"Retry-After" in refusal

    reader, writer = held[0]
    writer.write_eof()
    await reader.read()
    assert await status((await connect(HEALTH))[0]) == 200


async def test_headers_that_never_end_lose_the_connection(connect, monkeypatch):
    monkeypatch.setitem(connections.HANDLER_ARGS, "keepalive_timeout", 0.1)
    for request in (b"", HEALTH[:-2]):
        reader, _ = await connect(request)
        assert await reader.read() == b""


async def test_a_body_that_never_ends_gets_408_and_one_cut_off_logs_nothing(connect, monkeypatch, caplog):
    monkeypatch.setattr(connections, "BODY_SECONDS", 0.1)
    request = b'POST /api/v1/chat HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{"text": '
    (await connect(request))[1].write_eof()
    assert await status((await connect(request))[0]) == 408
    assert not caplog.records


async def test_broken_http_gets_400_and_stays_out_of_the_log(connect, caplog):
    gzipped = b"POST /api/v1/chat HTTP/1.1\r\nHost: localhost\r\nContent-Encoding: gzip\r\nContent-Length: 2\r\n\r\nno"
    for request in (b"my PIN is 1234\r\n\r\n", HEALTH[:-2] + b"Cookie: " + b"a" * 9000 + b"\r\n\r\n", gzipped):
        assert await status((await connect(request))[0]) == 400
    assert not caplog.records


@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="Only Linux has the timeout")
async def test_a_client_that_stops_reading_loses_its_place(connect, monkeypatch):
    monkeypatch.setattr(connections, "IDLE_SECONDS", 1)
    monkeypatch.setenv("VISAO_MAX_CONNECTIONS", "1")
    await connect(b"GET /widget.js HTTP/1.1\r\nHost: localhost\r\n\r\n" * 1000)
    assert await status((await connect(HEALTH))[0]) == 503
    for _ in range(100):
        await asyncio.sleep(0.2)
        if (answered := await status((await connect(HEALTH))[0])) != 503:
            break
    assert answered == 200
