import json
import logging
import sys

import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.console import RedactingFormatter, hide_from_logs
from bot.serve import create_app
from bot.settings import Settings, unknown_settings
from models.errors import VisaoError
from tests.servers import free_port


@pytest.fixture(autouse=True)
def _no_env_file(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


async def test_metrics_count_the_traffic_on_a_port_of_their_own(services, aiohttp_client, monkeypatch):
    monkeypatch.setenv("VISAO_METRICS_PORT", str(port := free_port()))
    client = await aiohttp_client(create_app(services))

    async def scrape():
        text = await (await client.session.get(f"http://127.0.0.1:{port}/metrics")).text()
        assert "divorce" not in text
        samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
        return {(sample.name, *sorted(sample.labels.values())): sample.value for sample in samples}

    before = await scrape()
    await client.post("/api/v1/chat", json={"text": "unknown divorce"})
    assert [(await client.get(path)).status for path in ("/metrics", "/divorce")] == [404, 404]
    after = await scrape()
    for name in (
        ("visao_turns_total", "no_answer", "web"),
        ("visao_http_responses_total", "/api/v1/chat", "200"),
        ("visao_reply_seconds_count",),
    ):
        assert after[name] - before.get(name, 0) == 1
    assert (after["visao_ready",], after["visao_queued", "inbox"], after["visao_handoffs", "waiting"]) == (1, 0, 0)


@pytest.mark.parametrize("as_json", [False, True])
def test_a_logged_failure_holds_neither_a_secret_nor_the_value_that_caused_it(as_json):
    secret, said = 'pä"ss-' + "word", "my " + "divorce"
    hide_from_logs(secret)
    try:
        try:
            int(said)
        except ValueError as error:
            raise OSError(f"refused {secret}") from error
    except OSError:
        record = logging.LogRecord("bot", logging.ERROR, "", 0, "Used %s", (secret,), sys.exc_info())
    line = RedactingFormatter(as_json=as_json).format(record)
    assert ("divorce" in line, "ss-word" in line) == (False, False)
    assert all(part in line for part in ("Used [hidden]", "int(said)", "ValueError", "OSError: refused [hidden]"))
    if as_json:
        assert (json.loads(line)["level"], "\n" in line) == ("error", False)


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("DATABASE_URL", "mysql://me:private@host/visao"),
        ("DATABASE_URL", "postgresql://me:a@private@host/visao"),
        ("DATABASE_URL", "postgresql://me:private/x@host/visao"),
        ("REDIS_URL", "private:6379"),
    ],
)
def test_a_bad_address_is_refused_without_being_shown(name, url, monkeypatch):
    monkeypatch.setenv(f"VISAO_{name}", url)
    with pytest.raises(VisaoError, match=f"VISAO_{name} is not valid: write") as refusal:
        Settings.load()
    assert "private" not in str(refusal.value)


def test_a_misspelt_setting_is_pointed_out(tmp_path):
    (tmp_path / ".env").write_text("\ufeffVISAO_RETENTION_DAY=30\nVISAO_TIME_ZONE=UTC\nOTHER=1\n")
    assert unknown_settings() == ["VISAO_RETENTION_DAY is not a setting. Did you mean VISAO_RETENTION_DAYS?"]
