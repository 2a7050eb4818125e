import asyncio
import sqlite3
from contextlib import closing

import sqlalchemy as sa

from desk.conversations import Who
from desk.erasure import DAY_SECONDS
from desk.queues import Item
from desk.schema import metadata
from language.replies import REPLIES
from tests.bot.scripted import scripted_services
from tests.bot.waiting import until

PRIVATE, IN_GROUP = Who("telegram", "424242", "424242"), Who("telegram", "-1:0:424242", "424242")
OTHER = Who("telegram", "-1:0:7", "7")


def everything(services):
    with services.desk.database.transaction() as connection:
        rows = [row for table in metadata.sorted_tables for row in connection.execute(sa.select(table))]
    return repr([value for row in rows for value in row if not isinstance(value, float)])


async def test_forget_erases_every_conversation_and_queue_but_not_a_later_message(start):
    services = start(staffing={"telegram_staff_chat": -100})
    desk = services.desk
    for who, text in ((IN_GROUP, "unknown divorce"), (PRIVATE, "divorce"), (PRIVATE, "/human"), (OTHER, "loans")):
        await services.assistant.chat(who, text, "vi")
    desk.handoffs.reply(desk.handoffs.queue()[0].id, "Lan", "about your divorce")
    earlier = Item(IN_GROUP, "1", {"text": "divorce"})
    await desk.inbox.put([earlier, Item(PRIVATE, "2", {"text": "/forget"}), Item(PRIVATE, "3", {"text": "fees"})])

    reply = await services.assistant.chat(PRIVATE, " /Forget ", "en", key="2")
    assert reply.messages[0].text == REPLIES["vi"].forgotten
    assert "divorce" not in everything(services)
    assert ("loans" in everything(services), desk.inbox.size()) == (True, 2)
    assert await desk.inbox.put([earlier]) == 0

    await services.assistant.forget(PRIVATE)
    assert "424242" not in everything(services)


async def test_a_turn_under_way_does_not_bring_back_an_erased_conversation(start, script):
    services = start()
    await services.assistant.chat(PRIVATE, "divorce", "en")
    turn = asyncio.create_task(services.assistant.chat(PRIVATE, "slow divorce", "en"))
    await until(lambda: len(script.turns) == 2)
    assert services.desk.erase("telegram", "424242") == 1
    script.unblocked.set()
    await turn
    assert "divorce" not in everything(services)


async def test_no_byte_of_an_erased_customer_stays_in_sqlites_files(tmp_path, script):
    services = scripted_services(tmp_path, script)

    def on_disk():
        content = b"".join(file.read_bytes() for file in tmp_path.glob("desk*"))
        return [word for word in ("424242", "divorce", "stray", "loans") if word.encode() in content]

    await services.assistant.chat(PRIVATE, "divorce", "en")
    await services.assistant.chat(OTHER, "loans", "en")
    # Now and then SQLite leaves such a copy by itself, when a row moves to another page.
    with closing(sqlite3.connect(services.desk.database.file)) as raw:
        raw.executescript("PRAGMA secure_delete=OFF; INSERT INTO facts VALUES ('a', 'stray'); DELETE FROM facts")
    assert on_disk() == ["424242", "divorce", "stray", "loans"]
    await services.assistant.chat(PRIVATE, "/forget", "en")
    assert on_disk() == ["stray", "loans"]
    services.desk.tidy(90)
    assert on_disk() == ["loans"]


async def test_lines_go_after_the_retention_period_and_keys_after_two_days(start, clock):
    services = start()
    for who in (PRIVATE, OTHER):
        await services.assistant.chat(who, "divorce", "en")
    await services.desk.outbox.put([Item(PRIVATE, "1", {"text": "divorce"})])
    clock.ahead = 89 * DAY_SECONDS
    services.desk.tidy(services.settings.retention_days)
    assert len(await services.assistant.history(PRIVATE)) == 2
    assert await services.desk.outbox.put([Item(OTHER, "1", {})]) == 1
    await services.assistant.chat(OTHER, "loans", "en")
    clock.ahead = 90 * DAY_SECONDS
    services.desk.tidy(services.settings.retention_days)
    left = everything(services)
    assert ("divorce" in left, "424242" in left, "loans" in left) == (False, False, True)
