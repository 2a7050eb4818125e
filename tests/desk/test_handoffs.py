from datetime import UTC, datetime

import pytest

from desk.conversations import Who
from desk.handoffs import CLAIM_WITHIN_SECONDS
from language.replies import REPLIES
from models.errors import VisaoError

AN, BINH = Who("web", "an", "an"), Who("telegram", "-7:0:42", "42")
ON = {"telegram_staff_chat": -100}
EN = REPLIES["en"]


async def said(services, who):
    return [(line.role, line.messages[0].text) for line in await services.assistant.history(who)]


async def test_with_nobody_to_notify_nobody_is_promised(start):
    services = start()
    assert (await services.assistant.chat(AN, "/human", "en")).messages[0].text == "Write to our staff."
    assert services.desk.handoffs.queue() == []
    assert services.desk.notices.size() == 0
    assert await services.assistant.chat(AN, "fees", "en")


async def test_the_bot_is_silent_from_the_request_until_staff_hand_back(start, script):
    services = start(staffing=ON)
    assistant, handoffs = services.assistant, services.desk.handoffs
    await assistant.chat(AN, "/human", "en")
    assert await assistant.status(AN) == "waiting"
    script.passages = 0  # staff can be reached even when the bot could not answer
    for _ in range(2):
        assert await assistant.chat(AN, "my order", "en", key="k") is None
    (handoff,) = handoffs.queue()
    assert (handoff.who, handoff.last_text, handoff.urgent) == (AN, "my order", False)
    handoffs.reply(handoff.id, "Lan", "Hello\r\nthere ")
    assert await assistant.status(AN) == "staff"
    assert await assistant.chat(AN, "thanks", "en") is None
    handoffs.hand_back(handoff.id)
    assert (await said(services, AN))[1:] == [
        ("bot", "A person will reply."),
        ("customer", "my order"),
        ("bot", EN.staff_joined),
        ("staff", "Hello\nthere"),
        ("customer", "thanks"),
        ("bot", EN.handed_back),
    ]
    script.passages = 1
    assert await assistant.chat(AN, "fees", "en")
    assert (handoffs.queue(), services.desk.outbox.size(), services.desk.notices.size()) == ([], 0, 1)


async def test_staff_replies_to_telegram_go_through_its_outbox_in_the_customers_language(start):
    services = start(staffing=ON)
    await services.assistant.chat(BINH, "/human", "th")
    services.desk.handoffs.reply(services.desk.handoffs.queue()[0].id, "Lan", "สวัสดี")
    for expected in (REPLIES["th"].staff_joined, "สวัสดี"):
        (item,) = services.desk.outbox.claim("telegram", "me", 9, [])
        assert (item.who, item.payload["message"]["text"]) == (BINH, expected)
        await services.desk.outbox.finish(item)


async def test_fraud_comes_first_also_when_it_is_reported_during_the_wait(start):
    services = start(staffing=ON)
    chat, chi = services.assistant.chat, Who("web", "chi", "chi")
    for who, text in ((AN, "/human"), (chi, "/human"), (BINH, "fraud")):
        await chat(who, text, "en")
    assert [handoff.who for handoff in services.desk.handoffs.queue()] == [BINH, AN, chi]
    for _ in range(2):
        assert await chat(chi, "Someone stole money from my account, this is fraud", "en") is None
    assert [handoff.who for handoff in services.desk.handoffs.queue()] == [chi, BINH, AN]
    assert services.desk.notices.size() == 4


async def test_unclaimed_after_ten_minutes_the_customer_is_told_once_and_stays_in_the_queue(start, clock):
    services = start(staffing=ON)
    assistant, handoffs = services.assistant, services.desk.handoffs
    for who in (AN, BINH):
        await assistant.chat(who, "/human", "en")
    handoffs.claim(handoffs.queue()[1].id, "Lan")
    for clock.ahead, status in ((CLAIM_WITHIN_SECONDS - 60, "waiting"), *[(CLAIM_WITHIN_SECONDS, "unattended")] * 2):
        handoffs.release_overdue()
        assert (await assistant.status(AN), await assistant.status(BINH)) == (status, "staff")
    assert (await said(services, AN))[2:] == [("bot", EN.unclaimed)]
    assert await assistant.chat(AN, "fees", "en")
    assert handoffs.counts() == {"unattended": 1, "claimed": 1}

    await assistant.chat(AN, "/human", "en")
    handoffs.release_overdue()
    assert (await assistant.status(AN), services.desk.notices.size()) == ("waiting", 3)


async def test_outside_working_hours_the_customer_is_told_and_the_bot_goes_on(start, clock):
    services = start(staffing={**ON, "working_hours": "Mon-Fri 08:00-17:00", "time_zone": "asia/bangkok"})
    clock.set(datetime(2027, 1, 4, 10, 1, tzinfo=UTC))  # 17:01 on a Monday there
    for _ in range(2):
        reply = await services.assistant.chat(AN, "/human", "en")
    assert reply.messages[-1].text == f"{EN.outside_hours}\nMon-Fri 08:00-17:00 (Asia/Bangkok)"
    assert "A person will reply." not in repr(reply)
    assert await services.assistant.chat(AN, "fees", "en")
    assert (services.desk.handoffs.counts(), services.desk.notices.size()) == ({"unattended": 1}, 1)
    clock.set(datetime(2027, 1, 5, 1, 1, tzinfo=UTC))
    assert (await services.assistant.chat(BINH, "/human", "en")).messages[0].text == "A person will reply."


async def test_two_members_of_staff_do_not_talk_over_each_other(start):
    services = start(staffing=ON)
    handoffs = services.desk.handoffs
    await services.assistant.chat(AN, "/human", "en")
    handoff = handoffs.queue()[0].id
    handoffs.claim(handoff, "Lan")
    for staff, text, complaint in (("Minh", "Hi", "Lan has"), ("Lan", " ", "1 to 4,000"), ("Lan", "x" * 4001, "4,001")):
        with pytest.raises(VisaoError, match=complaint):
            handoffs.reply(handoff, staff, text)
    handoffs.claim(handoff, "Minh", take_over=True)
    assert handoffs.queue()[0].claimed_by == "Minh"
    await services.assistant.chat(AN, "/forget", "en")
    with pytest.raises(VisaoError, match="has ended"):
        handoffs.reply(handoff, "Minh", "Hi")


async def test_chatwoot_keeps_its_own_queue(start):
    services, who = start(), Who("chatwoot", "1/2", "3")
    for _ in range(2):
        reply = await services.assistant.chat(who, "fraud", "en", key="k")
        assert (reply.wants, reply.messages[0].text) == ("urgent", "A person will reply.")
    assert services.desk.handoffs.queue() == []
