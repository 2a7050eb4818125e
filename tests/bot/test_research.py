"""The research commands, run in this process on the session's models."""

import json
import unicodedata

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.research import inference
from models.errors import VisaoError
from reasoning.verification import check_claim, verify_pairs

CLOSED = "Cửa hàng đóng cửa vào Chủ nhật."
STRANGER = "Jupiter is the largest planet."


@pytest.fixture
def visao(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("VISAO_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("bot.console.configure_logging", lambda **options: None)
    return lambda *arguments, stdin=None: CliRunner().invoke(app, arguments, stdin, catch_exceptions=False).stdout


@pytest.fixture
def loaded(models, monkeypatch):
    monkeypatch.setattr(inference, "Models", lambda *settings: models)


def write_rows(path, *rows):
    path.write_text("\ufeff" + "".join(f"{json.dumps(row)}\r\n\r\n" for row in rows), encoding="utf-8")


def rows(output):
    return [json.loads(line) for line in output.splitlines()]


def test_help_groups_the_commands_apart(visao):
    panel = visao("--help").partition("Research")[2]
    assert all(f" {command} " in panel for command in ("segment", "parse", "verify", "pairs"))
    assert " serve " not in panel


def test_parse_and_segment_print_for_people(visao):
    text = "It is late because banks close."
    assert visao("segment", text) == "[It is late] [because banks close.]\n"
    assert visao("parse", "-", stdin=text.encode("utf-16")).splitlines() == [
        "CAUSE",
        "├─N It is late",
        "└─S because banks close.",
        "",
        "rationale–effect: banks close → It is late",
    ]


def test_offsets_index_a_row_as_it_is_given(visao, tmp_path):
    text = unicodedata.normalize("NFD", "Chuyến bay bị hoãn\r\nvì trời mưa.")
    write_rows(tmp_path / "rows.jsonl", {"id": 7, "text": text})
    [result] = rows(visao("parse", "rows.jsonl", "--json"))
    reason = result["arguments"][0]["reason"]
    assert text[reason["start"] : reason["end"]] == reason["text"] == unicodedata.normalize("NFD", "trời mưa")
    assert (result["id"], result["tree"]["nuclei"]) == ("rows.jsonl/7", "NS")


def test_a_folder_becomes_a_treebank_and_then_an_argument_set(visao, tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/late.txt").write_text("It is late because banks close.")
    (tmp_path / "docs/empty.txt").write_text("…")
    write_rows(tmp_path / "docs/rows.jsonl", {"id": "../../up", "text": "We call to check."})
    with pytest.raises(VisaoError, match="1 of 3 texts were skipped"):
        visao("parse", "docs", "--format", "treebank", "--out", "trees")
    assert {path.relative_to(tmp_path).parts[0] for path in tmp_path.rglob("*.vdtb")} == {"trees"}
    visao("parse", "trees", "--format", "vaad", "--out", "set")
    written = tmp_path / "set/late.txt.vdtb.vaad"
    assert written.read_text() == "[{EFFECT It is late} because {RATIONALE banks close}.]\n"
    written.write_text("corrected")
    with pytest.raises(VisaoError, match="exists already"):
        visao("parse", "trees", "--format", "vaad", "--out", "set")
    assert written.read_text() == "corrected"


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["parse", "my notes.txt"], "Check the path"),
        (["parse", "? !"], "no words"),
        (["parse", "rows.jsonl"], "Row 2 of rows.jsonl: `text`"),
        (["verify", "--vlsp", "comma.json"], "line 3 column 1"),
        (["parse", "deep.json"], "nested too deeply"),
        (["parse", "[a b", "--from", "treebank"], "line 1, column 5"),
        (["verify"], "PREMISE"),
        (["verify", "a", " "], "empty"),
        (["verify", "a", "b " * 600], "at most 1000"),
        (["verify", "Fees rose."], "visao index"),
        (["verify", "--vlsp", "rows.jsonl"], "sentence_1"),
        (["verify", "--batch", "missing.jsonl"], "Cannot read"),
        (["pairs", "--check", "rows.jsonl"], "Row 1"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_the_remedy(visao, tmp_path, arguments, remedy):
    write_rows(tmp_path / "rows.jsonl", {"text": "a"}, {"text": "\ud800"})
    (tmp_path / "comma.json").write_text("[\n{},\n,]")
    (tmp_path / "deep.json").write_text("[" * 100_000)
    with pytest.raises(VisaoError, match=remedy):
        visao(*arguments)


@pytest.mark.usefixtures("loaded")
def test_verify_gives_three_labels_or_four(visao, tmp_path, caplog):
    hypotheses = {
        "entailment": "The shop is closed on Sundays.",
        "contradiction": "ร้านเปิดทุกวัน",
        "neutral": "Cửa hàng đóng cửa vì chủ tiệm đi lễ nhà thờ.",
        "other": STRANGER,
    }
    pairs = [
        {"id": label, "sentence_1": CLOSED, "sentence_2": each, "label": label} for label, each in hypotheses.items()
    ]
    (tmp_path / "vlsp.json").write_text(json.dumps(pairs, ensure_ascii=False), encoding="utf-16")
    assert json.loads(visao("verify", "--vlsp", "vlsp.json")) == [
        {"id": name, "label": label}
        for name, label in zip(hypotheses, ("agree", "disagree", "neutral", "neutral"), strict=True)
    ]
    write_rows(tmp_path / "pairs.jsonl", *pairs)
    with caplog.at_level("INFO"):
        results = rows(visao("verify", "--batch", "pairs.jsonl", "--labels", "vinli"))
    assert [result["label"] for result in results] == list(hypotheses)
    assert "Accuracy: 100.0% of 4" in caplog.text
    assert visao("verify", CLOSED, hypotheses["entailment"]).startswith("agree (entailment ")


def test_a_long_premise_is_read_to_its_end(models):
    premise = "Our gardens have many old trees and quiet paths. " * 120 + "The shop is closed on Sundays."
    assert verify_pairs(models, [(premise, "The shop does not open on Sunday.")])[0].label == "entailment"


@pytest.mark.usefixtures("loaded")
def test_pairs_come_from_a_folder_of_articles_and_pass_the_check(visao, tmp_path):
    (tmp_path / "news").mkdir()
    (tmp_path / "news/a.md").write_text("# The council opened a library\n\nThe city council opened a library today.")
    (tmp_path / "news/b.md").write_text("# Farmers will get a grant\n\nFarmers in the north will get a seed grant.")
    output = visao("pairs", "news", "--json")
    assert {row["type"] for row in rows(output)} == {None, *range(1, 9)}
    (tmp_path / "pairs.jsonl").write_text(output)
    assert json.loads(visao("pairs", "--check", "pairs.jsonl", "--json"))["leaks"] is False


@pytest.mark.parametrize(
    ("claim", "label", "quotes"),
    [
        ("Return codes expire after seven days.", "entailment", ["Return codes expire after seven days."]),
        ("Return codes never expire.", "contradiction", ["Return codes expire after seven days."]),
        (STRANGER, "neutral", []),
    ],
)
def test_a_claim_is_checked_against_the_index(demo_engine, claim, label, quotes):
    check = check_claim(demo_engine, claim)
    assert (check.label, [reason.quote for reason in check.evidence]) == (label, quotes)
