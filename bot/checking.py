"""What `visao check` prints."""

from __future__ import annotations

import json

from bot.console import progress_bar
from bot.home import Home
from bot.indexing import finish, plain
from bot.settings import Settings
from models.errors import VisaoError
from models.runtime import Models
from reasoning.contradictions import Conflict, find_conflicts
from reasoning.statements import Statement
from retrieval.store import NOTHING_INDEXED


def check(settings: Settings, *, as_json: bool) -> str:
    store = Home.of(settings).store()
    if not store.passage_count():
        raise VisaoError(NOTHING_INDEXED)
    models = Models(settings.device, settings.cache)
    finish(store, models)
    with progress_bar("Comparing") as progress:
        conflicts = find_conflicts(store, models, progress)
    if as_json:
        return json.dumps(list(map(_as_json, conflicts)), ensure_ascii=False, indent=2)
    return "\n\n".join(_as_text(*each) for each in enumerate(conflicts, 1)) or "No contradictions were found."


def _as_json(conflict: Conflict) -> dict[str, object]:
    sides = [
        {
            "text": side.span.of(side.document.text),
            "source": side.document.source,
            "section": side.section,
            "page": side.document.page_at(side.span.start),
            "url": side.document.link_at(side.span.start),
        }
        for side in (conflict.first, conflict.second)
    ]
    return {"sentences": sides, "figures": conflict.figures, "confidence": round(conflict.confidence, 3)}


def _as_text(number: int, conflict: Conflict) -> str:
    lines = [f"{number}. " + (" or ".join(conflict.figures) + "?" if conflict.figures else "Which is true?")]
    for side in (conflict.first, conflict.second):
        lines += [f"   {side.text}", f"      {_place(side)}"]
    return "\n".join(map(plain, lines))


def _place(statement: Statement) -> str:
    document, start = statement.document, statement.span.start
    page = document.page_at(start)
    return ", ".join(
        filter(None, (document.link_at(start) or document.source, statement.section, f"page {page}" if page else None))
    )
