import asyncio
import json

import pytest

from bot.assistant import MAX_WAITING, Unavailable
from bot.web import api
from bot.web.operations import MAX_BODY_BYTES
from desk.conversations import Who
from language.question import MAX_QUESTION_CHARS
from models.errors import VisaoError
from tests.bot.waiting import until
from tests.web.calls import call, chat, refusal
from tests.web.help_centre import QUESTIONS


@pytest.mark.parametrize(
    ("path", "bodies", "expected"),
    [
        ("answer", [b"", b"[1]", b'{"question": 5}', b'{"question": "\xff"}', b"[" * 5000], (400, "bad_request")),
        ("answer", [b'{"question": "why \\ud800"}'], (400, "bad_request")),
        ("answer", [{"question": text} for text in (" ", "?!", "a" * (MAX_QUESTION_CHARS + 1))], (400, "bad_question")),
        ("answer", [{"question": "a" * MAX_BODY_BYTES}], (413, "too_large")),
        ("chat", [{"text": text} for text in ("", "\0", "a" * (MAX_QUESTION_CHARS + 1))], (400, "bad_question")),
        ("chat", [{"text": "hi", "conversation": 7}, {"text": "hi", "key": "a\0"}], (400, "bad_request")),
        ("chat", [{"text": "hi", "key": "1"}], (403, "unknown_conversation")),
        ("history", [{}, {"conversation": "", "after": 10**30}], (400, "bad_request")),
        ("nothing", [{}], (404, "not_found")),
    ],
)
async def test_bad_requests_get_a_json_error(gateway, script, path, bodies, expected):
    client = await gateway()
    for body in bodies:
        sent = body if isinstance(body, bytes) else json.dumps(body)
        assert await refusal(await client.post(f"/api/v1/{path}", data=sent)) == expected, body
    assert script.turns == []
    assert await refusal(await client.get("/api/v1/chat")) == (405, "method_not_allowed")


async def test_the_longest_message_fits_in_a_body_however_it_is_escaped(gateway):
    client, text = await gateway(), "𠀀" * MAX_QUESTION_CHARS
    assert (await call(client, "answer", question=text))["question"] == text
    reply = await chat(client, text, **await call(client, "conversations"), key="k" * 64, language="vi")
    assert set(reply) == {"conversation", "messages", "answer"}


async def test_only_its_holder_can_use_a_conversation_and_the_id_outlives_a_restart(gateway, script, caplog):
    caplog.set_level("DEBUG")
    issued = (await chat(await gateway(), QUESTIONS["en"]))["conversation"]
    restarted = await gateway()
    assert (await chat(restarted, "hi", conversation=issued))["conversation"] == issued

    stored_name = restarted.desk.conversations.who(1).conversation
    for invented in ("", stored_name, issued[:-1], issued + "0", "ก-ข"):
        assert (await chat(restarted, "hi", conversation=invented))["conversation"] not in (invented, issued)
        for path in ("history", "passage", "forget"):
            response = await restarted.post(f"/api/v1/{path}", json={"conversation": invented, "line": 2})
            assert await refusal(response) == (403, "unknown_conversation")
    assert len((await call(restarted, "history", conversation=issued))["lines"]) == 4
    assert issued not in caplog.text + str(script.turns)


async def test_a_first_message_sent_twice_under_one_key_is_asked_once(gateway, script):
    client = await gateway()
    held = await call(client, "conversations")
    first, second = await asyncio.gather(*(chat(client, "why", **held, key="1") for _ in range(2)))
    assert first == second
    assert len(script.turns) == 1
    assert [line["role"] for line in (await call(client, "history", **held))["lines"]] == ["customer", "bot"]


