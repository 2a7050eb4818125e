"""The queue of hand-offs, and one conversation with what staff can do in it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from http import HTTPStatus

from aiohttp import web

from bot.staff.visit import ID, Route, Visit, go_to
from desk.handoffs import MAX_REPLY_CHARS
from models.errors import VisaoError


async def queue(visit: Visit) -> web.Response:
    return await visit.page("handoffs", handoffs=await asyncio.to_thread(visit.services.desk.handoffs.queue))


async def show(visit: Visit, error: Exception | None = None) -> web.Response:
    desk = visit.services.desk
    who = await asyncio.to_thread(desk.conversations.who, visit.id)
    if who is None:
        raise web.HTTPNotFound
    return await visit.page(
        "conversation",
        error=error,
        status=HTTPStatus.CONFLICT if error else None,
        who=who,
        handoff=await asyncio.to_thread(desk.handoffs.of_conversation, visit.id),
        lines=await asyncio.to_thread(desk.conversations.transcript, visit.id, visit.number("after") or 0),
        max_reply=MAX_REPLY_CHARS,
    )


async def act(visit: Visit) -> web.Response:
    handoffs, action = visit.services.desk.handoffs, visit.text("action")
    actions: dict[str, Callable[[int], None]] = {
        "claim": lambda number: handoffs.claim(number, visit.staff),
        "take_over": lambda number: handoffs.claim(number, visit.staff, take_over=True),
        "reply": lambda number: handoffs.reply(number, visit.staff, visit.text("text")),
        "hand_back": handoffs.hand_back,
    }
    handoff = await asyncio.to_thread(handoffs.of_conversation, visit.id)
    if action not in actions:
        raise web.HTTPNotFound
    try:
        if handoff is None:
            raise VisaoError("This conversation is back with the bot, so nothing was sent.")
        await asyncio.to_thread(actions[action], handoff.id)
    except VisaoError as error:
        return await show(visit, error)
    if action == "hand_back":
        return go_to("/handoffs", "handed_back")
    return go_to(f"/conversations/{visit.id}#reply")


async def erase(visit: Visit) -> web.Response:
    desk = visit.services.desk
    who = await asyncio.to_thread(desk.conversations.who, visit.id)
    if who is None:
        raise web.HTTPNotFound
    await asyncio.to_thread(desk.erase, who.channel, who.customer)
    return go_to("/data", "erased")


ROUTES: tuple[Route, ...] = (
    ("GET", "/handoffs", queue),
    ("GET", f"/conversations/{ID}", show),
    ("POST", f"/conversations/{ID}", act),
    ("POST", f"/conversations/{ID}/erase", erase),
)
