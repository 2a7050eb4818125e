"""The agent bot, with the real Assistant and database, against a stand-in Chatwoot."""

import html
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from actions.messages import Message
from bot.chatwoot.channel import attach
from bot.chatwoot.markdown import markdown_of
from language.replies import REPLIES
from models.errors import VisaoError
from tests.bot.channels import gateway, hurry, is_idle, stored_bytes
from tests.bot.fake_chatwoot import PATH, SECRET, TOKEN, FakeChatwoot, signed
from tests.bot.waiting import until

EN = REPLIES["en"]


@pytest.fixture
async def chatwoot(aiohttp_server, monkeypatch, tmp_path):
    chatwoot = FakeChatwoot()
    hurry(monkeypatch)
    monkeypatch.chdir(tmp_path)  # away from a developer's .env
    monkeypatch.setenv("VISAO_CHATWOOT_URL", str((await aiohttp_server(chatwoot.app)).make_url("/")))
    monkeypatch.setenv("VISAO_CHATWOOT_TOKEN", TOKEN)
    monkeypatch.setenv("VISAO_CHATWOOT_SECRET", SECRET)
    return chatwoot


@pytest.fixture
async def bot(chatwoot, services):
    async with gateway(services, attach) as chatwoot.client:
        yield chatwoot


def stressed(messages):
    return [reason for message in messages for reason in re.findall(r"\*\*(.+?)\*\*", message["content"])]


def rendered(markdown):
    return MarkdownIt("commonmark").enable(["strikethrough", "table"]).render(markdown)


async def test_a_question_is_answered_once_and_the_bots_own_reply_not_at_all(bot, services, script):
    event = bot.event("my card")
    assert [await bot.deliver(event) for _ in range(3)] == [200] * 3
    await until(lambda: bot.messages and is_idle(services))
    (reply,) = bot.messages
    assert (reply["conversation"], reply["message_type"], reply["private"]) == (7, "outgoing", False)
    assert "> 😀 about **my card**" in reply["content"]
    assert len(script.turns) == 1


async def test_only_a_customers_message_in_a_pending_conversation_is_answered(bot, script):
    await bot.write("a note", private=True)
    await bot.write("from staff", message_type="outgoing")
    await bot.write("a greeting", message_type="template")
    await bot.write("was read", event="message_updated")
    assert await bot.deliver({"event": "conversation_opened", "id": 7, "messages": [{"message_type": 0}]}) == 200
    for status in ("open", "resolved", "snoozed", "pending"):
        bot.status[7] = status
        await bot.write(status)
    await bot.replies(1)
    assert [text for _, text in script.turns] == ["pending"]


async def test_an_attachment_gets_a_kind_word_in_the_browsers_language(bot):
    bot.language = "th"
    await bot.write(None, attachments=[{"id": 1, "file_type": "image"}])
    assert (await bot.replies(1))[0]["content"] == markdown_of(Message(text=REPLIES["th"].text_only))


async def test_the_webhook_returns_before_the_answer_and_stores_only_masked_text(chatwoot, make_services, script):
    first = make_services()
    async with gateway(first, attach) as chatwoot.client:
        await chatwoot.write("slow card 4111111111111111")
        assert b"slow card" in stored_bytes(first)
        assert not re.search(b"4111111111111111|lan@example.com|Lan Tran", stored_bytes(first))
    script.unblocked.set()
    async with gateway(make_services(), attach) as chatwoot.client:
        assert stressed(await chatwoot.replies(1))[0].startswith("slow card")


async def test_the_website_has_buttons_and_context_is_ours_for_each_conversation(bot):
    await bot.write("first")
    (reply,) = await bot.replies(1)
    bot.channel = "Channel::Sms"
    await bot.write("second", conversation=8)
    assert "content_type" not in (await bot.replies(2))[1]
    await bot.choose(reply, reply["content_attributes"]["items"][0])
    assert stressed(await bot.replies(3)) == ["first", "second", "the reason of first"]


async def test_a_hand_off_is_a_reply_a_note_and_an_opened_conversation_until_it_is_handed_back(bot, services):
    bot.failures["toggle_status"] = [500]
    await bot.write("/human")
    await until(lambda: bot.status[7] == "open" and is_idle(services))
    said = [(message["content"], message["private"]) for message in bot.messages]
    assert said == [("A person will reply.", False), (EN.hand_off_note, True)]
    assert bot.calls[-1] == (7, "toggle_status", {"status": "open"})
    assert not services.desk.handoffs.queue()
    await bot.write("for staff")
    bot.status[7] = "pending"
    await bot.write("for the bot")
    assert stressed(await bot.replies(3)) == ["for the bot"]