async def test_a_passage_is_given_only_for_a_quote_of_ones_own_conversation(gateway, script):
    client = await gateway()
    mine = (await chat(client, QUESTIONS["en"]))["conversation"]
    other = (await chat(client, "/start"))["conversation"]
    asked, answered = (line["id"] for line in (await call(client, "history", conversation=mine))["lines"])

    passage = await call(client, "passage", conversation=mine, line=answered)
    assert "You need do nothing." in str(passage)
    for conversation, line, reason in ((other, answered, 0), (mine, asked, 0), (mine, answered, 1), (mine, 0, 0)):
        body = {"conversation": conversation, "line": line, "reason": reason}
        assert await refusal(await client.post("/api/v1/passage", json=body)) == (404, "not_found")

    script.documents.clear()
    response = await client.post("/api/v1/passage", json={"conversation": mine, "line": answered})
    assert await refusal(response) == (410, "passage_gone")


async def test_a_waiting_request_gets_the_staffs_reply_but_not_their_login(gateway):
    client = await gateway(staffing={"telegram_staff_chat": -5})
    held = {"conversation": (await chat(client, "/human"))["conversation"]}
    [handoff] = client.desk.handoffs.queue()
    client.desk.handoffs.claim(handoff.id, "login-name")
    assert (await chat(client, "hello?", **held))["messages"] == []

    after = (await call(client, "history", **held))["lines"][-1]["id"]
    waiting = asyncio.create_task(call(client, "history", **held, after=after, wait=True))
    await asyncio.to_thread(client.desk.handoffs.reply, handoff.id, "login-name", "Here I am.")
    news = await waiting
    assert [(line["role"], line["messages"][0]["text"]) for line in news["lines"]] == [("staff", "Here I am.")]
    assert news["status"] == "staff"
    assert "login-name" not in str(news)


async def test_a_client_has_only_so_many_waits_and_a_stop_ends_them(gateway, monkeypatch):
    monkeypatch.setattr(api, "MAX_WAITS_PER_CLIENT", 1)
    client = await gateway()
    body = {**await call(client, "conversations"), "wait": True}
    requests = [asyncio.create_task(client.post("/api/v1/history", json=body).__aenter__()) for _ in range(2)]
    (refused,), (waiting,) = await asyncio.wait(requests, return_when=asyncio.FIRST_COMPLETED)
    assert await refusal(refused.result()) == (429, "rate_limited")
    await client.app.shutdown()
    assert (await (await asyncio.wait_for(waiting, api.WAIT_SECONDS / 2)).json())["lines"] == []


async def test_forgetting_erases_that_conversation_alone(gateway):
    client = await gateway()
    gone, kept = [(await chat(client, "why"))["conversation"] for _ in range(2)]
    await call(client, "forget", conversation=gone)
    assert [len((await call(client, "history", conversation=each))["lines"]) for each in (gone, kept)] == [0, 2]


async def test_nothing_is_answered_while_starting_or_with_an_empty_index(gateway, script):
    starting = await gateway(script=None)
    assert await refusal(await starting.get("/healthz")) == (503, "unavailable")
    assert await refusal(await starting.post("/api/v1/answer", json={"question": "why"})) == (503, "unavailable")

    empty, script.passages = await gateway(), 0
    for response in (await empty.get("/healthz"), await empty.post("/api/v1/chat", json={"text": "hi"})):
        assert response.status == 503
        assert "visao index" in (await response.json())["error"]


async def test_a_full_queue_refuses_at_once_and_recovers(gateway, script):
    client = await gateway()
    customers = [Who("web", str(number), str(number)) for number in range(MAX_WAITING)]
    waiting = [asyncio.create_task(client.assistant.chat(who, "slow", "en")) for who in customers]
    await until(lambda: client.assistant.waiting == MAX_WAITING)
    response = await client.post("/api/v1/chat", json={"text": "hi"})
    assert await refusal(response) == (503, "unavailable")
    assert response.headers["Retry-After"]
    script.unblocked.set()
    await asyncio.gather(*waiting)
    assert (await chat(client, "hi"))["messages"]


async def test_a_failure_is_reported_without_its_detail(gateway, script):
    client = await gateway()
    for failure, status in ((Unavailable("down"), 503), (VisaoError("/private"), 503), (RuntimeError("private"), 500)):
        script.failure = failure
        response = await client.post("/api/v1/chat", json={"text": "hi"})
        assert response.status == status
        assert "private" not in await response.text()
