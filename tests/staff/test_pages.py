import csv
import datetime
import io
import time

import sqlalchemy as sa
from hypothesis import given
from hypothesis import strategies as st

from bot.staff.plots import draw, plot
from bot.staff.spreadsheet import as_csv
from desk.conversations import Who
from desk.erasure import DAY_SECONDS
from desk.gaps import Gaps
from desk.overview import Figures, overview
from desk.schema import question_vectors, questions
from reasoning.explanation import Claim
from tests.staff.desks import MARKUP

LOGIN, PARCEL = "unknown: why can't I log in?", "unknown: why is my parcel wet?"


def ranking(office, days=30):
    return [(gap.count, gap.phrasings[0].text) for gap in Gaps(office.services.desk.database).ranked(days, 10)]


async def rate(office, line, kind, customer="ann"):
    (button,) = (button for message in line.messages for button in message.buttons if button.kind == kind)
    await office.say(button.payload, customer)


async def grouped_office(make_office, monkeypatch, **options):
    """Its test does the grouping, in place of the server."""
    monkeypatch.setattr("bot.staff.site.GROUPING_SECONDS", 3600)
    office = await make_office(**options)
    await office.sign_in()
    return office


async def test_gaps_are_grouped_ranked_and_come_back_after_dismissal(make_office, monkeypatch, database_url):
    office = await grouped_office(make_office, monkeypatch, database_url=database_url)
    for text in (PARCEL, LOGIN, LOGIN, "unknown why cant i log in", "unknown: why can't I log out?", "Why a fee?"):
        await office.say(text)
    await rate(office, await office.say("Why is there a limit?"), "unhelpful")
    assert "Still being grouped: 6" in await office.read("/gaps")
    await office.group()
    assert ranking(office)[:2] == [(3, LOGIN), (1, "Why is there a limit?")] and len(ranking(office)) == 4
    page = await office.read("/gaps")
    assert "Rated unhelpful" in page and "near.txt" in page
    assert '"3","unknown: why can\'t I log in?"' in await office.read("/export/gaps.csv")

    await office.post("/gaps/2/dismiss")
    assert len(ranking(office)) == 3
    await office.say(LOGIN)
    await office.group()
    assert (1, LOGIN) in ranking(office)
    office.services.desk.database.clock = lambda: time.time() + 8 * DAY_SECONDS
    assert ranking(office, days=7) == [] != ranking(office)


async def test_a_correction_closes_only_the_questions_that_it_answers(make_office, monkeypatch):
    office = await grouped_office(make_office, monkeypatch)
    abroad = "unknown: why was my new debit card payment declined abroad?"
    for text in (abroad.replace(" abroad", ""), "unknown why is my new debit card payment declined", abroad):
        await office.say(text)
    await office.group()
    assert len(ranking(office)) == 1 and "declined abroad" in await office.read("/corrections/edit?gap=1")
    await office.post("/corrections/edit", gap=1, wordings=abroad.replace(" abroad", ""), mode="decline", action="save")
    assert ranking(office) == [(1, abroad)]


async def test_erasing_a_customer_leaves_nothing_of_theirs_and_the_gap_goes_on(make_office, monkeypatch, database_url):
    office = await grouped_office(make_office, monkeypatch, database_url=database_url)
    await office.say("unknown why cant i log in", "4711", "telegram")
    await office.say(LOGIN, "bob")
    await office.group()
    assert "/desk/conversations/1" in await (await office.post("/data", customer="4711")).text()
    assert "is erased" in await (await office.post("/conversations/1/erase")).text()
    assert "Nothing is stored" in await (await office.post("/data", customer="4711")).text()
    assert "cant" not in await office.read("/gaps") + await office.read("/export/questions.csv")
    with office.services.desk.database.transaction() as connection:
        assert not connection.execute(question_vectors.select()).all()
    await office.say(LOGIN, "cat")
    await office.group()
    assert ranking(office) == [(2, LOGIN)]


