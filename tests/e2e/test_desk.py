import asyncio
import json

from aiohttp import web
from playwright.async_api import expect

from tests.e2e.processes import serving, visao
from tests.staff.desks import CARDS
from tests.web.sites import ask

ANSWER = "We sign everyone out after 30 idle minutes, to protect the account."


async def test_a_gap_is_corrected_and_a_hand_off_answered(tmp_path, aiohttp_server, open_page):
    notices = asyncio.Queue()

    async def notice(request):
        await notices.put(await request.json())
        return web.Response()

    team = web.Application()
    team.router.add_post("/", notice)
    webhook = str((await aiohttp_server(team)).make_url("/"))
    (tmp_path / "cards.md").write_text(CARDS)
    assert visao(tmp_path, "index", "cards.md").returncode == 0

    with serving(tmp_path, handoff_webhook_url=webhook, handoff_webhook_secret="s" * 16) as server:
        chat, desk = await open_page(server.url), await open_page(f"{server.url}/desk/gaps")
        replies = chat.get_by_role("log").locator(".bot")
        for count, question in enumerate(("Why was I logged out?", "Vì sao tôi bị đăng xuất?"), 1):
            await ask(chat, question)
            await expect(replies).to_have_count(count)

        secret = visao(tmp_path, "desk", "secret").stdout.strip()
        await desk.get_by_label("Your name").fill("Lan")
        await desk.get_by_label("secret").fill(secret)
        await desk.get_by_role("button", name="Sign in").click()
        await expect(desk.get_by_role("button", name="Sign out")).to_be_visible()
        # Questions are grouped in the background, and the page shows only what was done when it loaded.
        for _ in range(100):
            if await desk.get_by_text("2 asked").count():
                break
            await desk.wait_for_timeout(200)
            await desk.reload()
        await expect(desk.locator(".gap")).to_contain_text(["2 asked"])
        await expect(desk.locator(".gap")).to_contain_text("cards.md")
        await desk.get_by_role("link", name="Answer").click()
        await desk.get_by_role("radio", name="Write").check()
        await desk.get_by_label("Title").fill("Signing in")
        await desk.locator("[name=text]").fill(ANSWER)
        await desk.get_by_role("button", name="Save").click()
        await desk.get_by_role("button", name="Explain").click()
        await expect(desk.get_by_text("Set by a correction")).to_be_visible()
        await desk.get_by_role("link", name="Gaps").click()
        await expect(desk.get_by_text("No gaps in this period")).to_be_visible()

        await ask(chat, "how come you signed me out")
        await expect(chat.locator("blockquote")).to_contain_text(ANSWER)

        await ask(chat, "I want to talk to a person")
        await desk.goto(server.url + (await asyncio.wait_for(notices.get(), 30))["url"])
        await desk.get_by_label("Your reply").fill("Hello, this is Lan. <b>How</b> can I help?")
        await desk.get_by_role("button", name="Send").click()
        await expect(chat.get_by_text("Hello, this is Lan. <b>How</b> can I help?")).to_be_visible()
        await ask(chat, "Why was my card declined?")
        await expect(desk.locator(".line").last).to_contain_text("Why was my card declined?")
        await desk.get_by_role("button", name="Hand back").click()
        await expect(desk.get_by_text("Nobody is waiting")).to_be_visible()
        await ask(chat, "Why was my card declined?")
        await expect(chat.locator("blockquote")).to_contain_text([ANSWER, "daily limit"])
        assert not desk.problems and secret not in server.log

    (tmp_path / "set.jsonl").write_text(visao(tmp_path, "desk", "regression").stdout)
    assert json.loads((tmp_path / "set.jsonl").read_text())["answers"] == [ANSWER]
    scored = visao(tmp_path, "eval", "set.jsonl")
    assert "100" in scored.stdout, scored.stderr