@pytest.mark.parametrize("is_old", [False, True])
async def test_fraud_is_handed_off_as_urgent_where_a_bot_may_say_so(bot, is_old):
    bot.failures["toggle_priority"] = [401] * is_old
    await bot.write("fraud on my card")
    await until(lambda: bot.status[7] == "open")
    assert bot.messages[-1]["content"] == EN.urgent_note
    assert ((7, "toggle_priority", {"priority": "urgent"}) in bot.calls) != is_old


async def test_the_bot_does_not_talk_over_staff_who_step_in(bot, services, script):
    bot.failures["messages"] = [500] * 10_000
    await bot.write("waiting")
    await until(lambda: len(bot.failures["messages"]) < 10_000)
    bot.status[7] = "open"
    await bot.write("Hello, this is Mai.", message_type="outgoing")
    assert is_idle(services)


async def test_passing_failures_keep_the_order_and_a_deleted_conversation_is_let_go(bot, caplog):
    bot.failures["messages"] = [404, 429, 502, 401, 302]
    for text in ("deleted", "one", "two"):
        await bot.write(text)
    assert stressed(await bot.replies(2)) == ["one", "two"]
    assert "VISAO_CHATWOOT_TOKEN" in caplog.text
    assert TOKEN not in caplog.text


async def test_a_full_inbox_gives_the_status_that_chatwoot_retries(chatwoot, make_services, monkeypatch):
    monkeypatch.setattr("desk.desk.MAX_INBOX_ITEMS", 1)
    async with gateway(make_services(), attach) as chatwoot.client:
        assert [await chatwoot.deliver(chatwoot.event("slow")) for _ in range(2)] == [200, 500]


async def test_a_webhook_must_be_signed_with_the_secret_and_fresh(bot, services):
    body = json.dumps(bot.event("forged")).encode()
    wrong = [{}, signed(body, TOKEN), signed(body + b" "), signed(body, age=310), signed(body, age=-310)]
    wrong += [{**signed(body), name: "๑๒๓"} for name in signed(body)]
    assert {(await bot.client.post(PATH, data=body, headers=headers)).status for headers in wrong} == {401}
    for bad in (b"\xff", b"[]", b"[" * 100_000, b'{"event": "message_created"}'):
        assert (await bot.client.post(PATH, data=bad, headers=signed(bad))).status == 400
    assert is_idle(services)
    assert not bot.calls


async def test_an_older_chatwoot_proves_itself_with_a_secret_address(chatwoot, services, monkeypatch):
    monkeypatch.delenv("VISAO_CHATWOOT_SECRET")
    with pytest.raises(VisaoError, match="VISAO_CHATWOOT_SECRET"):
        async with gateway(services, attach):
            pass
    monkeypatch.setenv("VISAO_CHATWOOT_URL_SECRET", "a-long-secret-address")
    async with gateway(services, attach) as client:
        queries = ("", "?secret=guess", "?secret=a-long-secret-address")
        responses = [await client.post(PATH + query, json=chatwoot.event("slow")) for query in queries]
    assert [response.status for response in responses] == [401, 401, 200]


def test_a_quote_is_set_apart_and_its_source_is_a_link():
    quote = Message.joined("", "Late, ", Message.marked("(as the bank)", "reason"), "says.\n- Wait")
    quote = quote.but(marks=(*quote.marks, *Message.marked(quote.text, "quote").marks))
    link = Message.marked("Refunds [new]", "link", "https://example.com/a_(b)?c={{d}}&copy;")
    assert rendered(markdown_of(Message.joined("\n", "Here:", quote, link))) == (
        "<p>Here:</p>\n<blockquote>\n<p>Late, (<strong>as the bank</strong>)says.\n- Wait</p>\n</blockquote>\n"
        '<p><a href="https://example.com/a_%28b%29?c=%7B%7Bd%7D%7D&amp;copy%3B">Refunds [new]</a></p>\n'
    )


_PIECES = [*"\\`*_[]()<>{}%~&;#+-=|!.:1 \n", "a", "ที่", "amp", "{{contact.email}}", "![a](b)", "---", "    "]
_TEXTS = st.lists(st.sampled_from(_PIECES), max_size=8).map("".join)


@given(_TEXTS, _TEXTS, _TEXTS, st.sampled_from([("reason", None), ("link", "https://a.example/"), ("quote", None)]))
def test_a_documents_text_is_never_markup_or_liquid(before, within, after, mark):
    message = Message.joined("", before, Message.marked(within, *mark), after)
    markdown = markdown_of(message)
    page = re.sub(r'</?(p|blockquote|strong|a)>|<a href="https://a.example/">', "", rendered(markdown))
    assert "<" not in page
    assert html.unescape(page).split() == message.text.split()
    assert not re.search(r"\{[{%]", markdown)
