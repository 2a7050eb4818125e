"""What the bot makes of each kind of update in a private chat."""

import asyncio

import pytest

from bot import relay
from bot.assistant import Unavailable
from bot.telegram.incoming import MENU
from language.question import MAX_QUESTION_CHARS
from language.replies import REPLIES
from tests.bot.channels import is_idle, stored_bytes
from tests.bot.fake_bot_api import ME, PHOTO, buttons_of, chat_of, person, stressed
from tests.bot.waiting import until

EN = REPLIES["en"]
CARD = "4111111111111111"


def texts(messages):
    return [message["text"] for message in messages]


async def test_a_quote_is_plain_text_with_entities_in_utf_16(api, bot):
    api.push("my_card *fails* <b>")
    async with bot():
        (reply,) = await api.replies(1)
    assert "😀" in reply["text"]
    assert stressed([reply]) == ["my_card *fails* <b>"]
    assert "parse_mode" not in reply
    assert "reply_parameters" not in reply


async def test_a_button_with_a_thai_title_fits_and_works_and_every_press_is_answered(api, bot):
    api.push("ทำไมบัตรถูกระงับ")
    async with bot():
        (reply,) = await api.replies(1)
        why = buttons_of(reply)[0]
        api.press(reply, why)
        api.press(reply, {"callback_data": "1 /forget"})
        api.press({"chat": chat_of(1), "message_id": reply["message_id"], "date": 0}, why)  # too old to be shown
        sent = await api.replies(3)
        await until(lambda: len(api.calls["answerCallbackQuery"]) == 3)
    assert why["text"] == REPLIES["th"].why_is_that
    assert stressed(sent[1:]) == ["the reason of ทำไมบัตรถูกระงับ"] * 2
    assert sorted(call.get("text", "") for call in api.calls["answerCallbackQuery"]) == ["", "", EN.button_expired]


async def test_commands_and_captions_reach_the_dialogue_as_text(api, bot, script):
    for text in ("/start from-an-advert", "/HELP@help_bot", "/why", "/why was it\nlate", "/restart now", "/human"):
        api.push(text)
    api.push(caption="a caption", photo=PHOTO)
    async with bot():
        await api.replies(7)
    said = ["/start", "/help", "/why", "was it\nlate", "/restart now", "/human", "a caption"]
    assert [text for _, text in script.turns] == said


async def test_what_is_no_question_gets_a_kind_word_in_the_conversations_language_or_nothing(api, bot, services):
    file = {"file_id": "a", "file_unique_id": "a"}
    sticker = {**file, "width": 1, "height": 1, "is_animated": False, "is_video": False, "type": "regular"}
    api.push("edited", kind="edited_message")
    api.push(new_chat_title="Renamed")
    api.push_update("message", {"text": "no chat, so the library cannot read it", "date": "never"})
    api.push(photo=PHOTO, language="th")
    api.push("a" * (MAX_QUESTION_CHARS + 1))
    api.push("Vì sao thẻ bị khóa?")
    api.push(sticker=sticker)
    api.push(voice={**file, "duration": 1})
    async with bot():
        sent = await api.replies(5)
    assert texts(sent[:2]) == [REPLIES["th"].text_only, services.wording.replies("en").too_long]
    assert texts(sent[3:]) == [REPLIES["vi"].text_only] * 2


async def test_the_menu_is_published_in_each_language(api, bot):
    async with bot():
        await until(lambda: len(api.calls["setMyCommands"]) == len(REPLIES))
    menus = {call.get("language_code"): call["commands"] for call in api.calls["setMyCommands"]}
    assert menus.keys() == {None, "vi", "th"}
    assert [command["command"] for command in menus["th"]] == list(MENU)
    assert menus["vi"][-1]["description"] == REPLIES["vi"].menu_forget


async def test_it_shows_typing_and_meanwhile_has_stored_only_masked_text(api, bot, services):
    quoted = {"message_id": 1, "date": 1, "chat": chat_of(1), "from": ME, "text": "a quoted secret"}
    sender = {**person(1), "first_name": "Lanh Tran"}
    api.push(f"slow card {CARD}", reply_to_message=quoted, **{"from": sender})
    async with bot():
        await until(lambda: api.calls["sendChatAction"])
        stored = stored_bytes(services)
    assert api.calls["sendChatAction"][0]["action"] == "typing"
    assert b"slow card" in stored
    assert [text for text in (CARD, "a quoted secret", "Lanh Tran") if text.encode() in stored] == []


async def test_forget_erases_what_came_before_and_keeps_the_question_after_it(api, bot, services):
    first = api.push("my divorce")
    async with bot():
        await api.replies(1)
        api.push("/forget")
        api.push("a new one")
        api.push("my divorce", update_id=first)  # delivered again
        sent = await api.replies(3)
        await until(lambda: is_idle(services))
    assert sent[1]["text"] == EN.forgotten
    assert stressed(sent) == ["my divorce", "a new one"]
    assert b"divorce" not in stored_bytes(services)


async def test_a_flood_gets_one_warning(api, bot, make_services, monkeypatch):
    services = make_services(rate_limit="1/minute")
    now = services.desk.database.clock()
    monkeypatch.setattr(services.desk.database, "clock", lambda: now)
    for text in ("one", "two", "three", "four"):
        api.push(text)
    async with bot(services):
        await until(lambda: len(api.sent) >= 2 and is_idle(services))
    assert stressed(api.sent) == ["one"]
    assert texts(api.sent[1:]) == [EN.too_fast]


async def test_a_bug_gets_an_honest_reply_in_the_askers_language(api, bot, script):
    script.failure = RuntimeError("a bug")
    api.push("Vì sao thẻ bị khóa?")
    async with bot():
        assert texts(await api.replies(1)) == [REPLIES["vi"].unavailable]


@pytest.mark.parametrize("is_ready", [False, True])
async def test_an_outage_gets_one_notice_and_then_the_answer(api, bot, script, monkeypatch, is_ready):
    monkeypatch.setattr(relay, "DELAY_NOTICE_SECONDS", 0)
    monkeypatch.setattr(relay, "GIVE_UP_SECONDS", 300 if is_ready else 0)
    script.ready, script.failure = is_ready, Unavailable("down")
    api.push("kept")
    async with bot():
        await api.replies(1)
        await asyncio.sleep(0.2)  # several more attempts
        script.ready, script.failure = True, None
        sent = await api.replies(2)
    assert sent[0]["text"] == EN.delayed
    assert stressed(sent[1:]) == ["kept"]


async def test_a_message_that_always_fails_is_given_up_honestly(api, bot, script, monkeypatch):
    monkeypatch.setattr(relay, "GIVE_UP_SECONDS", 0.1)
    script.failure = Unavailable("this one fails")
    api.push("poison")
    async with bot():
        assert texts(await api.replies(1)) == [EN.unavailable]
    assert len(script.turns) > 1
