"""The chat page, and the widget on another origin, against `visao serve --demo` in a real browser."""

from playwright.async_api import expect

from bot.web.labels import LABELS
from language.replies import REPLIES
from tests.browser import assert_accessible
from tests.web.sites import ask

EN = LABELS["en"]


async def test_the_widget_quotes_a_reason_with_its_passage_and_follows_it_up(demo, site, open_page):
    site.gateway = demo.url
    page = await open_page(site.url)
    await page.get_by_role("button", name=EN.open).click()
    await ask(page, EN.demo_question)
    quote = page.locator("blockquote").first
    await expect(quote.locator("mark")).to_contain_text("kept cold")
    await expect(quote).to_contain_text("We can't take back chilled or frozen food")
    await expect(page.locator("cite")).to_contain_text("en-returns-and-refunds.md")
    await expect(page.locator(".chain")).to_contain_text("kept cold")

    await page.get_by_role("button", name=EN.show_passage).click()
    await expect(quote.locator(".heading")).to_be_visible()
    await page.get_by_role("button", name=REPLIES["en"].why_is_that).click()
    await page.reload()
    replies = page.get_by_role("log").locator(".bot")
    await expect(replies).to_have_count(2)
    await expect(replies.last).not_to_contain_text(REPLIES["en"].nothing_to_explain)

    chat_page = await open_page(demo.url, locale="vi")
    await expect(chat_page.get_by_text(LABELS["vi"].demo_notice)).to_be_visible()
    for language in ("vi", "th"):
        await chat_page.get_by_role("button", name=LABELS[language].demo_question).click()
        await expect(chat_page.locator(f"blockquote[lang={language}] mark").first).to_be_visible()
    await assert_accessible(chat_page)
    assert page.problems + chat_page.problems == []
