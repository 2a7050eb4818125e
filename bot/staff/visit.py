"""One request to the desk: who makes it, what they sent, and the page that they get."""

from __future__ import annotations

import asyncio
import hmac
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from http import HTTPStatus
from typing import TYPE_CHECKING, TypeVar

from aiohttp import hdrs, web
from multidict import MultiDict

from bot.services import Services
from bot.staff.templating import TEMPLATES
from desk.conversations import storable

if TYPE_CHECKING:
    from reasoning.engine import Engine

T = TypeVar("T")

ROOT = "/desk"
ID = "{id:[0-9]{1,18}}"  # fits the database's integers
PERIODS = (7, 30, 90)  # days
_USUAL_PERIOD = 30


@dataclass(frozen=True, slots=True)
class Visit:
    request: web.Request
    services: Services
    token: str  # the cookie's; before signing in it serves only the check against forgery
    staff: str  # empty before signing in
    fields: MultiDict[str]  # of the form that was posted, or else of the query

    @property
    def csrf(self) -> str:
        return hmac.digest(self.token.encode(), b"form", "sha256").hex()

    @property
    def id(self) -> int:
        return int(self.request.match_info["id"])

    @property
    def days(self) -> int:
        asked = self.number("days")
        return asked if asked and asked in PERIODS else _USUAL_PERIOD

    def text(self, name: str) -> str:
        return storable(self.fields.get(name, ""))

    def number(self, name: str) -> int | None:
        digits = self.text(name)
        return int(digits) if digits.isdecimal() and len(digits) <= 18 else None

    async def with_engine(self, work: Callable[[Engine], T]) -> T:
        await self.services.assistant.check_ready()
        return await self.services.answerer.run(work)

    async def page(
        self, template: str, *, error: object = None, status: int | None = None, **values: object
    ) -> web.Response:
        def render() -> str:
            waiting = self.services.desk.handoffs.unclaimed() if self.staff and (status or 0) < 500 else 0
            shared = {"visit": self, "services": self.services, "waiting": waiting, "periods": PERIODS}
            return TEMPLATES.get_template(f"{template}.html").render(**shared, error=error, **values)

        status = status or (HTTPStatus.BAD_REQUEST if error else HTTPStatus.OK)
        return web.Response(text=await asyncio.to_thread(render), status=status, content_type="text/html")


Page = Callable[[Visit], Awaitable[web.StreamResponse]]
Route = tuple[str, str, Page]


def go_to(path: str, done: str | None = None) -> web.Response:
    """`done` names one of the notices in base.html."""
    location = f"{ROOT}{path}?done={done}" if done else f"{ROOT}{path}"
    return web.Response(status=HTTPStatus.SEE_OTHER, headers={hdrs.LOCATION: location})
