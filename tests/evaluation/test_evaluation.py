import json

import pytest

from evaluation.command import evaluate
from evaluation.scoring import figures, mark, word_f1
from evaluation.sets import Item, load_items
from models.errors import VisaoError
from reasoning.answer import Answer, Reason
from reasoning.engine import Engine

WHY = Item(question="Why?", doc="a.md", answers=("the pump broke",))
LIST = Item(question="Why?", doc="a.md", answers=("snow fell", "drivers struck"), all=True)
UNANSWERABLE = Item(question="Why?")


def said(*quotes, source="help/a.md", status="answered", verdict=None):
    place = {"start": 0, "end": 0, "source": source, "title": "", "section": None, "relation": "cause"}
    reasons = tuple(Reason(text=quote, quote=quote, **place) for quote in quotes)
    asked = {"question": "", "language": "en", "kind": "why", "statement": "", "confidence": 1}
    return Answer(**asked, status=status if quotes else "no_answer", verdict=verdict, reasons=reasons)


@pytest.mark.parametrize(
    ("item", "answer", "expected"),
    [
        (WHY, said("Closed because a pump broke."), "right"),
        (WHY, said(), "partial"),
        (WHY, said("Closed for lunch."), "misleading"),
        (WHY, said("The pump broke.", source="b.md"), "misleading"),
        (WHY, said("The pump broke. " * 40), "misleading"),
        (WHY, said("The pump broke.", status="contradicted"), "misleading"),
        (LIST, said("Snow fell.", "Drivers struck."), "right"),
        (LIST, said("Snow fell."), "partial"),
        (UNANSWERABLE, said(), "right"),
        (UNANSWERABLE, said("Anything."), "misleading"),
        (Item(question="Is it?", answer=True), said("It is.", verdict="no"), "misleading"),
    ],
)
def test_marks(item, answer, expected):
    assert mark(item, answer) == expected


def test_thai_is_scored_by_words():
    assert word_f1("ธนาคารปิด", "ธนาคาร") == pytest.approx(2 / 3)


def test_figures():
    pairs = [(WHY, said("pump broke down badly")), (WHY, said()), (UNANSWERABLE, said()), (UNANSWERABLE, said("x"))]
    expected = {"right": 50, "partial": 25, "misleading": 25, "f1": 33.3, "rate": 50, "declined": 50}
    assert figures(pairs) == {"questions": 4, **expected}


@pytest.mark.parametrize(
    ("content", "message"),
    [('{"question": "a"}\nnope', "Line 2"), ('{"answers": []}', "Row 1.*question"), ("\n", "no questions")],
)
def test_a_bad_set_is_explained(tmp_path, content, message):
    (tmp_path / "set.jsonl").write_text(content)
    with pytest.raises(VisaoError, match=message):
        load_items(tmp_path / "set.jsonl")


def test_a_run_is_saved_listed_and_compared(tmp_path, models):
    context = "The pool is closed because the pump broke."
    rows = [
        {"question": "Why is the pool closed?", "context": context, "answers": [{"text": "the pump broke"}]},
        {"question": "Why is the pool shut?", "context": context, "answers": [{"text": "a wrong label"}]},
    ]
    file, saved = tmp_path / "set.jsonl", tmp_path / "run.jsonl"
    file.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8-sig")
    report = evaluate(lambda _: Engine(models, None), file, save=saved, failures=True)
    assert report.startswith("misleading: Why is the pool shut?\n  wanted  a wrong label")
    saved.write_text(said().model_dump_json() + "\n" + saved.read_text().splitlines()[1])
    assert "partial -> right: Why is the pool closed?" in evaluate(lambda _: Engine(models, None), file, compare=saved)
