"""A first day with Visao: index, ask, serve, Telegram, stop."""

import asyncio
import json
import re
import signal
import socket

import httpx
import pytest

from bot.home import Home
from tests.bot.fake_bot_api import TOKEN, FakeBotApi
from tests.bot.waiting import until
from tests.e2e.processes import VISAO, environment, serving, visao
from tests.retrieval.site import page, running_site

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


async def follows_an_edit(folder, server):
    """Every question during the sync is answered, from the old text or the new."""
    (folder / "help" / "pool.md").write_text(ARTICLE.replace("filters are cleaned", "tiles are scrubbed"))
    syncing = asyncio.create_task(asyncio.to_thread(visao, folder, "index", "help"))
    async with httpx.AsyncClient(base_url=server.url, timeout=60) as client:
        while True:
            is_done = syncing.done()
            reason = (await client.post("/api/v1/answer", json={"question": QUESTION})).json()["reasons"][0]["text"]
            assert "scrubbed" in reason or ("cleaned" in reason and not is_done)
            if is_done:
                return
            await asyncio.wait([syncing], timeout=0.3)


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


def test_sources_are_synced_listed_checked_and_removed(folder):
    (folder / "help" / "staff").mkdir()
    (folder / "help" / "staff" / "keys.md").write_text("The door sticks because the spare key is bent.")
    (folder / "help" / "torn.pdf").write_text("%PDF-1.7")
    with running_site() as site:
        site.pages = {"/": page("<h1>Swimming</h1><p>A swimming lesson lasts 45 minutes.</p>", "more")}
        site.pages["/more"] = page("<h1>Lessons</h1><p>Each swimming lesson lasts 30 minutes.</p>")
        first = visao(folder, "index", "help", site.url, "--internal", "staff/")
    assert first.returncode == 1
    for said in ("torn.pdf: ", "reach the chat: pool.md\n", "never quoted: staff/keys.md\n"):
        assert said in first.stderr
    (conflict,) = json.loads(visao(folder, "check", "--json").stdout)
    assert [side["source"] for side in conflict["sentences"]] == [f"{site.url}/", f"{site.url}/more"]

    assert visao(folder, "sources", "remove", site.url).returncode == 0
    (folder / "help" / "torn.pdf").unlink()
    again = visao(folder, "index", "--all")
    assert (again.returncode, "0 added, 0 changed, 1 unchanged" in again.stderr) == (0, True)
    (source,) = json.loads(visao(folder, "sources", "--json").stdout)
    assert (source["documents"], source["internal"], source["patterns"]) == (1, 1, ["staff/"])


async def test_a_killed_index_run_leaves_whole_documents_and_the_next_one_finishes(folder):
    for number in range(300):
        (folder / "help" / f"{number}.md").write_text(f"# A{number}\n\nOne.\n\n# B{number}\n\nTwo.")
    store = Home.at(folder / "home").store()
    run = await asyncio.create_subprocess_exec(VISAO, "index", "help", cwd=folder, env=environment(folder, {}))
    await until(store.passage_count, seconds=120)
    run.kill()
    await run.wait()
    stored = set(store.known()) - {str((folder / "help" / "pool.md").resolve())}
    assert store.passage_count() == len(store.known()) + len(stored)
    assert (await asyncio.to_thread(visao, folder, "index", "help", "--no-enrich")).returncode == 0
    assert store.passage_count() == 601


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
    running = serving(folder, telegram_token=TOKEN, telegram_api_url=url, rate_limit="off")
    server = await asyncio.to_thread(running.__enter__)  # the fake Telegram needs this event loop meanwhile
    try:
        assert "visao index" in server.log
        async with httpx.AsyncClient(base_url=server.url) as client:
            assert (await client.get("/healthz")).status_code == 503
            await asyncio.to_thread(visao, folder, "index", "help")
            assert (await client.get("/healthz")).status_code == 200
        (reply,) = await api.replies(1, seconds=120)
        assert "the filters are cleaned that day" in reply["text"]
        await follows_an_edit(folder, server)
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
