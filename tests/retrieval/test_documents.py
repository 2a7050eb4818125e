import os
import unicodedata

import pytest

from models.errors import VisaoError
from retrieval import documents
from retrieval.documents import list_files, read_text

VIETNAMESE = "# Hoàn tiền\n\nTiền về chậm vì ngân hàng chỉ đối soát vào ngày làm việc.\n"
THAI = "# การคืนเงิน\n\nเงินคืนล่าช้าเพราะธนาคารทำรายการเฉพาะวันทำการเท่านั้น\n"
ENGLISH = "# Refunds\n\nWe can’t refund the £5 fee because it’s paid to the café.\n"


@pytest.mark.parametrize(
    ("text", "saved"),
    [
        (VIETNAMESE, VIETNAMESE.encode("utf-8-sig")),
        (VIETNAMESE, VIETNAMESE.encode("utf-16")),
        (VIETNAMESE, unicodedata.normalize("NFD", VIETNAMESE).encode()),
        (VIETNAMESE, VIETNAMESE.replace("\n", "\r\n").encode()),
        (THAI, THAI.encode("utf-16")),
        (THAI, THAI.encode("tis-620")),
        (ENGLISH, ENGLISH.encode("cp1252")),
        (ENGLISH, ENGLISH.replace("\n", "\r").encode()),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, text, saved):
    (tmp_path / "a.md").write_bytes(saved)
    assert read_text(tmp_path / "a.md") == text


def test_comments_are_blanked_and_offsets_kept(tmp_path):
    text = "Fees rose. <!-- the real reason:\nour margin --> Sorry."
    (tmp_path / "a.md").write_text(text)
    stored = read_text(tmp_path / "a.md")
    assert stored.split() == ["Fees", "rose.", "Sorry."]
    assert stored.index("Sorry") == text.index("Sorry")


def test_a_binary_file_is_refused(tmp_path):
    (tmp_path / "a.txt").write_bytes(bytes(range(256)) * 8)
    with pytest.raises(VisaoError, match="not text"):
        read_text(tmp_path / "a.txt")


def test_a_huge_file_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "MAX_FILE_BYTES", 10)
    (tmp_path / "a.txt").write_text("more than ten bytes")
    with pytest.raises(VisaoError, match="limit is 10"):
        read_text(tmp_path / "a.txt")


def test_listing_skips_hidden_and_foreign_files(tmp_path):
    for name in ("a.MD", "sub/คืนเงิน.txt", ".git/b.md", ".draft.md", "~$lock.txt", "logo.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("text")
    assert list(list_files(tmp_path)) == ["a.MD", "sub/คืนเงิน.txt"]


def test_a_file_name_that_is_not_utf8_still_has_a_printable_source(tmp_path):
    (tmp_path / os.fsdecode(b"caf\xe9.md")).write_text("text")
    assert list(list_files(tmp_path)) == ["caf\\xe9.md"]


def test_a_missing_path_is_named(tmp_path):
    with pytest.raises(VisaoError, match="nowhere does not exist"):
        list_files(tmp_path / "nowhere")
