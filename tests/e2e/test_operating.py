"""An operator's day, on PostgreSQL and Redis: prepare, check, serve without the network, back up, stop, restore."""

import asyncio
import json

import httpx

from tests.e2e.processes import serving, visao
from tests.servers import free_port

ARTICLE = "# Pool\n\nThe pool is closed on Mondays because the filters are cleaned that day.\n"
QUESTION = {"text": "Why is the pool closed on Mondays?"}
IN_FLIGHT = 12


def findings(result):
    return {subject: level for level, subject, *_ in map(str.split, result.stdout.splitlines())}


async def test_operating(tmp_path, postgresql, redis_server, monkeypatch):
    shared = {"database_url": postgresql(), "redis_url": redis_server[1], "port": "0"}
    assert visao(tmp_path, "prepare", **shared).returncode == 0
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    checked = visao(tmp_path, "doctor", **shared)
    assert checked.returncode == 1
    assert {subject for subject, level in findings(checked).items() if level != "ok"} == {"index"}, checked.stdout
    (tmp_path / "pool.md").write_text(ARTICLE)
    visao(tmp_path, "index", "pool.md", **shared)

    metrics = f"http://127.0.0.1:{(port := free_port())}/metrics"
    with serving(tmp_path, log_format="json", metrics_port=str(port), **shared) as server:
        async with httpx.AsyncClient(base_url=server.url, timeout=120) as client:
            assert (await client.post("/api/v1/chat", json=QUESTION)).json()["answer"]["status"] == "answered"
            assert "conversations: 1," in visao(tmp_path, "backup", "saved", **shared).stdout

            asking = asyncio.gather(*(client.post("/api/v1/chat", json=QUESTION) for _ in range(IN_FLIGHT)))
            while not asking.done() and accepted((await client.get(metrics)).text) <= IN_FLIGHT:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
            server.process.terminate()
            assert [reply.json()["answer"]["status"] for reply in await asking] == ["answered"] * IN_FLIGHT
        assert server.process.wait() == 0
    assert json.loads(server.log.splitlines()[-1])["message"] == "Stopped."
    assert {json.loads(line)["level"] for line in server.log.splitlines()} == {"info"}, server.log
    assert "Mondays" not in "".join(log.read_text() for log in tmp_path.rglob("*.log"))
    assert not list(tmp_path.rglob("*.sqlite3"))

    assert "documents: 1, conversations: 1," in visao(tmp_path, "restore", "saved").stdout
    assert "filters are cleaned" in visao(tmp_path, "ask", QUESTION["text"]).stdout


def accepted(metrics):
    counts = (line for line in metrics.splitlines() if line.startswith(("visao_waiting", "visao_turns_total")))
    return sum(float(line.split()[-1]) for line in counts)
