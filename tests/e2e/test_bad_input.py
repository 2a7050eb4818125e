import socket
import subprocess
import sys

import pytest

from tests.e2e.processes import visao


def assert_one_message(result, remedy):
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("Error: "), result.stderr
    assert len(result.stderr.splitlines()) == 1, result.stderr
    assert remedy in result.stderr


@pytest.mark.parametrize(
    ("arguments", "settings", "remedy"),
    [
        (["ask"], {}, "--batch"),
        (["ask", ""], {}, "Ask in words"),
        (["ask", "?!…"], {}, "Ask in words"),
        (["ask", "why " * 5000], {}, "limit"),
        (["ask", b"why \xff"], {}, "UTF-8"),
        (["ask", "Why is it late?"], {}, "visao index"),
        (["ask", "--batch", "missing.jsonl"], {}, "Check the path"),
        (["index", "missing"], {}, "Check the path"),
        (["index", "ftp://127.0.0.1/help"], {}, "http:// or https://"),
        (["verify", "--vlsp", "file"], {}, "sentence_1"),
        (["ask", "Why?"], {"home": "file/home"}, "VISAO_HOME"),
        (["ask", "Why?"], {"device": "tpu"}, "VISAO_DEVICE"),
        (["serve"], {"cache": "file/cache"}, "VISAO_CACHE"),
        (["serve"], {"rate_limit": "lots"}, "120/minute"),
        (["serve"], {"telegram_token": "has a space"}, "BotFather"),
        (["serve"], {"allowed_origins": "bank.example"}, "https://"),
        (["serve", "--host", ""], {}, "127.0.0.1"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_one_message_with_the_remedy(tmp_path, arguments, settings, remedy):
    (tmp_path / "file").write_text("not JSON")
    assert_one_message(visao(tmp_path, *arguments, **settings), remedy)


def test_settings_come_from_a_dot_env_file(tmp_path):
    (tmp_path / ".env").write_text("\ufeffVISAO_PORT=99999\nOTHER=1\n")
    assert_one_message(visao(tmp_path, "serve"), "VISAO_PORT")


def test_a_taken_port_is_reported(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        assert_one_message(visao(tmp_path, "serve", "--port", str(holder.getsockname()[1])), "--port")


def test_help_and_the_checks_of_input_need_no_heavy_import():
    script = "import sys, bot.cli; print(*sys.modules); import bot.commands, bot.serve; print(*sys.modules)"
    for_help, for_checks = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert not {"numpy", "aiohttp", "pydantic", "sqlalchemy"} & set(for_help.split())
    assert not {"torch", "transformers", "faiss"} & set(for_checks.split())
