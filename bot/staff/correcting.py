"""The form in which a correction is made or edited."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from aiohttp import web
from pydantic import TypeAdapter, ValidationError

from bot.assistant import Unavailable
from bot.staff.visit import Visit, go_to
from desk import drafts
from desk.citations import Citation, sentence_citations
from desk.conversations import storable
from desk.corrections import Correction, Corrections, Saved
from desk.drafts import Draft, one_line
from desk.gaps import Gap, Gaps
from language.question import BadQuestion, analyse
from models.errors import VisaoError
from reasoning.quotes import QUOTE_CHARS
from reasoning.sameness import Asked, same_problem
from retrieval.entries import Entry

if TYPE_CHECKING:
    from reasoning.engine import Engine
    from retrieval.search import Hit

_PASSAGES_OFFERED = 6
_PHRASINGS_OFFERED = 20
_DRAFT = TypeAdapter(Draft)


async def start(visit: Visit) -> web.Response:
    draft = Draft()
    if saved := await _replaced(visit):
        draft = Draft.of(saved.correction)
    elif gap := await _gap(visit):
        draft = Draft((one_line(gap.phrasings[0].text),))
    return await _form(visit, draft)


async def submit(visit: Visit) -> web.Response:
    draft = _entered(visit)
    if visit.text("action") != "save":
        return await _form(visit, draft)
    corrections, store = Corrections(visit.services.desk.database), visit.services.store
    try:
        publish = partial(drafts.publish, draft, visit.staff, await _replaced(visit), corrections, store)
        correction = await visit.with_engine(lambda engine: publish(engine.models))
    except (VisaoError, Unavailable) as error:
        return await _form(visit, draft, error)
    if gap := await _gap(visit):
        texts = [each.text for each in gap.phrasings[:_PHRASINGS_OFFERED]]
        settled = [text for text in texts if await visit.with_engine(partial(_settles, correction, text))]
        await asyncio.to_thread(Gaps(visit.services.desk.database).close, gap.id, settled)
    return go_to("/corrections", "saved")


def _entered(visit: Visit) -> Draft:
    try:
        draft = _DRAFT.validate_python(
            {
                "wordings": [*visit.text("wordings").splitlines(), *map(storable, visit.fields.getall("also", []))],
                "mode": visit.text("mode") or "pick",
                "stance": visit.text("stance") or None,
                "picks": [Citation.model_validate_json(pick) for pick in visit.fields.getall("pick", [])],
                "title": visit.text("title"),
                "text": visit.text("text"),
            }
        )
    except ValidationError:
        raise VisaoError("The form arrived damaged. Go back, reload it and send it again.") from None
    return replace(draft, wordings=tuple(filter(None, map(one_line, draft.wordings))))


async def _form(visit: Visit, draft: Draft, error: Exception | None = None) -> web.Response:
    passages: list[tuple[Entry, list[Citation]]] = []
    if query := visit.text("search") or next(iter(draft.wordings), ""):
        try:
            hits = await visit.with_engine(lambda engine: engine.search(analyse(query)))
            passages = await asyncio.to_thread(_offers, hits)
        except (BadQuestion, VisaoError, Unavailable) as problem:
            error = error or problem
    gap = await _gap(visit)
    phrasings = gap.phrasings[:_PHRASINGS_OFFERED] if gap else ()
    offered = {citation for _, citations in passages for citation in citations}
    return await visit.page(
        "correcting",
        error=error,
        draft=draft,
        passages=passages,
        kept=[pick for pick in draft.picks if pick not in offered],
        others=[each for each in phrasings if one_line(each.text) not in draft.wordings],
        limits={"title": drafts.MAX_TITLE_CHARS, "text": QUOTE_CHARS},
    )


def _offers(hits: list[Hit]) -> list[tuple[Entry, list[Citation]]]:
    return [(hit.entry, list(sentence_citations(hit.entry))) for hit in hits[:_PASSAGES_OFFERED]]


def _settles(correction: Correction, text: str, engine: Engine) -> bool:
    questions = [analyse(each) for each in (text, *correction.wordings)]
    asked, *wordings = map(Asked, questions, engine.embed([question.tidy for question in questions]))
    return any(same_problem(wording, asked, engine.models) for wording in wordings)


async def _replaced(visit: Visit) -> Saved | None:
    number = visit.number("correction")
    return await asyncio.to_thread(Corrections(visit.services.desk.database).get, number) if number else None


async def _gap(visit: Visit) -> Gap | None:
    number = visit.number("gap")
    return await asyncio.to_thread(Gaps(visit.services.desk.database).get, number) if number else None
