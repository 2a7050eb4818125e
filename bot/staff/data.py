"""The Data page: how long conversations are kept, finding a customer's, and the exports."""

from __future__ import annotations

import asyncio
import codecs
from collections.abc import Callable, Iterator
from datetime import UTC, datetime

from aiohttp import hdrs, web

from bot.staff.spreadsheet import as_csv
from bot.staff.visit import Route, Visit
from desk.corrections import Corrections
from desk.customers import conversations_of
from desk.gaps import Gaps
from desk.overview import EXPORTED, asked_in, overview
from retrieval.database import DatabaseError

# Below these, gaps are single questions, and questions.csv has those.
MAX_GAPS_EXPORTED = 2000


async def show(visit: Visit) -> web.Response:
    held = await asyncio.to_thread(conversations_of, visit.services.desk.database, visit.text("customer"))
    return await visit.page("data", held=held)


async def export(visit: Visit) -> web.StreamResponse:
    name = visit.request.match_info["name"]
    if name not in _EXPORTS:
        raise web.HTTPNotFound
    response = web.StreamResponse(headers={hdrs.CONTENT_DISPOSITION: f'attachment; filename="{name}"'})
    is_csv = name.endswith(".csv")
    response.content_type, response.charset = "text/csv" if is_csv else "application/jsonl", "utf-8"
    await response.prepare(visit.request)
    if is_csv:
        await response.write(codecs.BOM_UTF8)  # or Excel garbles Vietnamese and Thai
    chunks = _EXPORTS[name](visit)
    try:
        while (chunk := await asyncio.to_thread(next, chunks, None)) is not None:
            await response.write(chunk)
    except (ConnectionError, DatabaseError):
        # Cut off, the download shows as failed; ended, it would pass for a whole file.
        if transport := visit.request.transport:
            transport.abort()
    return response


def _questions(visit: Visit) -> Iterator[bytes]:
    yield as_csv([EXPORTED.keys()])
    for rows in asked_in(visit.services.desk.database, visit.days):
        yield as_csv((_time(row.at), *row[1:]) for row in rows)


def _days(visit: Visit) -> Iterator[bytes]:
    yield as_csv([("day", "asked", "answered", "rated", "helpful", "median_ms", "p95_ms")])
    days = overview(visit.services.desk.database, visit.days).days.items()
    yield as_csv(
        (day, its.asked, its.answered, its.rated, its.helpful, its.median_ms, its.slow_ms) for day, its in days
    )


def _gaps(visit: Visit) -> Iterator[bytes]:
    yield as_csv([("gap", "count", "question", "languages", "nearest_article", "last_asked")])
    yield as_csv(
        (gap.id, gap.count, gap.phrasings[0].text, " ".join(gap.languages), gap.nearest, _time(gap.last_at))
        for gap in Gaps(visit.services.desk.database).ranked(visit.days, MAX_GAPS_EXPORTED)
    )


def _regression(visit: Visit) -> Iterator[bytes]:
    yield "".join(Corrections(visit.services.desk.database).regression_set(visit.services.store)).encode()


def _time(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="seconds")


_EXPORTS: dict[str, Callable[[Visit], Iterator[bytes]]] = {
    "questions.csv": _questions,
    "days.csv": _days,
    "gaps.csv": _gaps,
    "regression.jsonl": _regression,
}
ROUTES: tuple[Route, ...] = (("GET", "/data", show), ("POST", "/data", show), ("GET", "/export/{name}", export))
