"""Real Rasa on messages that it was not trained on. The engine is left out, so that hundreds take seconds."""

import json
import logging

import pytest
import pytest_asyncio

from actions.wording import Wording
from bot.assistant import Unavailable
from bot.bundle import ROOT
from bot.home import writable_folder
from bot.rasa_host.dialogue import running_dialogue
from bot.settings import Settings
from language.question import analyse
from tests.actions.samples import reason
from tests.actions.scripted import ScriptedEngine, answerer_of

pytestmark = pytest.mark.asyncio(loop_scope="module")

SAMPLE_SIZE = 400
WORDING = Wording()
EN = WORDING.replies("en")
ENGINE = ScriptedEngine(reason())


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    return tmp_path_factory.mktemp("logs")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def dialogue(logs):
    cache = writable_folder(Settings().cache, "VISAO_CACHE")
    async with running_dialogue(cache, logs, await answerer_of(ENGINE), WORDING) as running:
        yield running


async def test_questions_reach_the_documents_as_visao_ask_would_put_them(dialogue):
    files = sorted(ROOT.glob("models/corpus/companies/[a-s]*/questions.jsonl"))
    texts = [json.loads(line)["question"] for file in files for line in file.read_bytes().splitlines()]
    texts = texts[:: len(texts) // SAMPLE_SIZE]
    for text in texts:
        await dialogue.say("a", text, "en", {})
    missed = [text for text in texts if analyse(text) not in ENGINE.asked]
    assert len(missed) <= len(texts) // 200, missed


@pytest.mark.parametrize(
    "text",
    [
        "and why is that then?",
        "hmm, why's that",
        "sao lại thế?",
        "ua sao vay",
        "ทำไมล่ะ",
        "เพราะอะไรหรอคะ",
        "/why",
        " /WHY ",
    ],
)
async def test_a_bare_why_asks_for_the_reason_of_the_reason(dialogue, text):
    _, state = await dialogue.say("a", "Why is my refund late?", "en", {})
    assert (await dialogue.say("a", text, "en", state))[0].follow_up


@pytest.mark.parametrize(
    ("text", "wants"),
    [
        ("/human", "person"),
        ("I'd like to talk to a real person about my refund", "person"),
        ("cho mình gặp nhân viên về vụ hoàn tiền", "person"),
        ("ขอคุยกับเจ้าหน้าที่เรื่องคืนเงิน", "person"),
        ("I was scammed, let me talk to a human", "urgent"),
        ("Why did your agent say that I can't have a refund?", None),
        ("sao nhân viên không gọi lại cho tôi", None),
        ("ทำไมเจ้าหน้าที่ไม่โทรกลับ", None),
    ],
)
async def test_only_a_request_for_a_person_starts_a_hand_off(dialogue, text, wants):
    assert (await dialogue.say("a", text, "en", {}, staffed=True))[0].wants == wants


async def test_commands_and_buttons_do_what_they_say(dialogue):
    async def said(text, press=None):
        reply, _ = await dialogue.say("a", text, "en", {}, press=press and WORDING.button(press, "en"), staffed=True)
        return reply.messages[0].text.partition("\n")[0]

    assert await said("/start ref42") == EN.greeting
    assert EN.help.startswith(await said("/help"))
    assert await said("/why is my refund late") == EN.one_reason
    assert ENGINE.asked[-1] == analyse("why is my refund late")
    assert await said("", "helpful") == EN.feedback_thanks
    assert await said("", "unhelpful") == await said("that's not what I asked!") == EN.feedback_sorry
    assert await said("", "person") == EN.handoff_queued
    assert await said("", "why") == EN.nothing_to_explain
    assert await said("/ask_person please") != EN.greeting


async def test_no_short_follow_up_is_taken_for_small_talk(dialogue):
    rows = (ROOT / "tests/language/follow_ups.tsv").read_text(encoding="utf-8").splitlines()[1:]
    texts = [row.split("\t")[2] for row in rows]
    assert [text for text in texts if not (await dialogue.say("a", text, "en", {}))[0].answer] == []


async def test_the_state_stops_growing(dialogue):
    state, sizes = {}, []
    for text in ["Why is my refund late?", *["why?"] * 15]:
        _, state = await dialogue.say("a", text, "en", state)
        sizes.append(len(json.dumps(state)))
    assert sizes[-1] == sizes[-5]


async def test_a_failed_turn_is_reported_and_no_log_holds_its_text(dialogue, logs, monkeypatch, caplog):
    def fail(question):
        raise ValueError(question.text)

    monkeypatch.setattr(ENGINE, "examine", fail)
    with caplog.at_level(logging.INFO), pytest.raises(Unavailable):
        await dialogue.say("a", " ".join(["why is", "Zanzibar" * 2, "late"]), "en", {})
    written = caplog.text + (logs / "rasa.log").read_text()
    assert "ValueError" in written and "Failed to execute custom action" in written and "Zanzibar" * 2 not in written


async def test_a_question_asked_as_rasa_dies_is_answered_late_and_in_context(dialogue, monkeypatch):
    monkeypatch.setattr("bot.rasa_host.dialogue.TURN_SECONDS", 600)
    _, state = await dialogue.say("a", "Why is my refund late?", "en", {})
    (await dialogue._supervisor.server()).process.kill()
    reply, _ = await dialogue.say("a", "why?", "en", state)
    assert reply.follow_up and dialogue.ready
