"""When storage fails, a customer is asked to try again, and nothing that was acknowledged is lost."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from bot.web.gateway import create_gateway
from desk import ledger, queues, worker
from desk.conversations import Who
from desk.leases import stop
from desk.queues import Item
from retrieval import database
from retrieval.database import DatabaseError
from tests.bot.waiting import until

AN = Who("telegram", "1", "1")


async def statuses(client, text="fees"):
    chat = await client.post("/api/v1/chat", json={"text": text})
    assert ("Retry-After" in chat.headers) == (chat.status != 200)
    return chat.status, (await client.get("/healthz")).status


async def test_a_full_disk(services, aiohttp_client, caplog):
    client, engine = await aiohttp_client(create_gateway(services)), services.desk.database.engine
    kept = await services.assistant.chat(AN, "fees", "en")

    def cap(connection, *_):
        connection.execute("PRAGMA max_page_count=1")  # SQLite then fails as it does on a full disk

    sa.event.listen(engine, "checkout", cap)
    assert (await statuses(client, "ก" * 1000))[0] == 503
    with pytest.raises(DatabaseError):
        await services.desk.inbox.put([Item(AN, "1", {"text": "x" * 9000})])
    assert "disk is full" in caplog.text
    assert "ก" not in caplog.text

    sa.event.remove(engine, "checkout", cap)
    engine.dispose()
    assert await statuses(client, "ก" * 1000) == (200, 200)
    assert (await services.assistant.history(AN))[-1] == kept
    assert await services.desk.inbox.put([Item(AN, "1", {})]) == 1


async def test_a_locked_database(make_services, aiohttp_client, monkeypatch, caplog):
    monkeypatch.setattr(database, "_LOCK_WAIT_SECONDS", 0.05)
    monkeypatch.setattr(ledger, "WRITER_WAIT_SECONDS", 0.05)
    monkeypatch.setattr(queues, "DATABASE_PAUSE_SECONDS", 0.01)
    services, sent = make_services(), []
    client, outbox = await aiohttp_client(create_gateway(services)), services.desk.outbox
    with closing(sqlite3.connect(services.desk.database.file)) as other:

        async def send(item):
            sent.append(item.key)
            other.execute("BEGIN IMMEDIATE")

        await outbox.put([Item(AN, "reply", {})])
        sending = asyncio.create_task(worker.work(outbox, "telegram", send, 1))
        await until(lambda: sent)
        assert await statuses(client) == (503, 503)
        assert "locked" in caplog.text
    await until(lambda: not outbox.size())
    await stop(sending)
    assert (sent, await statuses(client)) == (["reply"], (200, 200))


async def test_postgresql_goes_away_and_comes_back(make_services, aiohttp_client, postgresql, caplog):
    url = sa.make_url(postgresql()).set(password="private")
    services = make_services(database_url=url.render_as_string(hide_password=False))
    client = await aiohttp_client(create_gateway(services))
    kept = await services.assistant.chat(AN, "fees", "en")
    with sa.create_engine(url.set(database="postgres"), isolation_level="AUTOCOMMIT").connect() as admin:
        admin.exec_driver_sql(f"ALTER DATABASE {url.database} ALLOW_CONNECTIONS false")
        admin.exec_driver_sql(
            f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{url.database}'"
        )
        assert await statuses(client) == (503, 503)
        admin.exec_driver_sql(f"ALTER DATABASE {url.database} ALLOW_CONNECTIONS true")
    assert ("Cannot use the desk" in caplog.text, "private" in caplog.text) == (True, False)
    assert await statuses(client) == (200, 200)
    assert (await services.assistant.history(AN))[-1] == kept


async def test_nothing_is_acknowledged_into_a_deleted_database(services, aiohttp_client, caplog):
    client = await aiohttp_client(create_gateway(services))
    services.desk.database.file.unlink()
    assert await statuses(client) == (503, 503)
    assert "was deleted" in caplog.text


async def test_two_servers_share_a_rate_limit_in_redis_and_say_when_it_is_down(
    make_services, aiohttp_client, redis_server, caplog
):
    process, url = redis_server
    first, second = (make_services(redis_url=url, rate_limit="2/minute") for _ in range(2))
    clients = [await aiohttp_client(create_gateway(services)) for services in (first, second)]
    assert [(await statuses(client))[0] for client in clients * 2] == [200, 200, 429, 429]
    process.kill()
    process.wait()
    assert (await statuses(clients[0]))[0] == 503
    assert "VISAO_REDIS_URL" in caplog.text
    with pytest.raises(DatabaseError, match="Redis"):
        await first.assistant.chat(AN, "fees", "en")
