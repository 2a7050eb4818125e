"""The widget through lost connections, reloads, several tabs and a hand-off, in Chromium."""

import asyncio

from playwright.async_api import expect

from bot.web.labels import LABELS
from language.replies import REPLIES
from tests.browser import assert_accessible
from tests.web.sites import ask

EN = LABELS["en"]


async def test_nothing_is_lost_or_asked_twice_when_the_connection_drops(open_page, served, site, script):
    page = await open_page(f"{site.url}/?inline")

    async def lose_the_reply(route):
        await route.fetch()
        await route.abort()

    await page.route("**/api/v1/chat", lose_the_reply)
    await ask(page, "first")
    await expect(page.get_by_text(EN.retrying)).to_be_visible()
    await page.unroute_all(behavior="wait")
    await expect(page.get_by_text(EN.retrying)).to_be_hidden()

    await page.route("**/api/v1/chat", lambda route: route.abort())
    await ask(page, "second")
    await ask(page, "third")
    await page.reload()
    await expect(page.get_by_text(EN.retrying)).to_be_visible()
    await page.unroute_all(behavior="wait")

    await expect(page.locator("mark")).to_have_text(["first", "second", "third"])
    await expect(page.locator(".customer .bubble")).to_have_text(["first", "second", "third"])
    assert [text for _, text in script.turns] == ["first", "second", "third"]

    await page.route("**/api/v1/chat", lambda route: route.fulfill(status=404, body="<h1>A proxy's page</h1>"), times=1)
    await ask(page, "fourth")
    await page.get_by_role("button", name=EN.try_again).click()
    await expect(page.locator("mark").last).to_have_text("fourth")

    # As after the server's home was replaced.
    await page.evaluate("localStorage.setItem(localStorage.key(0), JSON.stringify({ id: 'stale' }))")
    await page.reload()
    await ask(page, "afresh")
    await expect(page.locator("mark")).to_have_text(["afresh"])


async def test_staff_replies_arrive_live_and_deleting_reaches_every_tab(open_page, served, site):
    page = await open_page(site.url)
    await page.evaluate("Visao.ask('my card')")
    await page.get_by_role("button", name=REPLIES["en"].talk_to_person).click()
    await expect(page.get_by_text(EN.waiting)).to_be_visible()
    handoffs = served.desk.handoffs
    [handoff] = handoffs.queue()

    await asyncio.to_thread(handoffs.reply, handoff.id, "login", "<i>Hello</i>")
    await expect(page.locator(".staff")).to_have_text(f"{EN.staff}<i>Hello</i>")
    await expect(page.get_by_text(EN.with_staff)).to_be_visible()
    await expect(page.get_by_role("log")).to_have_attribute("aria-live", "polite")

    await page.get_by_role("dialog").get_by_role("button", name=EN.close).click()
    await page.reload()
    await asyncio.to_thread(handoffs.reply, handoff.id, "login", "Still there?")
    await page.get_by_role("button", name=f"{EN.unread}: 1").click()
    await expect(page.locator(".staff").last).to_be_in_viewport()

    other = await page.context.new_page()
    await other.goto(f"{site.url}/?inline")
    await expect(other.locator(".staff")).to_have_count(2)
    await other.get_by_role("button", name=EN.forget).click()
    await assert_accessible(other)
    await other.get_by_role("button", name=EN.delete, exact=True).click()
    await expect(page.get_by_role("log")).to_be_empty()
    assert handoffs.queue() == []

    await ask(page, "again")
    await expect(other.locator("mark")).to_have_text("again")
    await ask(page, "/forget")
    await expect(page.get_by_text(REPLIES["en"].forgotten)).to_be_visible()
    for tab in (page, other):
        await expect(tab.get_by_role("log")).to_be_empty()
    assert page.problems == []
