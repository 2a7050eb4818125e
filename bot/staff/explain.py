"""The Explain page. Questions are posted, so that no customer's words get into an address or a proxy's log."""

from __future__ import annotations

from functools import partial

from aiohttp import web

from bot.staff.plots import draw
from bot.staff.visit import Route, Visit
from language.question import BadQuestion, analyse


async def form(visit: Visit) -> web.Response:
    return await visit.page("explain", explanation=None)


async def show(visit: Visit) -> web.Response:
    from reasoning.explanation import explain  # it brings FAISS, which `serve` loads only after checking its settings

    try:
        question = analyse(visit.text("question"))
    except BadQuestion as error:
        return await visit.page("explain", explanation=None, error=error)
    explanation = await visit.with_engine(partial(explain, question))
    drawings = {"chain": draw([explanation.chain]), "passage_chains": draw(explanation.passage_chains)}
    return await visit.page("explain", explanation=explanation, drawings=drawings)


ROUTES: tuple[Route, ...] = (("GET", "/explain", form), ("POST", "/explain", show))
