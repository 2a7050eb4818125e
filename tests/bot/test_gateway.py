import asyncio
import json

import pytest

from bot.assistant import MAX_WAITING, Assistant, Unavailable
from bot.rate_limit import RateLimit
from bot.web.gateway import MAX_BODY_BYTES, create_gateway
from language.question import MAX_QUESTION_CHARS
from language.replies import REPLIES
from tests.bot.waiting import until

ANSWER, CHAT = "/api/v1/answer", "/api/v1/chat"


@pytest.fixture
def gateway(aiohttp_client, backend):
    async def start(rate_limit="off", demo=False, assistant=backend.assistant):
        return await aiohttp_client(create_gateway(assistant, RateLimit(rate_limit), demo=demo))

    return start


async def refusal(response):
    body = await response.json()
    assert body["error"]
    return response.status, body["code"]


@pytest.mark.parametrize(
    ("path", "body", "expected"),
    [
        (ANSWER, b"", (400, "bad_request")),
        (ANSWER, b"[1]", (400, "bad_request")),
        (ANSWER, b'{"question": 5}', (400, "bad_request")),
        (ANSWER, b'{"question": "\xff"}', (400, "bad_request")),
        (ANSWER, b'{"question": "why \\ud800"}', (400, "bad_request")),
        (ANSWER, b"[" * 5000, (400, "bad_request")),
        (ANSWER, b'{"question": " "}', (400, "bad_question")),
        (ANSWER, b'{"question": "?!"}', (400, "bad_question")),
        (ANSWER, json.dumps({"question": "a" * (MAX_QUESTION_CHARS + 1)}), (400, "bad_question")),
        (ANSWER, json.dumps({"question": "a" * MAX_BODY_BYTES}), (413, "too_large")),
        (CHAT, b'{"text": ""}', (400, "bad_question")),
        (CHAT, b'{"text": "hi", "conversation": 7}', (400, "bad_request")),
        (CHAT, json.dumps({"text": "a" * (MAX_QUESTION_CHARS + 1)}), (400, "bad_question")),
        ("/webhook", b"{}", (404, "not_found")),
        ("/healthz", b"{}", (405, "method_not_allowed")),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_bad_requests_get_a_json_error(gateway, backend, path, body, expected):
    client = await gateway()
    assert await refusal(await client.post(path, data=body)) == expected
    assert backend.turns == []


async def test_the_longest_question_fits_in_a_body_however_it_is_escaped(gateway):
    question = "𠀀" * MAX_QUESTION_CHARS
    response = await (await gateway()).post(ANSWER, json={"question": question})
    assert (await response.json())["question"] == question


async def test_only_an_id_that_the_server_issued_resumes_a_conversation(gateway, backend):
    client = await gateway()

    async def chat(conversation):
        response = await client.post(CHAT, json={"text": "hi", "conversation": conversation})
        return (await response.json())["conversation"]

    issued = await chat(None)
    assert await chat(issued) == issued
    for invented in ("", "telegram:1:None:1", issued[:-1], issued + "0", "ก-ข"):
        assert await chat(invented) not in (invented, issued)
    assert len({conversation for conversation, _ in backend.turns}) == 6


async def test_the_rate_limit_covers_both_endpoints_but_not_health(gateway):
    client = await gateway("2/minute")
    assert (await client.post(CHAT, json={"text": "hi"})).ok
    assert (await client.post(ANSWER, json={"question": "why"})).ok
    response = await client.post(CHAT, json={"text": "hi"}, headers={"X-Forwarded-For": "192.0.2.1"})
    assert await refusal(response) == (429, "rate_limited")
    assert 1 <= int(response.headers["Retry-After"]) <= 60
    assert (await client.get("/healthz")).ok


def test_each_client_has_a_limit_of_its_own():
    limit = RateLimit("1/minute")
    assert [bool(limit.seconds_to_wait(client)) for client in "aba"] == [False, False, True]


async def test_nothing_is_answered_while_starting(gateway, backend):
    client = await gateway(assistant=Assistant(backend, backend))
    assert await refusal(await client.get("/healthz")) == (503, "unavailable")
    assert await refusal(await client.post(ANSWER, json={"question": "why"})) == (503, "unavailable")


async def test_an_empty_index_says_how_to_fill_it(gateway, backend):
    client = await gateway()
    backend.passages = 0
    for response in (await client.get("/healthz"), await client.post(CHAT, json={"text": "hi"})):
        assert response.status == 503
        assert "visao index" in (await response.json())["error"]


async def test_a_full_queue_refuses_at_once_and_recovers(gateway, backend):
    client = await gateway()
    waiting = [asyncio.create_task(backend.assistant.chat("a", "slow", "en")) for _ in range(MAX_WAITING)]
    await until(lambda: len(backend.turns) == MAX_WAITING)
    assert await refusal(await client.post(CHAT, json={"text": "hi"})) == (503, "unavailable")
    backend.unblocked.set()
    await asyncio.gather(*waiting)
    assert (await client.post(CHAT, json={"text": "hi"})).ok


@pytest.mark.parametrize(("failure", "status"), [(Unavailable("down"), 503), (RuntimeError("private detail"), 500)])
async def test_a_failure_is_reported_without_its_detail(gateway, backend, failure, status):
    backend.failure = failure
    response = await (await gateway()).post(CHAT, json={"text": "hi"})
    assert response.status == status
    assert "private" not in await response.text()


@pytest.mark.parametrize(
    ("accepted", "language"), [("vi-VN,en;q=0.8", "vi"), ("th;q=1", "th"), ("fr", "en"), ("", "en")]
)
@pytest.mark.parametrize("demo", [True, False])
async def test_the_page_speaks_the_browsers_language_and_labels_a_demo(gateway, accepted, language, demo):
    response = await (await gateway(demo=demo)).get("/", headers={"Accept-Language": accepted})
    page = await response.text()
    assert f'<html lang="{language}">' in page
    assert (REPLIES[language].demo_notice in page) == demo
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
