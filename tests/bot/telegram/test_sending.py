"""Replies on their way out: lengths, rate limits, and each of Telegram's refusals."""

import asyncio
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from actions.messages import Button, Mark, Message
from bot import relay
from bot.telegram import pace
from bot.telegram.channel import attach
from bot.telegram.outgoing import entities_of, split
from desk import worker
from desk.conversations import Who
from desk.queues import Item
from tests.bot.channels import gateway, is_idle
from tests.bot.fake_bot_api import buttons_of, stressed, utf16_slice
from tests.bot.waiting import until


def parts_of(message, limit):
    while message:
        part, message = split(message, limit)
        yield part


async def post(services, *messages, chat=1):
    who = Who("telegram", str(chat), str(chat))
    await services.desk.outbox.put(Item(who, m.text, {"message": m.model_dump(mode="json")}) for m in messages)


def test_a_long_text_is_cut_between_sentences():
    parts = parts_of(Message(text="One two. Three four five."), 18)
    assert [part.text for part in parts] == ["One two. ", "Three four five."]


@given(st.lists(st.sampled_from(["a", "ที่", "😀", "e\u0301", ". b", " c", "\n\nd"]), min_size=1).map("".join))
def test_parts_fit_lose_nothing_and_keep_their_marks(text):
    parts = list(parts_of(Message.marked(text, "reason"), 12))
    assert "".join("".join(part.text for part in parts).split()) == "".join(text.split())
    for part in parts:
        assert part.text.strip()
        assert len(part.text.encode("utf-16-le")) <= 24
        assert not unicodedata.category(part.text[0]).startswith("M")
        assert utf16_slice(part.text, entities_of(part)[0].to_dict()) == part.text


async def test_a_long_reply_goes_on_from_the_part_that_failed_and_ends_with_its_buttons(api, bot, services):
    text = "😀 ที่นี่ không có lý do. " * 400
    button = Button(title="Why?", payload="button:1:0", kind="why")
    await post(services, Message.marked(text, "reason").but(buttons=(button,)))
    api.failures["sendMessage"] = [None, 500]
    async with bot():
        await until(lambda: is_idle(services))
    assert "".join(stressed(api.sent)) == text
    assert [len(buttons_of(part)) for part in api.sent] == [0, 0, 1]


async def test_a_link_that_telegram_refuses_is_spelt_out_instead(api, bot, services):
    good, bad = "https://help.example.com/cards", "http://intranet/cards"
    await post(services, Message.marked("Cards", "link", good), Message.marked("Wiki", "link", bad))
    async with bot():
        sent = await api.replies(2)
    assert sent[0]["entities"] == [{"type": "text_link", "offset": 0, "length": 5, "url": good}]
    assert sent[1]["text"] == f"Wiki ({bad})"


async def test_a_refused_reply_is_never_sent_again_unchanged(api, bot, services):
    api.failures["sendMessage"] = [400, 400]
    await post(services, Message(text="refused", marks=(Mark(kind="reason", start=0, end=2),)), Message(text="next"))
    async with bot():
        await api.replies(1)
    tried = [(call["text"], bool(call.get("entities"))) for call in api.calls["sendMessage"]]
    assert tried == [("refused", True), ("refused", False), ("next", False)]


@pytest.mark.parametrize("as_timedelta", ["0", "1"])
async def test_a_429_holds_up_its_own_chat_only(api, bot, services, monkeypatch, as_timedelta):
    monkeypatch.setenv("PTB_TIMEDELTA", as_timedelta)
    api.failures["sendMessage"] = [429]
    await post(services, Message(text="one"), Message(text="two"))
    async with bot():
        await until(lambda: api.calls["sendMessage"])
        await post(services, Message(text="other"), chat=2)
        sent = await api.replies(3)
    assert [message["text"] for message in sent] == ["other", "one", "two"]


async def test_a_groups_limit_is_kept_without_being_told(api, bot, services, monkeypatch):
    monkeypatch.setattr(pace, "GROUP_LIMIT", (3, 60.0))
    await post(services, *(Message(text=str(number)) for number in range(4)), chat=-100)
    async with bot():
        await api.replies(3)
        await post(services, Message(text="elsewhere"), Message(text="too"))
        sent = await api.replies(5)
    assert [message["text"] for message in sent] == ["0", "1", "2", "elsewhere", "too"]


async def test_a_slow_answer_keeps_its_chats_order_and_holds_up_no_other(api, bot, script):
    api.push("slow")
    api.push("after")
    api.push("other", chat=2)
    async with bot():
        await api.replies(1)
        script.unblocked.set()
        assert stressed(await api.replies(3)) == ["other", "slow", "after"]


async def test_a_call_that_hangs_gives_up_its_turn(api, bot, monkeypatch):
    monkeypatch.setattr(pace, "PATIENCE_SECONDS", 0.05)
    api.held[1] = asyncio.Event()
    api.push("hangs")
    api.push("after")
    async with bot():
        await api.replies(1)
        api.push("other", chat=2)
        await api.replies(2)
        api.held[1].set()
        assert stressed(await api.replies(3)) == ["hangs", "other", "after"]


@pytest.mark.parametrize("senders", [1, 3])
async def test_only_so_many_replies_are_ever_sent_and_not_yet_recorded(api, bot, services, monkeypatch, senders):
    monkeypatch.setattr(pace, "PATIENCE_SECONDS", 60)
    monkeypatch.setenv("VISAO_TELEGRAM_SENDERS", str(senders))
    for chat in range(1, 6):
        api.held[chat] = asyncio.Event()
        await post(services, Message(text=str(chat)), chat=chat)
    async with bot():
        await api.replies(senders)
        await asyncio.sleep(0.2)  # room for one too many
        assert len(api.sent) == senders


async def test_a_403_drops_that_chats_waiting_replies_until_the_customer_is_back(api, bot, services):
    api.blocked.add(1)
    await post(services, Message(text="blocked"), Message(text="waiting"))
    async with bot():
        await until(lambda: is_idle(services))
        api.blocked.clear()
        api.push("back")
        assert stressed(await api.replies(1)) == ["back"]
    assert len(api.calls["sendMessage"]) == 2


async def test_news_of_a_block_drops_them_without_a_call(api, bot, services):
    await post(services, Message(text="waiting"))
    (item,) = services.desk.outbox.claim("telegram", "an earlier attempt", 1, [])
    await services.desk.outbox.put_off(item, 600)
    api.block(1)
    async with bot():
        await until(lambda: not api.updates and is_idle(services))
    assert not api.calls["sendMessage"]


async def test_a_stop_lets_the_answer_under_way_reach_its_customer(api, bot, script, monkeypatch):
    monkeypatch.setattr(worker, "GRACE_SECONDS", 30)
    monkeypatch.setattr(relay, "DRAIN_SECONDS", 5)
    api.push("slow")
    async with bot():
        await until(lambda: script.turns)
        asyncio.get_running_loop().call_later(0.2, script.unblocked.set)
    assert stressed(api.sent) == ["slow"]


@pytest.mark.parametrize("senders", ["1", "10"])
async def test_a_burst_stays_within_telegrams_limits(api, services, monkeypatch, senders):
    monkeypatch.setenv("VISAO_TELEGRAM_SENDERS", senders)
    api.limits_rate = True
    for chat in range(1, 21):
        await post(services, Message(text=f"{chat} one"), Message(text=f"{chat} two"), chat=chat)
    for chat in range(21, 41):
        await post(services, Message(text=str(chat)), chat=chat)
    async with gateway(services, attach):
        await api.replies(60)
    assert api.floods == 0
