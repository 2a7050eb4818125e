import pytest

from actions.wording import Wording
from bot.web.labels import LABELS
from language.replies import REPLIES


async def test_the_script_is_under_15_kb_compressed_and_is_cached(gateway):
    client = await gateway()
    response = await client.get("/widget.js")
    assert response.headers["Content-Encoding"] == "gzip"
    assert response.content_length < 15_000
    assert "max-age" in response.headers["Cache-Control"]
    assert (await client.get("/widget.js", headers={"If-None-Match": response.headers["ETag"]})).status == 304

    plain = await client.get("/widget.js", headers={"Accept-Encoding": "identity"})
    assert "Content-Encoding" not in plain.headers
    assert await plain.read() == await response.read()


@pytest.mark.parametrize(("accepted", "language"), [("vi-VN,en;q=0.8", "vi"), ("th;q=1", "th"), ("fr", "en")])
async def test_the_page_speaks_the_browsers_language_and_names_the_company(gateway, script, accepted, language):
    script.wording = Wording(company="A & <B>")
    response = await (await gateway()).get("/", headers={"Accept-Language": accepted})
    page = await response.text()
    assert f'<html lang="{language}">' in page
    assert f"<title>A &amp; &lt;B&gt; · {LABELS[language].title}</title>" in page
    assert "require-trusted-types-for" in response.headers["Content-Security-Policy"]


def test_every_language_has_labels():
    assert set(LABELS) == set(REPLIES)
