import asyncio

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot import assistant as assistant_module
from bot.assistant import MAX_WAITING_IN_CONVERSATION, Unavailable
from desk.conversations import Who
from desk.schema import metadata, questions
from language.question import BadQuestion
from language.replies import REPLIES
from tests.bot.waiting import until

AN, BINH = Who("web", "an", "an"), Who("web", "binh", "binh")


def text(line):
    return "\n".join(message.text for message in line.messages)


def payload(line, kind):
    return next(b.payload for message in line.messages for b in message.buttons if b.kind == kind)


def asked(services, *columns):
    with services.desk.database.transaction() as connection:
        return connection.execute(sa.select(*(questions.c[name] for name in columns)).order_by(questions.c.id)).all()


def test_the_migration_makes_the_schema(start):
    with start().desk.database.transaction() as connection:
        assert (
            compare_metadata(MigrationContext.configure(connection, opts={"version_table": "desk_version"}), metadata)
            == []
        )


async def test_the_transcript_context_language_and_secrets_survive_a_restart(start):
    before = start()
    first = await before.assistant.chat(AN, "phí", "vi")
    after = start()
    deeper = await after.assistant.chat(AN, "/why", "en")
    assert (deeper.answer.question, deeper.language, deeper.follows) == ("the reason of phí", "vi", first.id)
    history = await after.assistant.history(AN)
    assert [line.role for line in history] == ["customer", "bot"] * 2
    assert history[1] == first
    assert await after.assistant.history(AN, after=first.id) == history[2:]
    assert await after.assistant.history(BINH) == []
    assert before.desk.secret("a") == after.desk.secret("a") != after.desk.secret("b")
    assert before.desk.secret("a") != after.desk.renew_secret("a") == before.desk.secret("a")


async def test_a_key_is_answered_once_even_by_two_servers_at_once(start, script):
    servers = [start(), start()]
    replies = await asyncio.gather(*(s.assistant.chat(AN, "fees", "en", key="k") for s in servers * 2))
    assert replies == [replies[0]] * 4
    assert len(script.turns) == 1
    assert (await servers[0].assistant.chat(BINH, "loans", "en", key="k")).answer.question == "loans"


async def test_turns_of_a_conversation_run_in_order_and_hold_up_no_other(start, script):
    assistant = start().assistant
    turns = [asyncio.create_task(assistant.chat(AN, said, "en")) for said in ("slow fees", "/why", "/why")]
    await until(lambda: script.turns)
    assert (await assistant.chat(BINH, "loans", "en")).answer.question == "loans"
    script.unblocked.set()
    assert (await asyncio.gather(*turns))[-1].answer.question == "the reason of the reason of slow fees"


async def test_a_failed_turn_stores_nothing_and_can_be_sent_again(start, script):
    assistant = start().assistant
    script.failure = Unavailable()
    with pytest.raises(Unavailable):
        await assistant.chat(AN, "fees", "en", key="k")
    assert await assistant.history(AN) == []
    script.failure = None
    assert (await assistant.chat(AN, "fees", "en", key="k")).answer.question == "fees"


async def test_an_old_why_button_explains_its_own_message(start):
    assistant = start().assistant
    fees = await assistant.chat(AN, "fees", "en")
    await assistant.chat(AN, "loans", "en")
    deeper = await assistant.chat(AN, payload(fees, "why"), "en")
    assert (deeper.answer.question, deeper.follows) == ("the reason of fees", fees.id)
    assert text((await assistant.history(AN))[-2]) == REPLIES["en"].why_is_that


async def test_a_button_works_only_in_its_own_conversation(start, script):
    assistant = start().assistant
    why = payload(await assistant.chat(AN, "fees", "en"), "why")
    await assistant.chat(BINH, "loans", "en")
    for who, sent in ((BINH, why), (AN, why + "9"), (AN, f"button:{'9' * 18}:0")):
        assert text(await assistant.chat(who, sent, "en")) == REPLIES["en"].button_expired
    assert len(script.turns) == 2


async def test_questions_record_what_staff_need_and_the_latest_feedback(start):
    services = start()
    chat = services.assistant.chat
    fees = await chat(AN, "fees", "en")
    for said in ("/why", "unknown thing", "/start", payload(fees, "unhelpful")):
        await chat(AN, said, "en")
    assert asked(services, "text", "status", "source", "follow_up", "helpful", "unmet") == [
        ("fees", "answered", "a.txt", False, False, True),
        ("the reason of fees", "answered", "a.txt", True, None, False),
        ("unknown thing", "no_answer", "near.txt", False, None, True),
    ]
    await chat(AN, payload(fees, "helpful"), "en")
    assert asked(services, "helpful", "unmet")[0] == (True, False)
    assert (await services.assistant.history(AN))[1].helpful is True


async def test_a_card_number_reaches_neither_the_dialogue_nor_the_database(start, script):
    services = start()
    await services.assistant.chat(AN, "Why was card 4111 1111 1111 1111 charged 250.000?", "en")
    kept = repr([script.turns, await services.assistant.history(AN), asked(services, "text")])
    assert "4111 1111" not in kept
    assert "250.000" in kept


async def test_awkward_text_is_stored_or_refused_clearly(start):
    assistant = start().assistant
    assert (await assistant.chat(AN, " a\0b\ud800 '; -- ทำไม ", "en")).answer.question == "ab '; -- ทำไม"
    for said in (" \0", "x" * 1001):
        with pytest.raises(BadQuestion, match="1 to 1000"):
            await assistant.chat(AN, said, "en")


async def test_waiting_ends_with_a_new_line_from_this_server_or_another(start, monkeypatch):
    here, there = start().assistant, start().assistant
    assert await here.wait(AN, 0, 0.01) == []
    last = 0
    for server, poll_seconds in ((here, 600), (there, 0.02)):
        monkeypatch.setattr(assistant_module, "WAIT_POLL_SECONDS", poll_seconds)
        waiting = asyncio.create_task(here.wait(AN, last, 600))
        await asyncio.sleep(0.05)
        last = (await server.chat(AN, "fees", "en")).id
        assert (await asyncio.wait_for(waiting, 30))[-1].id == last


async def test_past_capacity_a_message_is_refused_while_the_rest_still_wait(start, script, monkeypatch):
    monkeypatch.setattr(assistant_module, "MAX_WAITING", MAX_WAITING_IN_CONVERSATION + 1)
    assistant = start().assistant
    accepted = [asyncio.create_task(assistant.chat(AN, "slow", "en")) for _ in range(MAX_WAITING_IN_CONVERSATION)]
    await until(lambda: script.turns)
    with pytest.raises(Unavailable, match="waiting"):
        await assistant.chat(AN, "one more", "en")
    accepted.append(asyncio.create_task(assistant.chat(BINH, "slow", "en")))
    await until(lambda: len(script.turns) == 2)
    with pytest.raises(Unavailable, match="waiting"):
        await assistant.chat(Who("web", "chi", "chi"), "fees", "en")
    script.unblocked.set()
    assert all(await asyncio.gather(*accepted))
    assert assistant.waiting == 0
