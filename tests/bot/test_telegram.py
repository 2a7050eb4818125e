"""The real python-telegram-bot against a fake Bot API server."""

import asyncio
import logging
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from actions.messages import Mark, Message
from bot.assistant import Unavailable
from bot.console import RedactingFormatter, hide_from_logs
from bot.rate_limit import RateLimit
from bot.telegram import channel
from bot.telegram.outgoing import parts_of
from language.question import MAX_QUESTION_CHARS
from language.replies import REPLIES
from models.errors import VisaoError
from tests.bot.fake_bot_api import ME, TOKEN, FakeBotApi, utf16_slice
from tests.bot.waiting import until

EN = REPLIES["en"]
GROUP = -100


@pytest.fixture
def api():
    return FakeBotApi()


@pytest.fixture
async def bot(api, aiohttp_server, backend, tmp_path, monkeypatch):
    monkeypatch.setattr(channel, "FIRST_PAUSE_SECONDS", 0.01)
    url = str((await aiohttp_server(api.app)).make_url("/"))

    def running(token=TOKEN, rate_limit="off"):
        return channel.telegram_channel(token, url, backend.assistant, RateLimit(rate_limit), tmp_path / "inbox")

    return running


def stressed(sent):
    return [utf16_slice(m["text"], e) for m in sent for e in m.get("entities", []) if e["type"] == "bold"]


async def test_a_reply_is_plain_text_with_entities_and_a_button(api, bot):
    api.push("my_card *fails*")
    async with bot():
        (reply,) = await api.replies(1)
    assert stressed([reply]) == ["my_card *fails*"]
    assert "parse_mode" not in reply
    assert reply["reply_markup"]["keyboard"] == [[{"text": EN.why_is_that}]]


async def test_a_wrong_token_is_one_message_without_the_token(bot):
    with pytest.raises(VisaoError, match="BotFather") as raised:
        async with bot("1:wrong-secret"):
            pass
    assert "wrong-secret" not in str(raised.value)


def test_logs_hide_the_token_even_in_a_traceback():
    error = ValueError(f"/bot{TOKEN}/getMe")
    record = logging.LogRecord("any", logging.ERROR, "", 0, "%s", (TOKEN,), (ValueError, error, None))
    hide_from_logs(TOKEN)
    line = RedactingFormatter().format(record)
    assert TOKEN not in line
    assert line.count("[hidden]") == 2


async def test_what_is_not_a_question_gets_its_own_reply_or_none(api, bot, backend):
    api.push("edited", kind="edited_message")
    api.push(new_chat_title="Renamed")
    api.push("/start", language="th")
    api.push(photo=[{"file_id": "a", "file_unique_id": "a", "width": 1, "height": 1}])
    api.push("a" * (MAX_QUESTION_CHARS + 1))
    api.push("/restart")
    api.push("/why")
    api.push(caption="a caption", photo=[{"file_id": "a", "file_unique_id": "a", "width": 1, "height": 1}])
    async with bot():
        sent = await api.replies(6)
    too_long = EN.too_long.format(limit=MAX_QUESTION_CHARS)
    assert [reply["text"] for reply in sent[:3]] == [REPLIES["th"].greeting, EN.text_only, too_long]
    assert [text for _, text in backend.turns] == ["/restart", EN.why_is_that, "a caption"]


async def test_in_a_group_it_answers_only_when_addressed_and_keeps_people_and_topics_apart(api, bot, backend):
    ours = {"message_id": 1, "date": 1, "chat": {"id": GROUP, "type": "supergroup"}, "from": ME}
    api.push("just chatting", chat=GROUP, user=1)
    api.push("/why@other_bot not ours", chat=GROUP, user=1)
    api.push("@help_bot_two not ours", chat=GROUP, user=1)
    first = api.push("/why@Help_Bot one", chat=GROUP, user=1)
    api.push("@help_bot two", chat=GROUP, user=2, message_thread_id=9)
    api.push("three", chat=GROUP, user=1, reply_to_message=ours, message_thread_id=7, is_topic_message=True)
    async with bot():
        sent = await api.replies(3)
    assert stressed(sent) == ["one", "two", "three"]
    assert [reply.get("message_thread_id") for reply in sent] == [None, None, 7]
    assert sent[0]["reply_parameters"]["message_id"] == first
    assert len({conversation for conversation, _ in backend.turns}) == 3