async def test_the_overview_counts_each_day(make_office, database_url):
    office = await make_office(database_url=database_url, retention_days=45)
    await office.sign_in()
    assert "No questions in this period" in await office.read("")
    ledger = office.services.desk.database
    ledger.clock = lambda: time.time() - 10 * DAY_SECONDS
    await office.say(PARCEL)
    ledger.clock = time.time
    for kind in ("helpful", "helpful", "unhelpful"):
        await rate(office, await office.say("Why a fee?"), kind)
    with ledger.change() as change:
        change.connection.execute(questions.update().values(reply_ms=sa.cast(questions.c.id * 100, sa.Integer)))
    month = overview(ledger, 30)
    assert month.total == Figures(asked=4, answered=3, rated=3, helpful=2, median_ms=200, slow_ms=400)
    assert list(month.days.values())[-1] == overview(ledger, 7).total == Figures(3, 3, 3, 2, 300, 400)
    page = await office.read("")
    assert all(text in page for text in ("75%", "67%", "kept for 45 days", "1 public", "Synced"))
    assert len((await office.read("/export/days.csv?days=7")).splitlines()) == 8
    assert len((await office.read("/export/questions.csv?days=7")).splitlines()) == 4


async def test_hand_offs_put_fraud_first_and_only_their_holder_replies(office):
    await office.say("/human", "ann")
    await office.say(f"fraud {MARKUP}", "4711", "telegram")
    await office.say("/human", "4711", "telegram")
    queue = await office.read("/handoffs")
    assert queue.index("/conversations/2") < queue.index("Fraud or safety") < queue.index("/conversations/1")
    assert MARKUP not in await office.read("/conversations/2")

    office.services.desk.handoffs.claim(office.services.desk.handoffs.of_conversation(1).id, "Somchai")
    refused = await office.post("/conversations/1", action="reply", text="Typed with care")
    assert refused.status == 409 and "Somchai has this" in await refused.text() and "with care" in await refused.text()
    await office.post("/conversations/1", action="take_over")
    await office.post("/conversations/1", action="reply", text="Hello\r\nthere")
    last = (await office.services.assistant.history(Who("web", "ann", "ann")))[-1]
    assert (last.author, last.messages[0].text) == ("Lan", "Hello\nthere")

    await office.post("/conversations/1", action="hand_back")
    late = await office.post("/conversations/1", action="reply", text="Too late")
    assert late.status == 409 and "Too late" in await late.text()


async def test_an_export_opens_as_text_in_a_spreadsheet(office):
    await office.say('=HYPERLINK("x") vì sao, ทำไม;@SUM(1)')
    content = await (await office.client.get("/desk/export/questions.csv")).read()
    (row,) = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert content.startswith(b"\xef\xbb\xbf") and row["text"] == "'=HYPERLINK(\"x\") vì sao, ทำไม;'@SUM(1)"


@given(st.lists(st.text('=+-@;,"\t\r\n a'), min_size=1), st.sampled_from(",;\t"))
def test_no_cell_begins_a_formula_whatever_parts_the_cells(cells, delimiter):
    rows = csv.reader(io.StringIO(as_csv([cells]).decode(), newline=""), delimiter=delimiter)
    assert not [cell for row in rows for cell in row if cell.strip().startswith(tuple("=+-@"))]


@given(st.lists(st.none() | st.integers(0, 10**7), min_size=1, max_size=90))
def test_every_value_lies_within_its_plot(values):
    drawn = plot([datetime.date(2026, 1, 1)] * len(values), {"a": values}, str, least_top=2)
    assert len(drawn.series["a"]) == len(values) - values.count(None)
    assert all(0 < point.x < 100 and 0 <= point.y <= 100 for point in drawn.series["a"])


def test_no_two_claims_are_drawn_in_one_place():
    forked = Claim("a", because=(Claim("b", because=(Claim("c"), Claim("d"))), Claim("e")))
    nodes = draw([forked, Claim("f")])
    assert len({(node.depth, node.row) for node in nodes}) == 6
    assert [node.effect and node.effect.claim.text for node in nodes] == [None, "a", "b", "b", "a", None]
