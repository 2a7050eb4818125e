import asyncio
import sys

import pytest
import yaml

from bot.bundle import ROOT
from bot.in_rasa.words import grams_of, unfamiliar_chars
from bot.rasa_host.cache import built_once, fingerprint
from bot.rasa_host.child import Command
from bot.rasa_host.environment import LOCK_FILE
from bot.rasa_host.project import CODE, LEARNT_FROM, bundled
from models.errors import VisaoError


async def test_two_starts_at_once_build_once(tmp_path):
    builds = []

    async def build(folder):
        builds.append(folder)
        await asyncio.sleep(0.1)
        (folder / "product").write_text("whole")

    products = await asyncio.gather(*(built_once(tmp_path / "thing", "product", build) for _ in range(2)))
    assert len(builds) == 1
    assert [product.read_text() for product in products] == ["whole", "whole"]


async def test_an_interrupted_build_is_never_used_and_is_cleared_away(tmp_path):
    async def fail(folder):
        (folder / "product").write_text("half")
        raise VisaoError("no network")

    async def succeed(folder):
        (folder / "product").write_text("whole")

    with pytest.raises(VisaoError):
        await built_once(tmp_path / "thing", "product", fail)
    killed = tmp_path / "thing.draft-killed"
    killed.mkdir()
    assert (await built_once(tmp_path / "thing", "product", succeed)).read_text() == "whole"
    assert not killed.exists()


def test_the_fingerprint_follows_names_and_contents():
    assert len({fingerprint(files) for files in ({"a": b"1"}, {"a": b"2"}, {"b": b"1"}, {"a": b"1", "b": b""})}) == 4


def test_rasa_sees_only_our_light_code():
    names = bundled(CODE).keys()
    assert {"language/question.py", "language/packs/vi/accents.json.xz", "bot/in_rasa/endpoints.yml"} <= names
    assert not [name for name in names if name.startswith(("data", "models", "bot/cli")) or name.endswith(".pyc")]


def test_the_model_depends_on_its_data_and_components_and_on_no_language_pack():
    names = bundled(LEARNT_FROM).keys()
    components = [step["name"] for step in yaml.safe_load((ROOT / "config.yml").read_bytes())["pipeline"]]
    modules = {f"{name.rpartition('.')[0].replace('.', '/')}.py" for name in components if "." in name}
    assert {"config.yml", "domain.yml", "data/rasa/rules.yml", "data/rasa/nlu/th.yml", *modules} <= names
    assert not [name for name in names if name.startswith("language/")]


def test_the_lock_file_names_no_registry():
    assert "://" not in LOCK_FILE.read_text()


async def test_a_failed_child_is_reported_with_its_last_words_and_never_saw_our_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("VISAO_TELEGRAM_TOKEN", "1:secret")
    script = "import os, sys; sys.exit('token: ' + os.environ.get('VISAO_TELEGRAM_TOKEN', 'absent'))"
    with pytest.raises(VisaoError, match=r"(?s)It failed.*token: absent"):
        await Command([sys.executable, "-c", script], tmp_path, {}, tmp_path / "log").run("It failed.")


@pytest.mark.parametrize(
    ("text", "count"), [("THANK youuu!!", 0), ("thank you, PIN", 3), ("ขอบคุณครับ", 0), ("ขอบคุณบัตรหาย", 7), ("👍", 0)]
)
def test_unfamiliar_letters_are_counted_with_or_without_spaces(text, count):
    assert unfamiliar_chars(text, grams_of(["thank you", "ขอบคุณ", "ครับ"])) == count
