"""The chat page in a real browser."""

import os
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from bot.web.page import DEMO_QUESTIONS
from language.replies import REPLIES

EN = REPLIES["en"]
expect.set_options(timeout=60_000)


@pytest.fixture
async def page(demo):
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Put Chromium on PATH to test the chat page.")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        page = await browser.new_page(locale="en-GB")
        await page.goto(demo.url)
        yield page
        await browser.close()


async def ask(page, text):
    await page.get_by_label(EN.your_question).fill(text)
    await page.keyboard.press("Enter")


async def test_a_question_shows_its_reason_within_the_quote_and_can_be_followed_up(page):
    problems = []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error))
    await page.reload()
    await expect(page.get_by_text(EN.demo_notice)).to_be_visible()

    await ask(page, DEMO_QUESTIONS["en"])
    await expect(page.locator("blockquote mark")).to_contain_text("kept cold")
    await expect(page.locator("blockquote")).to_contain_text("We can't take back chilled or frozen food")
    await expect(page.locator("cite")).to_contain_text("en-returns-and-refunds.md")

    await page.get_by_role("button", name=EN.why_is_that).click()
    await expect(page.locator(".bot")).to_have_count(3)
    await expect(page.locator(".bot").last).not_to_have_text(EN.nothing_to_explain)
    assert problems == []


async def test_markup_in_a_question_or_a_quote_stays_text(page):
    markup = "😀<img src=x onerror=alert(1)> <b>why</b>"
    marks = [{"kind": "quote", "start": 0, "end": len(markup)}, {"kind": "reason", "start": 1, "end": 5}]
    reply = {"conversation": "a", "answer": None, "messages": [{"text": markup, "buttons": [], "marks": marks}]}
    await page.route("**/api/v1/chat", lambda route: route.fulfill(json=reply))
    await ask(page, markup)
    await expect(page.locator("blockquote")).to_have_text(markup)
    await expect(page.locator("mark")).to_have_text("<img")
    await expect(page.locator(".customer")).to_contain_text(markup)
    assert await page.locator("#log img, #log b").count() == 0


@pytest.mark.parametrize("event", [{"isComposing": True}, {"keyCode": 229}])
async def test_the_enter_that_confirms_a_composition_sends_nothing(page, event):
    field = page.get_by_label(EN.your_question)
    await field.fill("vì sa")
    await field.dispatch_event("keydown", {"key": "Enter", **event})
    assert await field.input_value() == "vì sa"
    assert await page.locator(".customer").count() == 0


async def test_a_lost_connection_keeps_the_question(page):
    await page.route("**/api/v1/chat", lambda route: route.abort())
    await ask(page, "Why is it late?")
    await expect(page.get_by_text(EN.unavailable)).to_be_visible()
    await expect(page.get_by_label(EN.your_question)).to_have_value("Why is it late?")
