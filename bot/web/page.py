"""What a browser loads: the widget's script, and the chat page, which is the widget inline."""

from __future__ import annotations

import json
from dataclasses import asdict
from html import escape
from pathlib import Path
from string import Template

from aiohttp import hdrs, web
from rcssmin import cssmin
from rjsmin import jsmin

from actions.wording import Wording
from bot.web.api import browser_language
from bot.web.assets import Asset
from bot.web.labels import LABELS
from bot.web.origins import origin_allowed
from language.question import MAX_QUESTION_CHARS
from language.replies import known_language

_FOLDER = Path(__file__).parent
# They share one scope, and each may use those before it.
_SCRIPTS = (
    *("dom", "theme", "storage", "requests", "conversation"),
    *("answer", "transcript", "composer", "panel", "launcher", "start"),
)
_STYLE_SHEETS = ("frame", "lines")


def browser_routes(wording: Wording, color: str, *, demo: bool) -> list[web.RouteDef]:
    labels = {language: _labels(language, wording) for language in LABELS}
    pages = {
        language: Template(_read("page.html")).substitute(
            {name: escape(text) for name, text in texts.items()}, language=language
        )
        for language, texts in labels.items()
    }

    async def page(request: web.Request) -> web.Response:
        text = pages[browser_language(request)]
        return web.Response(text=text, content_type="text/html", headers={hdrs.VARY: hdrs.ACCEPT_LANGUAGE})

    script = _script(
        LABELS=labels,
        DEFAULT_LANGUAGE=known_language(None),
        MAX_CHARS=MAX_QUESTION_CHARS,
        DEMO=demo,
        BRAND=color,
        STYLES=cssmin("".join(_read(f"widget/{name}.css") for name in _STYLE_SHEETS)),
    )
    return [
        web.get("/", page),
        web.get("/page.css", Asset(_read("page.css"), "text/css").respond),
        web.get("/icon.svg", Asset(_read("icon.svg"), "image/svg+xml").respond),
        web.get("/widget.js", Asset(script, "text/javascript").respond),
        web.get("/widget/allowed", _allowed),
    ]


async def _allowed(request: web.Request) -> web.Response:
    """Any page may read this, so that the widget can tell a site's owner why it does not appear."""
    return web.json_response({"allowed": origin_allowed(request)}, headers={hdrs.ACCESS_CONTROL_ALLOW_ORIGIN: "*"})


def _labels(language: str, wording: Wording) -> dict[str, str]:
    labels = LABELS[language]
    title = f"{wording.company} · {labels.title}" if wording.company else labels.title
    return {**asdict(labels), "title": title, "greeting": wording.replies(language).greeting}


def _script(**constants: object) -> str:
    declared = "".join(f"const {name}={json.dumps(value, ensure_ascii=False)};" for name, value in constants.items())
    source = jsmin("".join(_read(f"widget/{name}.js") for name in _SCRIPTS))
    return f'(()=>{{"use strict";{declared}{source}}})();'


def _read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")