async def test_a_slow_chat_keeps_its_order_and_holds_up_no_other(api, bot, backend):
    api.push("slow")
    api.push("after")
    async with bot():
        await until(lambda: backend.turns)
        api.push("other", chat=2)
        await api.replies(1)
        backend.unblocked.set()
        assert stressed(await api.replies(3)) == ["other", "slow", "after"]


async def test_an_acknowledged_question_survives_a_restart_and_none_is_answered_twice(api, bot, backend):
    done = api.push("done")
    api.push("slow")
    async with bot():
        await until(lambda: len(backend.turns) == 2 and not api.updates)
    backend.unblocked.set()
    api.push("done", update_id=done)
    api.push("new")
    async with bot():
        assert stressed(await api.replies(3)) == ["done", "slow", "new"]


async def test_numbering_may_restart_lower(api, bot):
    api.push("before")
    async with bot():
        await api.replies(1)
        await asyncio.sleep(1)  # stands for the idle week: some polls come back empty
        api.push("after", update_id=5)
        assert stressed(await api.replies(2)) == ["before", "after"]


async def test_outages_and_flood_limits_lose_nothing(api, bot):
    api.failures.update(getMe=[502, 502], getUpdates=[500, 409, 429], sendMessage=[429, 502])
    api.push("one")
    api.push("two")
    async with bot():
        assert stressed(await api.replies(2)) == ["one", "two"]


async def test_a_refused_reply_is_not_sent_again(api, bot):
    api.failures["sendMessage"] = [400]
    api.push("refused")
    api.push("next")
    async with bot():
        assert stressed(await api.replies(1)) == ["next"]


async def test_a_block_drops_that_chats_waiting_messages(api, bot, backend):
    api.failures["sendMessage"] = [403]
    api.push("blocked")
    api.push("waiting")
    async with bot():
        await until(lambda: not api.failures["sendMessage"])
        api.push("other", chat=2)
        await api.replies(1)
    assert [text for _, text in backend.turns] == ["blocked", "other"]


async def test_a_lasting_conflict_names_both_causes_and_stops_polling(api, bot, caplog):
    api.failures["getUpdates"] = [409] * (channel.MAX_CONFLICTS + 1)
    async with bot():
        await until(lambda: "has stopped" in caplog.text)
    assert "polling" in caplog.messages[-1]
    assert "webhook" in caplog.messages[-1]
    assert len(api.failures["getUpdates"]) == 1


@pytest.mark.parametrize("failure", [Unavailable("down"), RuntimeError("a bug")])
async def test_a_failure_gets_an_honest_reply_in_the_askers_language(api, bot, backend, failure):
    backend.failure = failure
    api.push("Vì sao thẻ bị khóa?")
    async with bot():
        assert (await api.replies(1))[0]["text"] == REPLIES["vi"].unavailable


async def test_a_flood_gets_one_warning(api, bot):
    for text in ("one", "two", "three", "four"):
        api.push(
            text,
            chat=GROUP,
            user=1,
            reply_to_message={"message_id": 1, "date": 1, "from": ME, "chat": {"id": GROUP, "type": "group"}},
        )
    api.push("/why last", chat=GROUP, user=2)
    async with bot(rate_limit="1/minute"):
        sent = await api.replies(3)
    assert stressed(sent) == ["one", "last"]
    assert sent[1]["text"] == EN.too_fast


def test_a_long_text_is_cut_between_sentences():
    assert [part.text for part in parts_of(Message(text="One two. Three four five."), 18)] == [
        "One two. ",
        "Three four five.",
    ]


@given(st.lists(st.sampled_from(["a", "ที่", "😀", "e\u0301", ". b", " c", "\nd"]), min_size=1).map("".join))
def test_parts_fit_lose_nothing_and_keep_their_marks(text):
    parts = list(parts_of(Message(text=text, marks=(Mark(kind="reason", start=0, end=len(text)),)), 12))
    assert "".join(part.text for part in parts) == text
    for part in parts:
        assert len(part.text.encode("utf-16-le")) <= 24
        assert not unicodedata.category(part.text[0]).startswith("M")
        assert utf16_slice(part.text, part.entities[0].to_dict()) == part.text
