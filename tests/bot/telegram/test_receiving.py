"""Polling and the webhook: nothing is acknowledged before it is stored, and no secret is shown."""

import logging

import pytest

from bot.console import RedactingFormatter
from bot.telegram.api import MAX_CONFLICTS
from bot.telegram.receiving import SECRET_HEADER, WEBHOOK_PATH
from desk import leases
from desk.queues import Queue
from models.errors import VisaoError
from retrieval.database import DatabaseError
from tests.bot.channels import is_idle
from tests.bot.fake_bot_api import TOKEN, stressed
from tests.bot.waiting import until

SITE = "https://help.example.com"


@pytest.fixture
def full_disk(monkeypatch):
    """A list: each of its entries fails one attempt to store updates."""
    failures, put = [], Queue.put

    async def failing(queue, items):
        if failures and queue.name == "inbox":
            raise failures.pop()
        return await put(queue, items)

    monkeypatch.setattr(Queue, "put", failing)
    return failures


@pytest.fixture
def hooked(bot, monkeypatch):
    monkeypatch.setenv("VISAO_TELEGRAM_WEBHOOK_URL", SITE)
    return bot


async def deliver(api, client, update):
    await until(lambda: api.webhook)
    return (await client.post(WEBHOOK_PATH, json=update, headers={SECRET_HEADER: api.webhook["secret"]})).status


async def test_an_acknowledged_question_survives_a_restart_and_none_is_answered_twice(api, bot, script, make_services):
    done = api.push("done")
    api.push("slow")
    async with bot():
        await until(lambda: len(script.turns) == 2 and api.sent and not api.updates)
    script.unblocked.set()
    api.push("done", update_id=done)
    api.push("new")
    async with bot(make_services()):
        assert stressed(await api.replies(3)) == ["done", "slow", "new"]


async def test_an_unstored_update_is_neither_acknowledged_nor_counted_twice(api, bot, full_disk, make_services):
    full_disk += [DatabaseError("The disk is full.")] * 1000
    api.push("kept")
    async with bot(make_services(rate_limit="1/minute")):
        await until(lambda: len(full_disk) < 998)
        assert api.updates
        full_disk.clear()
        assert stressed(await api.replies(1)) == ["kept"]


async def test_numbering_may_restart_lower(api, bot):
    api.idle_seconds = 0.05  # stands for the idle week
    api.push("before")
    async with bot():
        await until(lambda: api.sent and "offset" not in api.calls["getUpdates"][-1] and not api.updates)
        api.push("after", update_id=5)
        assert stressed(await api.replies(2)) == ["before", "after"]


async def test_outages_lose_nothing_and_log_neither_the_token_nor_a_text(api, bot, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.ERROR, "aiohttp.access")  # the stand-in's own
    caplog.handler.setLevel(logging.DEBUG)
    monkeypatch.setattr(caplog.handler, "formatter", RedactingFormatter())
    api.failures.update(getMe=[502, 502], getUpdates=[500, 409, 502], sendMessage=[500, 502], sendChatAction=[500])
    api.push("my divorce")
    api.push("two")
    async with bot():
        assert stressed(await api.replies(2)) == ["my divorce", "two"]
    assert "/bot[hidden]/sendMessage" in caplog.text
    assert TOKEN not in caplog.text
    assert "divorce" not in caplog.text


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("TOKEN", "1:wrong-secret", "BotFather"),
        ("TOKEN", "1:wrong-secret/../x", "BotFather"),
        ("WEBHOOK_SECRET", "wrong-secret!", "letters, digits"),
    ],
)
async def test_a_wrong_secret_is_one_message_without_it(bot, monkeypatch, name, value, advice):
    monkeypatch.setenv(f"VISAO_TELEGRAM_{name}", value)
    with pytest.raises(VisaoError, match=advice) as raised:
        async with bot():
            pass
    assert "wrong-secret" not in str(raised.value)


