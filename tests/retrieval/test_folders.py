import os

import pytest

from models.errors import VisaoError
from retrieval import folders
from retrieval.folders import list_files


def test_only_visible_documents_are_listed(tmp_path):
    names = ["a.MD", "sub/คืนเงิน.txt", "page.html", ".git/b.md", ".c.md", "~$d.docx", "e.png", "page_files/ad.html"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert list(list_files(tmp_path)) == ["a.MD", "page.html", "sub/คืนเงิน.txt"]


def test_a_name_that_is_not_utf8_is_escaped(tmp_path):
    (tmp_path / os.fsdecode(b"caf\xe9.md")).touch()
    assert list(list_files(tmp_path)) == ["caf\\xe9.md"]


def test_too_many_files_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "MAX_FILES", 1)
    for name in ("a.md", "b.md"):
        (tmp_path / name).touch()
    with pytest.raises(VisaoError, match="over 1 documents"):
        list_files(tmp_path)
