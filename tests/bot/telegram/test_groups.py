"""Groups, forum topics and the staff's chat."""

import pytest

from bot import upkeep
from bot.telegram.channel import attach
from language.replies import REPLIES
from models.errors import VisaoError
from tests.bot.channels import gateway, is_idle
from tests.bot.fake_bot_api import ME, buttons_of, chat_of, stressed
from tests.bot.waiting import until

GROUP, SUPERGROUP, STAFF = -100, -1001234567890123, -5
OURS = {"message_id": 1, "date": 1, "chat": chat_of(GROUP), "from": ME}
ANONYMOUS = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}


@pytest.fixture
def services(make_services):
    return make_services(staffing={"telegram_staff_chat": STAFF})


@pytest.fixture
def staffed_bot(bot, services):
    return lambda: gateway(services, lambda app, services: (attach(app, services), upkeep.attach(app, services)))


def to(chat, api):
    return [message for message in api.sent if message["chat"]["id"] == chat]


async def test_it_answers_only_when_addressed_and_keeps_people_and_topics_apart(api, bot, script):
    opening = {**OURS, "forum_topic_created": {"name": "Cards", "icon_color": 1}}
    in_topic = {"message_thread_id": 7, "is_topic_message": True}
    for text in ("just chatting", "/why@other_bot not ours", "@help_bot_two not ours", "/roll", "me@help_bot"):
        api.push(text, chat=GROUP, user=1)
    api.push("chatting in a topic", chat=GROUP, user=1, reply_to_message=opening, **in_topic)
    api.push("@help_bot a bot", chat=GROUP, **{"from": {**ME, "id": 9}})
    api.push("@help_bot a channel's post", chat=GROUP, sender_chat=chat_of(-9), is_automatic_forward=True)
    first = api.push("/why@Help_Bot one", chat=GROUP, user=1)
    api.push("@help_bot two", chat=GROUP, user=2, message_thread_id=9)
    api.push("three", chat=GROUP, user=1, reply_to_message=OURS, **in_topic)
    api.push("/why", chat=GROUP, user=1)
    async with bot():
        sent = await api.replies(4)
    assert stressed(sent) == ["one", "two", "three", "the reason of one"]
    assert [reply.get("message_thread_id") for reply in sent] == [None, None, 7, None]
    assert sent[0]["reply_parameters"]["message_id"] == first
    assert len({conversation for conversation, _ in script.turns}) == 3


async def test_a_button_is_only_its_askers(api, bot):
    api.push("/why mine", chat=GROUP, user=1)
    async with bot():
        (reply,) = await api.replies(1)
        why = buttons_of(reply)[0]
        api.press(reply, why, user=2)
        api.press(reply, {"callback_data": f"2{why['callback_data'][1:]}"}, user=2)  # altered by their client
        api.press(reply, why, user=1)
        sent = await api.replies(3)
        await until(lambda: len(api.calls["answerCallbackQuery"]) == 3)
    assert REPLIES["en"].not_your_button in [call.get("text") for call in api.calls["answerCallbackQuery"]]
    assert sent[1]["text"] == REPLIES["en"].button_expired
    assert stressed(sent) == ["mine", "the reason of mine"]


async def test_anonymous_admins_are_their_group_and_can_press_their_buttons(api, bot, services):
    for chat in (GROUP, SUPERGROUP):
        api.push(f"/why {chat}", chat=chat, sender_chat=chat_of(chat), **{"from": ANONYMOUS})
    async with bot():
        await api.replies(2)
        api.push("/forget", chat=GROUP, sender_chat=chat_of(GROUP), **{"from": ANONYMOUS})
        await api.replies(3)
        (reply,) = to(SUPERGROUP, api)
        api.press(reply, buttons_of(reply)[0], user=8)
        sent = await api.replies(4)
    assert stressed(sent[3:]) == [f"the reason of {stressed([reply])[0]}"]


async def test_a_group_that_becomes_a_supergroup_keeps_its_replies_and_context(api, bot):
    api.push("/why before", chat=GROUP, user=1)
    api.migrate(GROUP, SUPERGROUP)
    api.push("/why", chat=SUPERGROUP, user=1)
    async with bot():
        sent = await api.replies(2)
    assert stressed(to(SUPERGROUP, api)) == ["before", "the reason of before"]
    assert "reply_parameters" not in sent[0]


async def test_staff_learn_their_chats_id_and_are_never_answered_as_customers(api, bot, script):
    api.push("/why is the queue long", chat=STAFF, user=1)
    api.push("/id", chat=STAFF, user=1)
    api.migrate(STAFF, SUPERGROUP)
    api.push("@help_bot I will take it", chat=SUPERGROUP, user=1)
    api.push("/id@help_bot", chat=SUPERGROUP, user=1)
    async with bot():
        sent = await api.replies(2)
    assert [message["text"] for message in sent] == [f"VISAO_TELEGRAM_STAFF_CHAT={n}" for n in (STAFF, SUPERGROUP)]
    assert not script.turns


async def test_a_hand_off_notifies_staff_whose_replies_reach_the_topic(api, staffed_bot, services):
    in_topic = {"chat": GROUP, "user": 1, "message_thread_id": 7, "is_topic_message": True}
    api.push("/human", **in_topic)
    async with staffed_bot():
        await until(lambda: to(STAFF, api) and to(GROUP, api) and is_idle(services))
        (handoff,) = services.desk.handoffs.queue()
        services.desk.handoffs.claim(handoff.id, "Mai")
        api.push("/why are you slow", **in_topic)
        await until(lambda: not api.updates and is_idle(services))
        services.desk.handoffs.reply(handoff.id, "Mai", "Hello *there*")
        await until(lambda: "Hello *there*" in api.sent[-1]["text"])
    assert {message["message_thread_id"] for message in to(GROUP, api)} == {7}
    assert stressed(api.sent) == []


async def test_a_notice_that_cannot_be_posted_names_the_setting(api, staffed_bot, caplog):
    api.blocked.add(STAFF)
    api.push("/human")
    async with staffed_bot():
        await until(lambda: "Staff were not notified" in caplog.text)
    assert "VISAO_TELEGRAM_STAFF_CHAT" in caplog.text


async def test_a_staff_chat_needs_a_token(bot, monkeypatch):
    monkeypatch.delenv("VISAO_TELEGRAM_TOKEN")
    with pytest.raises(VisaoError, match="needs VISAO_TELEGRAM_TOKEN"):
        async with bot():
            pass
