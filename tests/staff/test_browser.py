from playwright.async_api import expect

from tests.browser import DESKTOP, PHONE, assert_accessible
from tests.staff.desks import CARDS, MARKUP

WHY = f"Why is my card declined {MARKUP}"


async def test_every_page_is_accessible_fits_and_shows_markup_as_text(make_office, models, open_page):
    text = CARDS.replace("its daily limit", f"its daily limit \\{MARKUP}").replace("payments", f"payments \\{MARKUP}")
    office = await make_office(models, {f"{MARKUP}.md": text})
    await office.sign_in()
    await office.post("/corrections/edit", wordings=MARKUP, mode="write", title=MARKUP, text=MARKUP, action="save")
    for said in (f"unknown {MARKUP} {'long' * 60}", WHY, f"fraud {MARKUP}"):
        await office.say(said, MARKUP, "telegram")
    desk = office.client.make_url("/desk")
    page = await open_page(desk)

    async def check(*, has_markup=True):
        for screen, scheme in ((DESKTOP, "light"), (PHONE, "dark")):
            await page.set_viewport_size(screen["viewport"])
            await page.emulate_media(color_scheme=scheme)
            assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
            await assert_accessible(page)
        assert await page.locator("img[src=x]").count() == 0
        assert not has_markup or MARKUP in await page.locator("main").inner_text(), page.url

    await check(has_markup=False)
    await page.get_by_label("Your name").fill(MARKUP)
    await page.get_by_label("secret").fill(office.secret)
    await page.keyboard.press("Enter")
    await page.wait_for_url(desk.human_repr())
    await check(has_markup=False)
    for path in ("/gaps", "/corrections/edit?gap=1", "/corrections", "/data", "/handoffs", "/conversations/1"):
        await page.goto(f"{desk}{path}")
        await check()

    await page.get_by_role("button", name="Explain").last.click()
    await page.get_by_label("Question").fill("Why is my card declined?")
    await page.keyboard.press("Enter")
    await expect(page.locator(".claim").first).to_contain_text("My card is declined")
    await expect(page.locator(".claim").nth(1)).to_contain_text("daily limit")
    await expect(page.locator(".list .meter").first).to_be_visible()
    await check()

    await page.goto(f"{desk}/handoffs")
    await office.say("/human", "bob")
    await expect(page.locator("#queue li")).to_have_count(2)
    assert not page.problems
