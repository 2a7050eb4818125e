"""A customer's website, on an origin of its own, that does all it can to get in the widget's way."""

import pytest
from aiohttp import web

STYLES = """
html { font-size: 62.5% }
body { margin: 40px; background: white; color: #400 }
body { font: italic 2rem serif; letter-spacing: 2px; text-transform: uppercase }
button, textarea, p, div { color: #060 !important; text-align: right }
visao-chat { display: none }
#box { max-width: 500px; height: 600px }
"""


class Site:
    """Set `gateway` to the server's address. The query of a request becomes the script tag's data attributes."""

    def __init__(self):
        self.gateway = None
        self.app = web.Application()
        self.app.router.add_get("/", self._page)
        self.app.router.add_get("/site.css", self._styles)
        self.app.router.add_get("/favicon.ico", self._styles)

    async def _page(self, request):
        data = " ".join(f'data-{name}="{value}"' for name, value in request.query.items())
        policy = (
            f"default-src 'none'; style-src 'self'; img-src 'self'; script-src {self.gateway}; "
            f"connect-src {self.gateway}; form-action 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
        )
        page = (
            '<!doctype html><html lang="en"><meta charset="utf-8"><title>Bank</title>'
            '<meta name="viewport" content="width=device-width"><link rel="stylesheet" href="site.css">'
            '<main><h1>Bank</h1><div id="box"></div></main>'
            f'<script src="{self.gateway}/widget.js" async {data}></script>'
        )
        return web.Response(text=page, content_type="text/html", headers={"Content-Security-Policy": policy})

    async def _styles(self, request):
        return web.Response(text=STYLES, content_type="text/css")


@pytest.fixture
async def site(aiohttp_server):
    site = Site()
    site.url = str((await aiohttp_server(site.app)).make_url(""))
    return site


async def ask(page, text):
    await page.get_by_role("textbox").fill(text)
    await page.keyboard.press("Enter")
