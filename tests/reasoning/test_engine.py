import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from language.question import analyse
from models.errors import VisaoError
from reasoning.context import MAX_CONTEXT_CHARS
from reasoning.engine import Engine
from reasoning.indexing import index_source
from reasoning.quotes import QUOTE_CHARS
from retrieval.store import Store

ARTICLES = {
    "ferry.md": """# Ferries

## Night crossings

The night ferry is cancelled in January because the harbour is closed. Bicycles travel free of charge.

## Why was my ticket rejected at the gate?

- The ticket is for another date.
- The barcode is creased or wet.
- The ticket has already been used.

## Pets

Dogs may not enter the café. Each passenger may bring two suitcases.

## Upper deck

The upper deck is locked after sunset. Its railings cannot be seen in the dark.
""",
    "harbour.md": "# Harbour\n\nThe harbour is closed because ice blocks the entrance.\n",
    "cars.md": "# Car deck\n\nThe queue is long at noon because only one lane is open. Only one lane is open because "
    "the other is being resurfaced, so coaches wait outside.\n",
    "kiosk.md": "# Kiosk errors\n\n| Code | Cause |\n|---|---|\n| K1 | The paper roll is empty |\n"
    "| K-2 | The card reader is offline |\n| K3 | The coin box is full |\n",
    "ve.md": "# Vé tàu\n\nVé sinh viên không đổi được tên vì giá ưu đãi gắn với thẻ sinh viên của người mua.\n",
    "cabin.md": "# ห้องพัก\n\nห้องพักชั้นล่างไม่มีสัญญาณไวไฟ เพราะผนังเหล็กของเรือกั้นคลื่นวิทยุ\n",
}


