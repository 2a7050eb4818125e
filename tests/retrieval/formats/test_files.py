import unicodedata
import zipfile
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.errors import VisaoError
from retrieval import formats
from retrieval.formats import is_readable, office, read_bytes, read_file
from retrieval.formats.decoding import decode
from tests.retrieval.formats.reading import SAMPLES, read

VIETNAMESE = "# Hoàn tiền\n\nTiền về chậm vì ngân hàng chỉ đối soát vào ngày làm việc.\n"
WINDOWS_1258 = "# Hoàn tiê\u0300n\n\nTiê\u0300n vê\u0300 châ\u0323m vi\u0300 ngân hàng chi\u0309 đô\u0301i soát vào ngày làm viê\u0323c.\n"  # noqa: E501
THAI = "# การคืนเงิน\n\nเงินคืนล่าช้าเพราะธนาคารทำรายการเฉพาะวันทำการเท่านั้น\n"
ENGLISH = "# Refunds\n\nWe can’t refund the £5 fee because it’s paid to the café.\n"


@pytest.mark.parametrize(
    ("text", "saved"),
    [
        (VIETNAMESE, VIETNAMESE.encode("utf-8-sig")),
        (VIETNAMESE, VIETNAMESE.encode("utf-16")),
        (VIETNAMESE, VIETNAMESE.encode("utf-16-le")),
        (VIETNAMESE, WINDOWS_1258.encode("cp1258")),
        (VIETNAMESE, unicodedata.normalize("NFD", VIETNAMESE).encode()),
        (VIETNAMESE, VIETNAMESE.replace("\n", "\r\n").encode()),
        (THAI, THAI.encode("utf-16")),
        (THAI, THAI.encode("tis-620")),
        (ENGLISH, ENGLISH.encode("cp1252")),
        (ENGLISH, ENGLISH.replace("\n", "\r").encode()),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(text, saved):
    assert read("คืนเงิน.MD", saved).text == text


@given(st.text("ab <>`*|#\n&;ệđก่’£", min_size=1).map("Fees rose to {} this year.".format))
def test_utf8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("suffix", [".md", ".txt", ".html", ".csv", ".jsonl"])
def test_an_emptied_file_is_an_empty_document(suffix):
    document = read(f"fees{suffix}", b"")
    assert (document.title, document.text) == ("fees", "")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", bytes(range(256)) * 8, "not text"),
        ("a.pdf", b"<html>Sign in</html>", "not a PDF"),
        ("a.pdf", b"", "not a PDF"),
        ("a.pdf", (SAMPLES / "locked.pdf").read_bytes(), "encrypted"),
        ("a.docx", (SAMPLES / "dat-xe.libreoffice.docx").read_bytes()[:3000], "damaged"),
        ("a.xlsx", (SAMPLES / "dat-xe.libreoffice.docx").read_bytes(), r"not a \.xlsx"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + bytes(500), "old Office format"),
        ("a.html", "<div>" * 3000 + "Deep text.", "nested too deeply"),
        ("a.png", b"", "save it as one of"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_an_unreadable_file_is_refused_with_its_cause(name, content, cause):
    with pytest.raises(VisaoError, match=cause):
        read(name, content)


def test_a_broken_link_is_refused(tmp_path):
    (tmp_path / "a.md").symlink_to(tmp_path / "gone.md")
    with pytest.raises(VisaoError, match="broken link"):
        read_file(tmp_path / "a.md", "a.md")


def test_a_huge_file_is_refused_unless_it_says_that_it_is_internal(tmp_path):
    for name, top in (("a.md", b"# Fees\n"), ("b.md", b"---\r\ninternal: true\r\n---\r\n")):
        with (tmp_path / name).open("wb") as file:
            file.write(top)
            file.truncate(formats.MAX_TEXT_BYTES + 1)
    with pytest.raises(VisaoError, match="limit is 20,000,000"):
        read_file(tmp_path / "a.md", "a.md")
    assert read_file(tmp_path / "b.md", "b.md").internal


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
def test_an_archive_that_unpacks_too_large_is_refused(name, monkeypatch):
    monkeypatch.setattr(office, "MAX_XML_BYTES", 1000)
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 2000)
    with pytest.raises(VisaoError, match="unpacks to 2,000 bytes"):
        read(name, file.getvalue())


def test_a_download_is_read_by_its_type_or_else_by_its_name():
    pdf, url = (SAMPLES / "repayments.chromium.pdf").read_bytes(), "https://example.com/get"
    assert read_bytes(pdf, source=url, media_type="Application/PDF; x=1", url=url).title == "Repayments"
    assert read_bytes(pdf, source=url, media_type="application/octet-stream", url=f"{url}.pdf").url == f"{url}.pdf"
    assert not is_readable("image/png", f"{url}.html")


@settings(max_examples=40)
@given(st.sampled_from(["repayments.libreoffice.docx", "repayments.chromium-columns.pdf"]), st.data())
def test_a_corrupted_file_is_read_or_refused(name, data):
    content = bytearray((SAMPLES / name).read_bytes())
    for at in data.draw(st.lists(st.integers(0, len(content) - 1), min_size=1, max_size=5)):
        content[at] ^= 0x55
    try:
        assert read(name, bytes(content)).source == name
    except VisaoError as error:
        assert ";" in str(error), "a cause, then a remedy"
