import html
import re
from types import SimpleNamespace

import pytest

from desk.corrections import Corrections
from desk.corrector import Corrector
from evaluation.scoring import mark
from evaluation.sets import load_items
from tests.staff.desks import CARDS, MARKUP, stand_in_models

DECLINED = "Why was my card declined?"
LIMIT = "A card is declined because its daily limit is reached."


async def save(office, wordings=DECLINED, *quotes, **fields):
    """Fill in the form, ticking the sentences that begin with `quotes`."""
    form = await (await office.post("/corrections/edit", wordings=DECLINED)).text()
    offered = re.findall(r'name="pick" value="([^"]+)"><span[^>]*>([^<]+)', form)
    picks = [("pick", html.unescape(value)) for value, text in offered if text.startswith(quotes)]
    return await office.post("/corrections/edit", *picks, wordings=wordings, action="save", **fields)


def newest(office):
    return Corrections(office.services.desk.database).newest_first()[0].id


async def test_a_picked_sentence_answers_at_once_and_slices_its_document(make_office, database_url):
    office = await make_office(database_url=database_url)
    await office.sign_in()
    assert office.corrected(DECLINED) is None
    assert "In force" in await (await save(office, DECLINED, "A card")).text()
    (reason,) = office.corrected("why is my card declined").reasons
    assert (reason.quote, reason.source, reason.section) == (LIMIT, "cards.md", "Declined payments")
    assert CARDS[reason.start : reason.end] == reason.text == "its daily limit is reached"
    assert office.corrected("Why was my transfer declined?") is None

    await office.post(f"/corrections/{newest(office)}/delete")
    assert office.corrected(DECLINED) is None


async def test_neighbours_make_one_quote_and_others_further_causes(office):
    await save(office, DECLINED, "A card", "The limit", "Shops")
    quotes = [reason.quote for reason in office.corrected(DECLINED).reasons]
    assert quotes == [f"{LIMIT} The limit resets at midnight.", "Shops abroad may refuse it too."]


@pytest.mark.parametrize(
    "edited",
    [
        CARDS.replace("daily", "monthly"),
        CARDS.replace(LIMIT, f"This is no longer true: {LIMIT}"),
        CARDS.replace("Declined payments", "Rules until 2020"),
        f"---\ninternal: true\n---\n{CARDS}",
        None,
    ],
    ids=["quote", "paragraph", "heading", "internal", "removed"],
)
async def test_a_correction_pauses_while_its_text_is_changed_gone_or_internal(office, edited):
    await save(office, DECLINED, "A card")
    office.index({"cards.md": edited, "other.md": "We open at nine."})
    assert office.corrected(DECLINED) is None
    assert "Paused" in await office.read("/corrections")
    assert (await office.post(f"/corrections/{newest(office)}/confirm")).status == 400
    assert await office.read("/export/regression.jsonl") == ""
    office.index({"cards.md": CARDS})
    assert office.corrected(DECLINED).reasons[0].quote == LIMIT


async def test_an_edit_elsewhere_is_flagged_and_offsets_follow_it(office):
    await save(office, DECLINED, "A card")
    moved = CARDS.replace("# Cards\n", "# Cards\n\nWelcome.\n")
    office.index({"cards.md": moved})
    (reason,) = office.corrected(DECLINED).reasons
    assert moved[reason.start : reason.end] == reason.text
    assert "Source changed" in await office.read("/corrections")
    assert "In force" in await (await office.post(f"/corrections/{newest(office)}/confirm")).text()


async def test_a_written_answer_is_a_document_that_goes_with_its_correction(office):
    def written():
        return sum(source.documents for source in office.services.store.sources() if source.kind == "written")

    page = await save(office, mode="write", title=MARKUP, text=f"The\u0301 bank\r\n\r\n# says {MARKUP}")
    assert MARKUP not in await page.text()
    (reason,) = office.corrected(DECLINED).reasons
    assert reason.quote == f"Thé bank # says {MARKUP}"
    assert office.services.store.public_document(reason.source, "").text[reason.start : reason.end] == reason.text

    assert "Thé bank" in await office.read(f"/corrections/edit?correction={newest(office)}")
    await save(office, mode="write", title="Cards", text="It is frozen.", correction=newest(office))
    assert (office.corrected(DECLINED).reasons[0].quote, written()) == ("It is frozen.", 1)
    await office.post(f"/corrections/{newest(office)}/delete")
    assert (office.corrected(DECLINED), written()) == (None, 0)


async def test_verdicts_denials_and_silence_make_a_regression_set_that_they_pass(office, tmp_path):
    await save(office, DECLINED, "Shops")
    await save(office, f"{DECLINED}\r\nVì sao thẻ bị từ chối?", "A card", "Shops")
    await save(office, "Is a new card free?", "Replacing", stance="no")
    await save(office, "Why do withdrawals cost money?", "Cash", stance="denies")
    await save(office, "Why is the sky blue?", mode="decline")
    (tmp_path / "set.jsonl").write_text(await office.read("/export/regression.jsonl"))
    items = load_items(tmp_path / "set.jsonl")
    answers = [office.corrected(item.question) for item in items]
    assert [(each.status, each.verdict, len(each.reasons)) for each in answers] == [
        ("no_answer", None, 0),
        ("contradicted", None, 1),
        ("answered", "no", 1),
        ("answered", None, 2),
        ("answered", None, 2),
    ]
    assert set(map(mark, items, answers)) == {"right"}


@pytest.mark.parametrize(
    ("wordings", "fields", "message"),
    [
        ("", {}, "Give 1 to 30 wordings"),
        ("???", {}, "has no letters"),
        (DECLINED, {"mode": "pick"}, "Tick 1 to 10 sentences"),
        (DECLINED, {"title": " "}, "Give the answer a title"),
        (DECLINED, {"text": "Kept. " * 80}, "this one has 479"),
        ("Is a new card free?", {}, "asks for a yes or a no"),
        (DECLINED, {"correction": 99}, "Someone has changed or deleted"),
    ],
)
async def test_a_mistake_is_named_and_loses_nothing(office, wordings, fields, message):
    response = await save(office, wordings, **{"mode": "write", "title": "Cards", "text": "Kept.", **fields})
    assert response.status == 400 and message in await response.text() and "Kept." in await response.text()
    assert not Corrections(office.services.desk.database).newest_first()


async def test_a_wording_is_masked_and_survives_another_embedder(office):
    await save(office, "Why was my card 4111 1111 1111 1111 declined?\n" + DECLINED, "A card")
    assert "4111 1111" not in await office.read("/corrections")
    models = stand_in_models("two")
    office.corrector = Corrector(office.services.desk, office.services.store, models)
    assert office.corrected(DECLINED).reasons[0].quote == LIMIT
    assert len(models.embedder.embedded) == 2


async def test_a_question_of_several_lines_is_one_wording(office):
    form = await office.post("/corrections/edit", also="Why was my card declined\r\nat the pump?")
    assert ">Why was my card declined at the pump?</textarea>" in await form.text()


async def test_a_draft_outlasts_an_engine_that_is_not_ready(office):
    office.services.assistant.open(SimpleNamespace(ready=False))
    page = await (await save(office, mode="write", title="Cards", text="Kept.")).text()
    assert "Try again" in page and "Kept." in page
