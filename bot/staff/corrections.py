"""The list of corrections, and what can be done to one from there."""

from __future__ import annotations

import asyncio

from aiohttp import web

from bot.staff import correcting
from bot.staff.visit import ID, Route, Visit, go_to
from desk.citations import State, find_all, state_of
from desk.corrections import Corrections, Saved
from desk.drafts import withdraw
from models.errors import VisaoError

PAGE_SIZE = 50
_URGENCY: tuple[State, ...] = ("gone", "changed", "current")


async def show(visit: Visit) -> web.Response:
    def listed() -> list[tuple[Saved, State]]:
        saved = Corrections(visit.services.desk.database).newest_first()
        states = [(each, state_of(each.correction.citations, visit.services.store)) for each in saved]
        return sorted(states, key=lambda pair: _URGENCY.index(pair[1]))

    page = visit.number("page") or 1
    rest = (await asyncio.to_thread(listed))[(page - 1) * PAGE_SIZE :]
    return await visit.page("corrections", corrections=rest[:PAGE_SIZE], more=len(rest) > PAGE_SIZE, page=page)


async def confirm(visit: Visit) -> web.Response:
    corrections = Corrections(visit.services.desk.database)
    saved = await asyncio.to_thread(corrections.get, visit.id)
    found = await asyncio.to_thread(find_all, saved.correction.citations, visit.services.store)
    if found is None:
        raise VisaoError("The quote has changed or left the public documents. Edit the correction and pick another.")
    confirmed = saved.correction.but(citations=tuple(each.renewed() for each in found), author=visit.staff)
    await visit.with_engine(lambda engine: corrections.save(confirmed, engine.models, saved.id))
    return go_to("/corrections", "confirmed")


async def delete(visit: Visit) -> web.Response:
    corrections = Corrections(visit.services.desk.database)
    await asyncio.to_thread(lambda: withdraw(corrections.get(visit.id), corrections, visit.services.store))
    return go_to("/corrections", "deleted")


ROUTES: tuple[Route, ...] = (
    ("GET", "/corrections", show),
    ("GET", "/corrections/edit", correcting.start),
    ("POST", "/corrections/edit", correcting.submit),
    ("POST", f"/corrections/{ID}/confirm", confirm),
    ("POST", f"/corrections/{ID}/delete", delete),
)
