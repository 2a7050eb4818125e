import json

from hypothesis import given
from hypothesis import strategies as st

from bot.batch import answer_row, read_rows
from tests.actions.samples import answer, reason


def lines_for(content, folder):
    (folder / "rows.jsonl").write_bytes(content)

    def echo(question, context):
        return answer(reason(context or "the index"), question=question.text)

    return [json.loads(answer_row(1, row, echo)) for row in read_rows(folder / "rows.jsonl")]


def test_bom_crlf_and_blank_lines_are_fine_and_a_context_is_unchanged(tmp_path):
    content = '\ufeff{"question": "Why?", "context": " a\u2028b\\r\\n"}\r\n\r\n{"question": " Vì sao? ", "id": 2}'
    first, second = lines_for(content.encode(), tmp_path)
    assert first["reasons"][0]["text"] == " a\u2028b\r\n"
    assert (second["question"], second["reasons"][0]["text"]) == (" Vì sao? ", "the index")


def test_every_bad_row_gets_its_line(tmp_path):
    bad = [
        b"{",
        b"[]",
        b"{}",
        b"\xff",
        b'{"question": 1}',
        b'{"question": "??"}',
        b'{"question": "Why?", "context": 1}',
    ]
    *refused, last = lines_for(b"\n".join([*bad, b'{"question": "Why?"}']), tmp_path)
    assert len(refused) == len(bad)
    assert all(line["status"] == "no_answer" and line["reasons"] == [] and line["error"] for line in refused)
    assert last["status"] == "answered"


@given(
    st.lists(st.binary(min_size=1) | st.text().map(lambda text: json.dumps({"question": text}).encode()), min_size=1)
)
def test_lines_stay_in_step_whatever_the_rows(tmp_path_factory, rows):
    rows = [row.replace(b"\n", b"").replace(b"\r", b"").strip() or b"x" for row in rows]
    assert len(lines_for(b"\n".join([b"{}", *rows]), tmp_path_factory.mktemp("rows"))) == len(rows) + 1
