"""The desk's routes, the guard in front of them all, and the work that it does in the background."""

from __future__ import annotations

import asyncio
import hmac
import logging
import re
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import NoReturn
from urllib.parse import urlencode

from aiohttp import hdrs, web
from multidict import MultiDict

from bot.assistant import Unavailable
from bot.background import keep_running
from bot.services import Services
from bot.staff import conversations, corrections, data, explain, gaps, overview
from bot.staff.login import COOKIE, Login
from bot.staff.settings import DeskSettings
from bot.staff.visit import ROOT, Page, Visit, go_to
from bot.web.assets import Asset
from desk.grouping import Grouper
from desk.sessions import Sessions, new_token
from models.errors import VisaoError
from retrieval.database import DatabaseError

GROUPING_SECONDS = 1.0
_GROUPING_RETRY_SECONDS = 60.0
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_ASSETS = {"desk.css": "text/css", "desk.js": "text/javascript", "icon.svg": "image/svg+xml"}
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)

logger = logging.getLogger(__name__)


def attach(app: web.Application, services: Services) -> None:
    sessions = DeskSettings.load().sessions(services.desk)
    sessions.secret()  # made at the first start
    login, guard = Login(sessions), _Guard(services, sessions)
    for name, media_type in _ASSETS.items():
        asset = Asset((Path(__file__).with_name("static") / name).read_bytes(), media_type)
        app.router.add_get(f"{ROOT}/static/{name}", asset.respond)
    for method, page in (("GET", login.form), ("POST", login.sign_in)):
        app.router.add_route(method, f"{ROOT}/login", partial(guard.respond, page, public=True))
    routes = [route for area in (overview, gaps, corrections, conversations, explain, data) for route in area.ROUTES]
    for method, path, page in (*routes, ("POST", "/logout", login.sign_out), ("GET", "/{rest:.*}", _elsewhere)):
        app.router.add_route(method, f"{ROOT}{path}", partial(guard.respond, page, public=False))
    keep_running(app, partial(services.locks.run_alone, "grouping", partial(_keep_grouping, services)))


class _Guard:
    def __init__(self, services: Services, sessions: Sessions) -> None:
        self._services = services
        self._sessions = sessions

    async def respond(self, page: Page, request: web.Request, *, public: bool) -> web.StreamResponse:
        token = request.cookies.get(COOKIE, "")
        token = token if _TOKEN.fullmatch(token) else new_token()
        visit = Visit(request, self._services, token, "", MultiDict())
        try:
            staff = await asyncio.to_thread(self._sessions.name_of, token)
            if not (staff or public):
                back = {"next": request.path_qs} if request.method == hdrs.METH_GET else {}
                return go_to(f"/login?{urlencode(back)}")
            visit = Visit(request, self._services, token, staff or "", await _fields(request))
            if request.method == hdrs.METH_POST and _is_forged(visit):
                message = "This form is out of date or came from another site. Go back, reload it and send it again."
                response: web.StreamResponse = await visit.page("error", error=message, status=HTTPStatus.FORBIDDEN)
            else:
                response = await page(visit)
        except web.HTTPNotFound:
            message = "There is nothing here. It may have been erased, or have passed the retention period."
            response = await visit.page("error", error=message, status=HTTPStatus.NOT_FOUND)
        except (Unavailable, DatabaseError) as error:
            # A database's error names its place, which is for staff only.
            message = str(error) if visit.staff else "The desk cannot be used now. Try again in a moment."
            response = await visit.page("error", error=message, status=HTTPStatus.SERVICE_UNAVAILABLE)
        except VisaoError as error:
            response = await visit.page("error", error=error)
        if not response.prepared:
            response.headers["Content-Security-Policy"] = _POLICY
        return response


async def _fields(request: web.Request) -> MultiDict[str]:
    if request.method != hdrs.METH_POST:
        return MultiDict(request.query)
    if request.content_type != "application/x-www-form-urlencoded":
        return MultiDict()
    try:
        return MultiDict((name, str(value)) for name, value in (await request.post()).items())
    except (ValueError, LookupError):
        raise VisaoError("The form did not arrive as UTF-8 text. Reload the page and send it again.") from None


def _is_forged(visit: Visit) -> bool:
    # A sibling subdomain can plant a cookie, and so know its token; the browser's own word covers that.
    from_elsewhere = visit.request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    return from_elsewhere or not hmac.compare_digest(visit.text("csrf").encode(), visit.csrf.encode())


async def _elsewhere(visit: Visit) -> web.Response:
    if not visit.request.match_info["rest"]:
        return go_to("")
    raise web.HTTPNotFound


async def _keep_grouping(services: Services) -> NoReturn:
    while True:
        grouper = Grouper(services.desk.database, services.answerer)
        try:
            while True:
                await grouper.catch_up()
                await asyncio.sleep(GROUPING_SECONDS)
        except VisaoError as error:
            logger.warning("Gaps cannot be grouped now. %s", error)
        except Exception:
            logger.exception("Grouping the gaps failed.")
        await asyncio.sleep(_GROUPING_RETRY_SECONDS)
