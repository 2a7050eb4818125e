import hmac
import json

import pytest
from aiohttp import web

from bot import notices, upkeep
from bot.staffing import Staffing
from desk import handoffs, worker
from desk.conversations import Who
from models.errors import VisaoError
from tests.bot.waiting import until

AN = Who("telegram", "424242", "424242")
SECRET = "sixteen-or-more-letters"


@pytest.fixture
def staffed(make_services, aiohttp_server, monkeypatch):
    """Running Services whose webhook replies with the given statuses, and the requests that it got."""
    monkeypatch.setattr(worker, "FIRST_PAUSE_SECONDS", 0.001)

    async def start(*statuses):
        got = []

        async def receive(request):
            got.append((request.headers, await request.read()))
            return web.Response(status=statuses[len(got) - 1], headers={"Location": "/hook/private"})

        receiver = web.Application()
        receiver.router.add_route("*", "/hook/private", receive)
        url = str((await aiohttp_server(receiver)).make_url("/hook/private"))
        staffing = {"handoff_webhook_url": url, "handoff_webhook_secret": SECRET, "telegram_staff_chat": -100}
        services, app = (
            make_services(staffing={**staffing, "desk_url": "https://help.example/desk/"}),
            web.Application(),
        )
        upkeep.attach(app, services)
        await aiohttp_server(app)
        return services, got

    return start


async def test_a_notice_is_signed_and_retried_and_tells_nothing_of_the_customer(staffed, caplog):
    services, got = await staffed(500, 302, 204)
    await services.assistant.chat(AN, "fraud with my divorce money", "vi")
    await until(lambda: len(got) == 3 and not services.desk.notices.size())

    (body,), headers = {body for _, body in got}, got[-1][0]
    signed = hmac.new(SECRET.encode(), f"{headers['X-Visao-Timestamp']}.".encode() + body, "sha256")
    assert headers["X-Visao-Signature"] == f"sha256={signed.hexdigest()}"
    notice = json.loads(body)
    assert (notice["urgent"], notice["language"]) == (True, "vi")
    assert notice["url"] == "https://help.example/desk/conversations/1"
    (in_telegram,) = services.desk.outbox.claim("telegram", "me", 9, [])
    assert (in_telegram.who.conversation, in_telegram.payload["message"]["text"]) == ("-100", notice["text"])
    assert services.desk.outbox.size() == 1
    assert not [word for word in ("divorce", "424242", "private") if word in body.decode() + caplog.text]


async def test_with_a_dead_webhook_the_customer_is_still_released(staffed, monkeypatch, caplog):
    monkeypatch.setattr(notices, "GIVE_UP_SECONDS", 0)
    monkeypatch.setattr(handoffs, "CLAIM_WITHIN_SECONDS", 0)
    monkeypatch.setattr(upkeep, "OVERDUE_CHECK_SECONDS", 0.02)
    services, _ = await staffed(500)
    await services.assistant.chat(AN, "/human", "en")
    await until(lambda: services.desk.handoffs.counts() == {"unattended": 1} and "Giving up" in caplog.text)
    assert await services.assistant.chat(AN, "fees", "en")


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"HANDOFF_WEBHOOK_URL": "https://example.com/private"}, "needs VISAO_HANDOFF_WEBHOOK_SECRET"),
        ({"HANDOFF_WEBHOOK_URL": "example.com/private"}, "VISAO_HANDOFF_WEBHOOK_URL is not valid"),
        ({"HANDOFF_WEBHOOK_SECRET": "private"}, "at least 16"),
        ({"WORKING_HOURS": "Mon-Fri 9-17"}, "needs VISAO_TIME_ZONE"),
        ({"WORKING_HOURS": "weekdays", "TIME_ZONE": "UTC"}, "such as Mon-Fri"),
        ({"TIME_ZONE": "Hanoi"}, "Asia/Ho_Chi_Minh"),
        ({"TELEGRAM_STAFF_CHAT": "@staff"}, "VISAO_TELEGRAM_STAFF_CHAT is not valid"),
    ],
)
def test_a_mistaken_setting_gets_its_remedy(settings, advice, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name, value in settings.items():
        monkeypatch.setenv(f"VISAO_{name}", value)
    with pytest.raises(VisaoError, match=advice) as refusal:
        Staffing.load()
    assert "private" not in str(refusal.value)
