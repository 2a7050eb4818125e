"""Real Chromium, and axe-core to run in it. Import `open_page` into a conftest.py to use it."""

import os
import shutil

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import async_playwright, expect

PHONE = {"viewport": {"width": 375, "height": 720}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

# Real models on a busy machine take this long; a test that passes never waits it out.
expect.set_options(timeout=30_000)


@pytest.fixture
async def open_page():
    """`await open_page(url, **options)` gives a page in a fresh profile; the options are Playwright's `new_context`'s.

    `page.problems` collects uncaught errors, and the console's errors and warnings, such as a breach of the CSP.
    """
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Put Chromium on PATH to test the pages.")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)

        async def opened(url, **options):
            context = await browser.new_context(**{"locale": "en-GB", "reduced_motion": "reduce", **DESKTOP, **options})
            page = await context.new_page()
            page.problems = []
            page.on("console", lambda note: note.type in ("error", "warning") and page.problems.append(note.text))
            page.on("pageerror", lambda error: page.problems.append(str(error)))
            await page.goto(str(url))
            return page

        yield opened
        await browser.close()


async def assert_accessible(page):
    # Preloading would fetch the style sheets again, which a strict CSP refuses.
    results = await Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    found = [
        f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
        for violation in results.response["violations"]
        for node in violation["nodes"]
    ]
    assert not found, "\n".join(found)