async def test_a_token_that_is_revoked_later_keeps_the_replies(api, bot, services, caplog):
    api.failures.update(getUpdates=[None, 401], sendMessage=[401] * 1000)
    api.push("kept")
    async with bot():
        await until(lambda: "Then restart" in caplog.text and api.calls["sendMessage"])
    api.failures.clear()
    async with bot():
        assert stressed(await api.replies(1)) == ["kept"]


async def test_a_lasting_conflict_names_both_causes_and_stops_polling(api, bot, caplog):
    api.webhook = {"url": "https://another.example.com"}
    async with bot():
        await until(lambda: "has stopped" in caplog.text)
    assert "Another program is polling" in caplog.messages[-1]
    assert "webhook" in caplog.messages[-1]
    assert len(api.calls["getUpdates"]) == MAX_CONFLICTS
    assert api.webhook


async def test_of_two_gateways_one_polls_and_the_other_takes_over(api, bot, make_services, monkeypatch):
    monkeypatch.setattr(leases, "LEASE_SECONDS", 3.0)
    first, second = bot(), bot(make_services())
    await first.__aenter__()
    await until(lambda: api.calls["getUpdates"])
    async with second:
        api.push("one")
        await api.replies(1)
        assert api.conflicts == 0
        await first.__aexit__(None, None, None)
        api.push("two")
        assert stressed(await api.replies(2)) == ["one", "two"]


async def test_the_webhook_answers_each_update_once_and_gives_200_for_an_edit(api, hooked, services):
    api.push("edited", kind="edited_message")
    api.push("asked")
    async with hooked() as client:
        assert [await deliver(api, client, update) for update in [*api.updates, *api.updates, [], {}]] == [200] * 6
        await until(lambda: api.sent and is_idle(services))
    assert stressed(api.sent) == ["asked"]
    assert api.webhook["url"] == SITE + WEBHOOK_PATH
    assert not api.calls["getUpdates"]


async def test_the_webhook_requires_its_secret_though_none_was_set(api, hooked, services, caplog):
    api.push("forged")
    async with hooked() as client:
        await until(lambda: api.webhook)
        for headers in ({}, {SECRET_HEADER: ""}, {SECRET_HEADER: "guess"}, {SECRET_HEADER: "ไม่ใช่"}):
            assert (await client.post(WEBHOOK_PATH, json=api.updates[0], headers=headers)).status == 403
        right = {SECRET_HEADER: api.webhook["secret"]}
        for body in (b"\xff", b"[" * 100_000):
            assert (await client.post(WEBHOOK_PATH, data=body, headers=right)).status == 400
        assert is_idle(services)
    assert not api.sent
    assert api.webhook["secret"] not in caplog.text


async def test_the_webhook_asks_again_for_what_it_cannot_store(api, hooked, full_disk):
    full_disk.append(DatabaseError("The disk is full."))
    api.push("kept")
    async with hooked() as client:
        assert [await deliver(api, client, api.updates[0]) for _ in range(2)] == [503, 200]
        assert stressed(await api.replies(1)) == ["kept"]


async def test_a_refused_webhook_address_is_named(hooked, monkeypatch, caplog):
    monkeypatch.setenv("VISAO_TELEGRAM_WEBHOOK_URL", "http://help.example.com")
    async with hooked():
        await until(lambda: "VISAO_TELEGRAM_WEBHOOK_URL" in caplog.text)
    assert "https url" in caplog.text


async def test_going_back_to_polling_removes_our_own_webhook(api, hooked, monkeypatch):
    async with hooked():
        await until(lambda: api.webhook)
    monkeypatch.delenv("VISAO_TELEGRAM_WEBHOOK_URL")
    api.push("polled")
    async with hooked() as client:
        assert stressed(await api.replies(1)) == ["polled"]
        assert (await client.post(WEBHOOK_PATH, json={})).status == 404
