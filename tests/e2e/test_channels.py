"""Telegram and Chatwoot together, through real Rasa and real models."""

from bot.bundle import DEMO_DOCUMENTS
from language.replies import REPLIES
from tests.bot import fake_bot_api, fake_chatwoot
from tests.bot.fake_bot_api import buttons_of, stressed
from tests.bot.waiting import until
from tests.e2e.channels import QUESTIONS, STAFF, serving_channels

EN = REPLIES["en"]
DOCUMENTS = "\n".join(path.read_text(encoding="utf-8") for path in DEMO_DOCUMENTS.rglob("*.*"))


async def test_both_channels_quote_reasons_follow_up_and_hand_off(tmp_path):
    async with serving_channels(tmp_path) as (server, telegram, chatwoot):

        async def reply_to(_update):
            return (await telegram.replies(len(telegram.sent) + 1))[-1]

        await chatwoot.write(QUESTIONS["vi"])
        for chat, language in enumerate(("th", "vi", "en"), start=1):
            reply = await reply_to(telegram.push(QUESTIONS[language], chat=chat))
            assert stressed([reply])[0] in DOCUMENTS
            buttons = {button["text"]: button for button in buttons_of(reply)}
            assert REPLIES[language].helpful in buttons
        assert "kept cold" in reply["text"]
        deeper = await reply_to(telegram.push("/why", chat=3))
        assert deeper["text"].startswith((EN.deeper_reason, EN.several_causes, EN.no_deeper_reason))
        assert (await reply_to(telegram.press(reply, buttons[EN.helpful])))["chat"]["id"] == 3
        assert (await reply_to(telegram.push("/start", chat=4, language="th")))["text"] == REPLIES["th"].greeting
        assert (await reply_to(telegram.push("/forget", chat=3)))["text"] == EN.forgotten
        telegram.push("/human", chat=2)
        await until(lambda: {message["chat"]["id"] for message in telegram.sent[-2:]} == {2, STAFF})

        (reply,) = await chatwoot.replies(1)
        assert "mã ưu đãi" in reply["content"]
        await chatwoot.write("cho mình nói chuyện với nhân viên")
        await until(lambda: chatwoot.status[7] == "open")
        assert chatwoot.messages[-1]["content"] == REPLIES["vi"].hand_off_note
    assert server.process.returncode == 0
    private = (fake_bot_api.TOKEN, fake_chatwoot.TOKEN, fake_chatwoot.SECRET, *QUESTIONS.values(), "Traceback")
    assert [text for text in private if text in server.log] == []
