"""Signing in and out."""

from __future__ import annotations

import asyncio
import re
from http import HTTPStatus

from aiohttp import web

from bot.rate_limit import RateLimit
from bot.staff.visit import ROOT, Visit, go_to
from bot.web.clients import client_address, is_https
from desk.sessions import Sessions

COOKIE = "visao_desk"
MAX_NAME_CHARS = 60
_ATTEMPTS = "20/minute"  # a whole shift may sign in from one office
_OWN_PAGE = re.compile(rf"{ROOT}((?:/[\w-]+)*(?:\?[\w=&]*)?)", re.ASCII)


class Login:
    def __init__(self, sessions: Sessions) -> None:
        self._sessions = sessions
        self._attempts = RateLimit(_ATTEMPTS)

    async def form(self, visit: Visit) -> web.Response:
        if visit.staff:
            return _onward(visit)
        return _with_cookie(await visit.page("login"), visit, visit.token)

    async def sign_in(self, visit: Visit) -> web.Response:
        if wait := await self._attempts.seconds_to_wait(client_address(visit.request)):
            message = f"There were too many attempts. Try again in {wait} s."
            return await visit.page("login", error=message, status=HTTPStatus.TOO_MANY_REQUESTS)
        name = " ".join(visit.text("name").split())
        if not 0 < len(name) <= MAX_NAME_CHARS:
            return await visit.page("login", error=f"Give your name, in at most {MAX_NAME_CHARS} characters.")
        token = await asyncio.to_thread(self._sessions.sign_in, name, visit.text("secret"))
        if token is None:
            return await visit.page("login", error="That is not the desk's secret.", status=HTTPStatus.FORBIDDEN)
        return _with_cookie(_onward(visit), visit, token)

    async def sign_out(self, visit: Visit) -> web.Response:
        await asyncio.to_thread(self._sessions.sign_out, visit.token)
        return go_to("/login")


def _onward(visit: Visit) -> web.Response:
    own_page = _OWN_PAGE.fullmatch(visit.text("next"))
    return go_to(own_page[1] if own_page else "")


def _with_cookie(response: web.Response, visit: Visit, token: str) -> web.Response:
    # Lax, so that the link in a hand-off's notice opens signed in.
    response.set_cookie(COOKIE, token, path=ROOT, httponly=True, samesite="Lax", secure=is_https(visit.request))
    return response
