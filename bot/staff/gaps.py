"""The Gaps page."""

from __future__ import annotations

import asyncio

from aiohttp import web

from bot.staff.visit import ID, Route, Visit, go_to
from desk.gaps import Gaps

PAGE_SIZE = 25
_MAX_PAGE = 10_000


async def show(visit: Visit) -> web.Response:
    gaps, page = Gaps(visit.services.desk.database), min(visit.number("page") or 1, _MAX_PAGE)
    ranked = await asyncio.to_thread(gaps.ranked, visit.days, PAGE_SIZE + 1, (page - 1) * PAGE_SIZE)
    ungrouped = await asyncio.to_thread(gaps.ungrouped)
    return await visit.page(
        "gaps", gaps=ranked[:PAGE_SIZE], more=len(ranked) > PAGE_SIZE, page=page, ungrouped=ungrouped
    )


async def dismiss(visit: Visit) -> web.Response:
    await asyncio.to_thread(Gaps(visit.services.desk.database).close, visit.id)
    return go_to("/gaps", "dismissed")


ROUTES: tuple[Route, ...] = (("GET", "/gaps", show), ("POST", f"/gaps/{ID}/dismiss", dismiss))
