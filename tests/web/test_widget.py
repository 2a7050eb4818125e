"""What a visitor sees, in Chromium, on another origin's page with a strict CSP and unfriendly styles."""

from playwright.async_api import expect

from bot.web.labels import LABELS
from language.question import MAX_QUESTION_CHARS
from language.replies import REPLIES
from tests.browser import PHONE, assert_accessible
from tests.web.help_centre import MARKUP, QUESTIONS, SEVERAL
from tests.web.sites import ask

EN = LABELS["en"]


async def test_a_reason_its_passage_and_its_chain_unfold_by_keyboard(open_page, served, site):
    page = await open_page(site.url)
    launcher = page.get_by_role("button", name=EN.open)
    await expect(launcher).to_be_visible()
    await page.keyboard.press("Tab")
    await page.keyboard.press("Enter")
    await page.keyboard.type(QUESTIONS["en"] + "\n")

    quote, steps = page.locator("blockquote"), page.locator(".chain li span")
    await expect(quote).to_have_text("A refund can be late because your bank settles only on working days.")
    await expect(page.locator("mark")).to_have_text("your bank settles only on working days")
    await expect(page.get_by_role("link")).to_have_attribute("href", "https://help.example.com/refunds")
    for name, value in (("text-transform", "none"), ("letter-spacing", "normal"), ("font-size", "15px")):
        await expect(quote).to_have_css(name, value)

    await page.get_by_role("button", name=EN.show_passage).press("Enter")
    await expect(quote).to_contain_text("Most refunds arrive within two days.")
    await expect(page.locator("mark")).to_have_text("your bank settles only on working days")
    await assert_accessible(page)
    await page.keyboard.press("Enter")
    await expect(quote).not_to_contain_text("Most refunds")

    chain = ["My refund is late", "your bank settles only on working days"]
    why = page.get_by_role("button", name=REPLIES["en"].why_is_that)
    for deeper in ("the clearing house is closed at weekends", "so that its systems can be maintained"):
        await expect(steps).to_have_text(chain)
        await why.press("Enter")
        chain.append(deeper)
    await expect(steps).to_have_text(chain)
    await why.press("Enter")
    await expect(page.get_by_text(REPLIES["en"].no_deeper_reason)).to_be_visible()
    await page.get_by_role("button", name=REPLIES["en"].helpful, exact=True).first.press("Enter")
    await expect(page.get_by_text(f"ok {REPLIES['en'].helpful}")).to_be_visible()

    await page.reload()
    await expect(steps).to_have_text(chain)
    await expect(why).to_have_count(0)
    await expect(page.locator(".helpful")).to_have_count(2)
    await page.get_by_role("textbox").press("Escape")
    await expect(launcher).to_be_focused()

    await page.evaluate("Visao.reset()")
    await page.evaluate("(question) => Visao.ask(question)", SEVERAL)
    await expect(page.locator("mark")).to_have_text(["A road is closed", "A label is torn"])
    await expect(steps).to_have_count(0)
    await why.press("Enter")
    await expect(steps).to_have_text(["My parcel is late", "A road is closed", "it snows"])

    loaded = await page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    held = await page.evaluate("JSON.parse(Object.values(localStorage)[0]).id")
    assert all(url.startswith((site.url, served.url)) and held not in url for url in loaded)
    assert page.problems == []


async def test_any_brand_colour_stays_readable_on_a_phone_in_each_language(open_page, served, site):
    for language, colour, scheme in (("th", "ffcc00", "light"), ("vi", "navy", "dark")):
        page = await open_page(f"{site.url}/?language={language}&color={colour}", **PHONE, color_scheme=scheme)
        await page.get_by_role("button", name=LABELS[language].open).tap()
        await ask(page, QUESTIONS[language])
        await page.get_by_role("button", name=LABELS[language].show_passage).tap()
        await expect(page.locator(".around")).to_have_attribute("lang", language)
        assert await page.locator("dialog:modal").bounding_box() == {"x": 0, "y": 0, **PHONE["viewport"]}
        assert await page.locator(".scroller").evaluate("(box) => box.scrollWidth === box.clientWidth")
        await assert_accessible(page)
        assert page.problems == []


async def test_inline_markup_stays_text_and_only_whole_messages_are_sent(open_page, served, site, script):
    page = await open_page(f"{site.url}/?inline=%23box")
    field = page.locator("#box").get_by_role("textbox")
    await field.fill("vì sa")
    for composing in ({"isComposing": True}, {"keyCode": 229}):
        await field.dispatch_event("keydown", {"key": "Enter", **composing})
    await expect(field).to_have_value("vì sa")

    await ask(page, "😀" * (MAX_QUESTION_CHARS + 1))
    await expect(field).to_have_accessible_description(EN.too_long.format(limit=MAX_QUESTION_CHARS))
    await page.evaluate("Visao.ask('\\u0000')")
    await expect(page.get_by_text(EN.failed)).to_be_visible()
    assert script.turns == []

    await ask(page, f"Why {MARKUP}?")
    await expect(page.locator(".customer")).to_contain_text(f"Why {MARKUP}?")
    await expect(page.locator("mark")).to_have_text(f"😀 {MARKUP} fell")
    await expect(page.locator("cite")).to_contain_text(f"<b>{MARKUP} ({MARKUP}.txt)")
    await page.get_by_role("button", name=EN.show_passage).click()
    await expect(page.locator("blockquote")).to_contain_text("<script>alert(1)</script>")
    await expect(page.locator("#box :is(img, b, script, a), .root :is(img, b, script, a)")).to_have_count(0)
    assert (await page.locator(".panel").bounding_box())["height"] == 600


async def test_a_site_that_is_not_allowed_is_told_why_and_shows_nothing(open_page, gateway, site):
    site.gateway = (await gateway()).url
    page = await open_page(site.url)
    await page.evaluate("Visao.open()")
    [problem] = page.problems
    assert f"VISAO_ALLOWED_ORIGINS={site.url}" in problem
    assert await page.locator("visao-chat").count() == 0
