"""A first day with Visao: index, ask, serve, Telegram, stop."""

import asyncio
import json
import re
import signal
import socket

import httpx
import pytest

from tests.bot.fake_bot_api import TOKEN, FakeBotApi
from tests.bot.waiting import until
from tests.e2e.processes import serving, visao

ARTICLE = (
    "# Pool\n\nThe pool is closed on Mondays because the filters are cleaned that day.\n\nTowels cost two euros.\n"
)
QUESTION = "Why is the pool closed on Mondays?"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "help").mkdir()
    (tmp_path / "help" / "pool.md").write_text(ARTICLE)
    return tmp_path


@pytest.fixture
async def telegram(aiohttp_server):
    api = FakeBotApi()
    return api, str((await aiohttp_server(api.app)).make_url(""))


def rasa_port(home):
    return int(re.search(r"server on http://127\.0\.0\.1:(\d+)", (home / "logs" / "rasa.log").read_text())[1])


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_index_then_ask(folder):
    assert "1 added" in visao(folder, "index", "help").stderr
    text = visao(folder, "ask", QUESTION).stdout
    assert "the filters are cleaned that day" in text
    assert "pool.md" in text

    context = "Die  Tür\r\nThe lift stopped because a fuse blew."
    rows = [{"question": QUESTION}, {"question": ""}, {"question": "Why did the lift stop?", "context": context}]
    (folder / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    indexed, bad, given = map(json.loads, visao(folder, "ask", "--batch", "rows.jsonl").stdout.splitlines())
    assert indexed == json.loads(visao(folder, "ask", QUESTION, "--json").stdout)
    assert (bad["status"], bool(bad["error"])) == ("no_answer", True)
    assert "a fuse blew" in context[given["reasons"][0]["start"] : given["reasons"][0]["end"]]


def test_verify_labels_vlsp_pairs(folder):
    pairs = [
        {"id": "a", "sentence_1": "Cửa hàng đóng cửa vào thứ hai.", "sentence_2": "The shop is closed on Monday."},
        {"id": 2, "sentence_1": "Cửa hàng đóng cửa vào thứ hai.", "sentence_2": "Cửa hàng mở cửa tất cả các ngày."},
    ]
    (folder / "pairs.json").write_text(json.dumps(pairs))
    labels = json.loads(visao(folder, "verify", "--vlsp", "pairs.json").stdout)
    assert labels == [{"id": "a", "label": "agree"}, {"id": 2, "label": "disagree"}]


async def test_a_wrong_token_ends_serve_with_one_message(folder, telegram):
    settings = {"telegram_token": "1:wrong-secret", "telegram_api_url": telegram[1]}
    result = await asyncio.to_thread(visao, folder, "serve", "--port", "0", **settings)
    assert result.returncode == 1
    assert result.stderr == "Error: Telegram rejected VISAO_TELEGRAM_TOKEN. Copy the token again from @BotFather.\n"


async def test_serve_waits_for_an_index_answers_on_telegram_and_stops_cleanly(folder, telegram):
    api, url = telegram
    api.push(QUESTION)
    running = serving(folder, telegram_token=TOKEN, telegram_api_url=url)
    server = await asyncio.to_thread(running.__enter__)  # the fake Telegram needs this event loop meanwhile
    try:
        assert "visao index" in server.log
        async with httpx.AsyncClient(base_url=server.url) as client:
            assert (await client.get("/healthz")).status_code == 503
            await asyncio.to_thread(visao, folder, "index", "help")
            assert (await client.get("/healthz")).status_code == 200
        (reply,) = await api.replies(1, seconds=120)
        assert "the filters are cleaned that day" in reply["text"]
    finally:
        await asyncio.to_thread(running.__exit__, None, None, None)
    assert server.process.returncode == 0
    assert not is_listening(rasa_port(folder / "home"))
    assert TOKEN not in server.log
    assert "Traceback" not in server.log


async def test_rasa_does_not_outlive_a_killed_server(folder):
    with serving(folder) as server:
        port = rasa_port(folder / "home")
        assert is_listening(port)
        server.process.send_signal(signal.SIGKILL)
        await until(lambda: not is_listening(port))
