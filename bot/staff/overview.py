"""The Overview page."""

from __future__ import annotations

import asyncio

from aiohttp import web

from bot.staff.plots import plot
from bot.staff.templating import count, duration, percent
from bot.staff.visit import Route, Visit
from desk.overview import overview


async def show(visit: Visit) -> web.Response:
    figures = await asyncio.to_thread(overview, visit.services.desk.database, visit.days)
    days, daily = list(figures.days), figures.days.values()
    volume = {"Asked": [day.asked for day in daily], "Answered": [day.answered for day in daily]}
    times = {"Slowest 5%": [day.slow_ms for day in daily], "Median": [day.median_ms for day in daily]}
    return await visit.page(
        "overview",
        figures=figures,
        volume=plot(days, volume, count, least_top=2),
        answered=plot(days, {"Answered": [day.answered_share for day in daily]}, percent, least_top=1),
        helpful=plot(days, {"Helpful": [day.helpful_share for day in daily]}, percent, least_top=1),
        times=plot(days, times, duration, least_top=100),
        sources=await asyncio.to_thread(visit.services.store.sources),
    )


ROUTES: tuple[Route, ...] = (("GET", "", show),)