@pytest.fixture(scope="module")
def engine(models, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ferries")
    for name, text in ARTICLES.items():
        (folder / name).write_text(text)
    store = Store(folder / "index.db")
    index_source(folder, store, models)
    return Engine(models, store)


@pytest.mark.parametrize(
    ("question", "source", "reason"),
    [
        ("Why is there no night boat in January?", "ferry.md", "the harbour is closed"),
        ("how come i cant go on the top deck in the evening", "ferry.md", "cannot be seen in the dark"),
        ("Tại sao tôi không đổi tên trên vé sinh viên được?", "ve.md", "gắn với thẻ sinh viên"),
        ("sao ve sinh vien ko doi ten dc", "ve.md", "gắn với thẻ sinh viên"),
        ("ทำไมห้องชั้นล่างใช้ไวไฟไม่ได้", "cabin.md", "ผนังเหล็กของเรือกั้นคลื่นวิทยุ"),
        ("Why is there no wifi in the lower cabins?", "cabin.md", "ผนังเหล็กของเรือกั้นคลื่นวิทยุ"),
    ],
)
def test_the_reason_is_a_slice_of_its_article(engine, question, source, reason):
    first = engine.answer(analyse(question)).reasons[0]
    assert first.source == source
    assert reason in first.text
    assert first.text == ARTICLES[source][first.start : first.end]
    assert first.text in first.quote
    assert first.quote in ARTICLES[source]


def test_a_reason_with_no_cue_is_quoted_with_its_effect(engine):
    quote = engine.answer(analyse("how come i cant go on the top deck in the evening")).reasons[0].quote
    assert quote == "The upper deck is locked after sunset. Its railings cannot be seen in the dark."


def test_a_list_gives_every_cause(engine):
    answer = engine.answer(analyse("Why won't the gate accept my ticket?"))
    assert sorted(reason.quote for reason in answer.reasons) == [
        "The barcode is creased or wet.",
        "The ticket has already been used.",
        "The ticket is for another date.",
    ]


@pytest.mark.parametrize("question", ["Why can't my dog come into the café?", "Why was my loyalty card cancelled?"])
def test_no_reason_in_the_documents_is_no_answer(engine, question):
    answer = engine.answer(analyse(question))
    assert (answer.status, answer.reasons) == ("no_answer", ())


def test_a_false_premise_is_contradicted(engine):
    answer = engine.answer(analyse("Why do you charge for bicycles?"))
    assert answer.status == "contradicted"
    assert "Bicycles travel free of charge." in answer.reasons[0].quote


@pytest.mark.parametrize(
    ("question", "kind", "verdict", "quoted"),
    [
        ("How many suitcases can I take?", "fact", None, "two suitcases"),
        ("Can my dog come into the café?", "yes_no", "no", "may not enter"),
        ("Can I take my bike without paying?", "yes_no", "yes", "free of charge"),
    ],
)
def test_other_kinds_of_question(engine, question, kind, verdict, quoted):
    answer = engine.answer(analyse(question))
    assert (answer.kind, answer.verdict) == (kind, verdict)
    assert quoted in answer.reasons[0].quote


def test_a_fact_is_its_few_words(engine):
    context = "The harbour was dredged in 1987 by a Dutch firm, after two ferries had run aground in one winter."
    fact = engine.answer(analyse("When was the harbour dredged?"), context=context).reasons[0].text
    assert fact.removeprefix("in ") == "1987"


def test_the_chain_crosses_articles_and_ends_honestly(engine):
    first = engine.answer(analyse("Why is the night ferry cancelled in January?")).reasons[0]
    assert [(reason.source, reason.text) for reason in first.because] == [("harbour.md", "ice blocks the entrance")]
    second = engine.follow_up(analyse("why?"), [first]).reasons[0]
    assert second.text == "ice blocks the entrance"
    assert engine.follow_up(analyse("why?"), [first, second]).status == "no_answer"


def test_a_chain_within_a_passage_never_turns_back(engine):
    trail = [engine.answer(analyse("Why is the queue so long at noon?")).reasons[0]]
    while deeper := engine.follow_up(analyse("why?"), trail).reasons:
        trail.append(deeper[0])
        assert len(trail) < 4
    assert [reason.text for reason in trail] == ["only one lane is open", "the other is being resurfaced"]


def test_an_error_code_gets_only_its_own_row(engine):
    answer = engine.answer(analyse("Why does the kiosk show k2?"))
    assert [reason.text for reason in answer.reasons] == ["The card reader is offline"]


def test_the_papers_method_answers_in_clauses(engine):
    context = "Trời mưa rất to nên trận đấu bị hoãn."
    answer = engine.answer(analyse("Tại sao trận đấu bị hoãn?"), context=context, method="paper")
    assert answer.reasons[0].text == "Trời mưa rất to"


def test_offsets_index_a_decomposed_context_unchanged(engine):
    context = unicodedata.normalize("NFD", "😀 Sân đã mở cửa.\r\n\r\nTrận đấu bị hoãn vì trời mưa rất to.")
    reason = engine.answer(analyse("Tại sao trận đấu bị hoãn?"), context=context).reasons[0]
    assert reason.text == context[reason.start : reason.end] == unicodedata.normalize("NFD", "trời mưa rất to")
    assert reason.quote == unicodedata.normalize("NFD", "Trận đấu bị hoãn vì trời mưa rất to.")


def test_an_endless_sentence_is_quoted_within_the_limit(engine):
    context = "We sell " + "tea, cake and jam, " * 25 + "but the shop is closed because the roof leaks"
    reason = engine.answer(analyse("Why is the shop closed?"), context=context).reasons[0]
    assert "the roof leaks" in reason.quote
    assert len(reason.quote) <= QUOTE_CHARS


def test_a_huge_context_is_refused(engine):
    with pytest.raises(VisaoError, match="visao index"):
        engine.answer(analyse("Why?"), context="x" * (MAX_CONTEXT_CHARS + 1))


PIECES = [
    "The shop is closed",
    " because ",
    "the roof leaks",
    ". ",
    "\r\n",
    "\n\n",
    "- ",
    "# ",
    " | ",
    "e\u0301",
    "\u200b",
]


@settings(max_examples=40)
@given(st.lists(st.sampled_from([*PIECES, "น้ำ", "\u0301", "\ufeff", "😀"]), max_size=14).map("".join))
def test_any_context_gives_true_slices(engine, context):
    for reason in engine.answer(analyse("Why is the shop closed?"), context=context).reasons:
        assert reason.text == context[reason.start : reason.end] != ""
        assert reason.text in reason.quote
        assert reason.quote in context


@pytest.mark.parametrize(
    ("question", "context", "reason"),
    [
        ("Why is the gate locked?", "The gate is locked to keep foxes out.", "to keep foxes out"),
        ("Vì sao cổng bị khóa?", "Cổng bị khóa để ngăn kẻ trộm.", "để ngăn kẻ trộm"),
        ("ทำไมประตูถูกล็อก", "ประตูถูกล็อกเพื่อป้องกันขโมย", "เพื่อป้องกันขโมย"),
    ],
)
def test_a_goal_keeps_its_marker(engine, question, context, reason):
    assert engine.answer(analyse(question), context=context).reasons[0].text == reason
