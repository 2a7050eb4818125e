"""Turning what staff entered into a correction, and taking one back."""

from __future__ import annotations

import secrets
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from desk.citations import Citation, find_all, joined
from desk.corrections import Correction, Corrections, Saved, Stance
from language.masking import mask
from language.question import BadQuestion, analyse
from language.spans import Span
from models.errors import VisaoError
from reasoning.indexing import put_written, remove_written
from reasoning.quotes import QUOTE_CHARS, quote_budget
from retrieval.store import Store

if TYPE_CHECKING:
    from models.runtime import Models

Mode = Literal["pick", "write", "decline"]

MAX_WORDINGS = 30
MAX_PICKS = 10  # the longest lists of causes have about eight
MAX_TITLE_CHARS = 120


@dataclass(frozen=True, slots=True)
class Draft:
    wordings: tuple[str, ...] = ()
    mode: Mode = "pick"
    stance: Stance | None = None
    picks: tuple[Citation, ...] = ()
    title: str = ""
    text: str = ""

    @classmethod
    def of(cls, correction: Correction) -> Draft:
        wordings, stance, citations = correction.wordings, correction.stance, correction.citations
        if correction.written:
            return cls(wordings, "write", stance, title=citations[0].section or "", text=citations[0].quote)
        return cls(wordings, "pick" if citations else "decline", stance, citations)


def one_line(text: str) -> str:
    return " ".join(text.split())


def publish(
    draft: Draft, author: str, replacing: Saved | None, corrections: Corrections, store: Store, models: Models
) -> Correction:
    wordings = _checked_wordings(draft)
    citations: list[Citation] = []
    if draft.mode == "pick":
        citations = _picked(draft, store)
    elif draft.mode == "write":
        citations = [_written(draft, store, models)]
    correction = Correction(
        wordings=wordings,
        citations=tuple(citations),
        stance=draft.stance or "answers",
        written=draft.mode == "write",
        author=author,
    )
    try:
        corrections.save(correction, models, replacing.id if replacing else None)
    except VisaoError:
        _remove_document(correction, store)
        raise
    if replacing:
        _remove_document(replacing.correction, store)
    return correction


def withdraw(saved: Saved, corrections: Corrections, store: Store) -> None:
    _remove_document(saved.correction, store)
    corrections.delete(saved.id)


def _checked_wordings(draft: Draft) -> tuple[str, ...]:
    wordings = tuple(dict.fromkeys(map(mask, draft.wordings)))
    if not 0 < len(wordings) <= MAX_WORDINGS:
        raise VisaoError(f"Give 1 to {MAX_WORDINGS} wordings of the question, one a line. There are {len(wordings)}.")
    try:
        kinds = {analyse(wording).kind for wording in wordings}
    except BadQuestion as error:
        raise VisaoError(str(error)) from None
    if "yes_no" in kinds and draft.mode != "decline" and draft.stance is None:
        raise VisaoError("The question asks for a yes or a no. Choose what the answer says.")
    return wordings


def _picked(draft: Draft, store: Store) -> list[Citation]:
    if not 0 < len(draft.picks) <= MAX_PICKS:
        raise VisaoError(f"Tick 1 to {MAX_PICKS} sentences, or write an answer.")
    found = find_all(draft.picks, store)
    if found is None:
        raise VisaoError("A ticked sentence has changed or left the public documents. Untick it and pick another.")
    citations = joined(found)
    length, budget = sum(len(each.quote) for each in citations), quote_budget(len(citations))
    if length > budget:
        raise VisaoError(f"These sentences have {length} characters and {budget} fit. Tick fewer, or write an answer.")
    return citations


def _written(draft: Draft, store: Store, models: Models) -> Citation:
    title, text = one_line(draft.title), one_line(draft.text)
    if not 0 < len(title) <= MAX_TITLE_CHARS:
        raise VisaoError(f"Give the answer a title of 1 to {MAX_TITLE_CHARS} characters.")
    if not 0 < len(text) <= QUOTE_CHARS:
        raise VisaoError(f"An answer has 1 to {QUOTE_CHARS} characters, and this one has {len(text):,}.")
    document = put_written(f"desk/{secrets.token_hex(4)}.md", f"# {title}\n\n{text}", store, models)
    heading, _, body = document.text.partition("\n\n")
    quote = Span(len(document.text) - len(body), len(document.text))
    return Citation.of(document, quote, heading.removeprefix("# "), quote)


def _remove_document(correction: Correction, store: Store) -> None:
    if correction.written:
        remove_written(correction.citations[0].source, store)
