"""Origins, host names and rate limits."""

import pytest
from aiohttp import web
from aiohttp.test_utils import make_mocked_request

from bot.web.clients import client_address
from bot.web.settings import WEB_SETTINGS, WebSettings
from models.errors import VisaoError
from tests.web.calls import refusal

CHAT, HELLO = "/api/v1/chat", {"text": "hi"}
ALLOW_ORIGIN = "Access-Control-Allow-Origin"


@pytest.mark.parametrize(
    ("setting", "allowed", "refused"),
    [
        ("", [], ["https://bank.example", "http://localhost:3000", "null"]),
        (
            "HTTPS://Bank.example:443/help/, https://*.shop.example http://[::1]:3000;https://ngânhàng.example",
            [
                "https://bank.example",
                "https://a.b.shop.example",
                "http://[::1]:3000",
                "https://xn--ngnhng-ltan.example",
            ],
            ["http://bank.example", "https://bank.example:8443", "https://bank.example.evil.example", "null"],
        ),
        ("https://*.shop.example", [], ["https://evilshop.example", "https://shop.example"]),
        ("http://localhost:*", ["http://localhost:3000"], ["http://localhost.evil.example:3000"]),
        ("*", ["https://any.example", "null"], []),
    ],
)
async def test_only_listed_origins_may_use_the_api(gateway, script, setting, allowed, refused):
    client = await gateway(ALLOWED_ORIGINS=setting)
    for origin in refused:
        for response in (
            await client.post(CHAT, json=HELLO, headers={"Origin": origin}),
            await client.options(CHAT, headers={"Origin": origin}),
        ):
            assert await refusal(response) == (403, "origin_not_allowed"), origin
            assert ALLOW_ORIGIN not in response.headers
    assert script.turns == []
    for origin in [*allowed, client.url]:
        for response in (
            await client.post(CHAT, json=HELLO, headers={"Origin": origin}),
            await client.post(CHAT, json={}, headers={"Origin": origin}),
            await client.options(CHAT, headers={"Origin": origin}),
        ):
            assert response.headers[ALLOW_ORIGIN] == origin


async def test_a_name_that_was_pointed_at_loopback_gets_nothing(gateway):
    client = await gateway(HOSTS="https://Chat.Bank.example/")
    rebound = {"Host": "evil.example:8000", "Origin": "http://evil.example:8000", "Sec-Fetch-Site": "same-origin"}
    for response in (await client.get("/", headers=rebound), await client.post(CHAT, json=HELLO, headers=rebound)):
        assert await refusal(response) == (403, "unknown_host")
    assert await refusal(await (await gateway(HOSTS="")).get("/", headers=rebound)) == (403, "unknown_host")
    for host in ("localhost:8000", "app.localhost", "[::1]:8000", "127.0.0.1", "CHAT.bank.example.:443"):
        assert (await client.get("/", headers={"Host": host})).ok, host
    assert await refusal(await client.post("/webhooks/none", headers=rebound)) == (404, "not_found")
    # As from a proxy that replaces the Host header.
    assert (await client.post(CHAT, json=HELLO, headers={"Origin": "https://chat.bank.example"})).ok


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("192.0.2.1", "198.51.100.1", "192.0.2.1"),
        ("10.0.0.1", None, "10.0.0.1"),
        ("10.0.0.1", "198.51.100.1", "198.51.100.1"),
        ("10.0.0.1", "203.0.113.9, 198.51.100.1, 10.0.0.2", "198.51.100.1"),
        ("10.0.0.1", "198.51.100.1, unknown", "10.0.0.1"),
        ("::ffff:10.0.0.1", "198.51.100.1:4711", "198.51.100.1"),
        ("10.0.0.1", "[2001:db8:0:1::7]:4711", "2001:db8:0:1::/64"),
        ("2001:db8:0:1:aaaa::1", None, "2001:db8:0:1::/64"),
    ],
)
def test_the_client_is_the_first_stranger_behind_the_trusted_proxies(peer, forwarded, client):
    app = web.Application()
    app[WEB_SETTINGS] = WebSettings(trusted_proxies="10.0.0.0/8")
    request = make_mocked_request("GET", "/", {"X-Forwarded-For": forwarded} if forwarded else {}, app=app)
    assert client_address(request.clone(remote=peer)) == client


@pytest.mark.parametrize(("proxies", "others_status"), [("", 429), ("127.0.0.1", 200)])
async def test_the_rate_limit_counts_each_clients_messages(gateway, proxies, others_status):
    client = await gateway(rate_limit="2/minute", TRUSTED_PROXIES=proxies)
    one, other = {"X-Forwarded-For": "192.0.2.1"}, {"X-Forwarded-For": "192.0.2.2"}
    conversation = (await (await client.post(CHAT, json=HELLO, headers=one)).json())["conversation"]
    assert (await client.post("/api/v1/answer", json={"question": "why"}, headers=one)).ok
    response = await client.post(CHAT, json=HELLO, headers=one)
    assert await refusal(response) == (429, "rate_limited")
    assert 1 <= int(response.headers["Retry-After"]) <= 60

    assert (await client.post(CHAT, json=HELLO, headers=other)).status == others_status
    assert (await client.post("/api/v1/history", json={"conversation": conversation}, headers=one)).ok
    assert (await client.get("/healthz", headers=one)).ok


@pytest.mark.parametrize(
    ("name", "value", "remedy"),
    [
        ("ALLOWED_ORIGINS", "bank.example", "https://"),
        ("ALLOWED_ORIGINS", "https://bank*", "https://"),
        ("HOSTS", "a|b", "chat.example.com"),
        ("TRUSTED_PROXIES", "nginx", "10.0.0.0/8"),
        ("COLOR", "reddish", "0b6b62"),
    ],
)
def test_a_wrong_setting_is_named_with_its_remedy(monkeypatch, name, value, remedy):
    monkeypatch.setenv(f"VISAO_{name}", value)
    with pytest.raises(VisaoError, match=f"VISAO_{name} .*{remedy}"):
        WebSettings.load()
