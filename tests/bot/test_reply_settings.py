import pytest

from bot.reply_settings import load_wording
from language.replies import REPLIES
from models.errors import VisaoError


@pytest.fixture(autouse=True)
def texts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("VISAO_REPLIES", "texts.toml")
    monkeypatch.setenv("VISAO_COMPANY", "Acme {x}")
    monkeypatch.delenv("VISAO_CONTACT", raising=False)
    return tmp_path / "texts.toml"


def test_a_file_as_notepad_saves_it_replaces_only_its_own_texts(texts, monkeypatch):
    texts.write_bytes('\ufeff[vi]\r\ngreeting = "{company} xin chào {}"\r\n'.encode())
    monkeypatch.setenv("VISAO_GREETING", "Welcome to {company}")
    wording = load_wording()
    assert wording.replies("vi").greeting == "Acme {x} xin chào {}"
    assert wording.replies("th").greeting == "Welcome to Acme {x}"
    assert wording.replies("vi").thanks == REPLIES["vi"].thanks


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "Cannot read"),
        ("[en]".encode("utf-16"), "not UTF-8"),
        (b"greeting: hello", "not TOML"),
        (b'greeting = "Hello"', r"under one of \[vi\]"),
        (b'[fr]\ngreeting = "Salut"', "fr is not a language"),
        (b'[en]\ngreting = "Hello"', "Did you mean greeting"),
        (b"[en]\ngreeting = 3", "must be a text"),
        (b'[en]\ngreeting = " "', "must be a text"),
        (b'[en]\nmenu_why = "' + b"x" * 201 + b'"', "1 to 200 characters"),
        (b'[en]\nthanks = "Call {contact}"', "VISAO_CONTACT"),
    ],
)
def test_a_mistake_is_named(texts, content, message):
    if content:
        texts.write_bytes(content)
    with pytest.raises(VisaoError, match=message):
        load_wording()
