"""The answers that staff have set for questions."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import sqlalchemy as sa

from actions.messages import Frozen
from desk.citations import Citation, Found, find_all
from desk.ledger import Ledger
from desk.schema import corrections
from language.question import Question, analyse
from models.errors import VisaoError
from reasoning.answer import Answer, Verdict
from retrieval.store import Store

if TYPE_CHECKING:
    from models.batching import Floats
    from models.runtime import Models

# What the quotes do for the question. "denies" is for a false premise.
Stance = Literal["answers", "yes", "no", "denies"]


class Correction(Frozen):
    wordings: tuple[str, ...]  # of one question
    citations: tuple[Citation, ...]  # with none, the question is to get no answer
    stance: Stance = "answers"
    written: bool = False  # it cites a document that was written for it, and that goes with it
    author: str

    def answer(self, question: Question, found: Sequence[Found]) -> Answer:
        verdict: Verdict | None = None
        if found and question.kind == "yes_no" and (self.stance == "yes" or self.stance == "no"):
            verdict = self.stance
        denies = question.kind == "why" and self.stance == "denies"
        return Answer(
            question=question.text,
            language=question.language,
            kind="fact" if question.kind == "yes_no" and found and not verdict else question.kind,
            statement=question.statement,
            status="no_answer" if not found else "contradicted" if denies else "answered",
            verdict=verdict,
            confidence=1.0 if found else 0.0,
            reasons=tuple(each.reason(explains=question.kind == "why" and not denies) for each in found),
        )


@dataclass(frozen=True, slots=True)
class Saved:
    id: int
    at: float
    correction: Correction


class Corrections:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def newest_first(self) -> list[Saved]:
        return self._read()

    def get(self, correction_id: int) -> Saved:
        if saved := self._read(corrections.c.id == correction_id):
            return saved[0]
        raise VisaoError("Someone has changed or deleted this correction. Open it again from the list.")

    def version(self) -> object:
        """Changes with every change, since a correction is only ever replaced by a new one."""
        newest = (sa.func.max(column) for column in corrections.c["id", "saved_at"])
        with self._ledger.transaction() as connection:
            return connection.execute(sa.select(sa.func.count(), *newest)).one()

    def save(self, correction: Correction, models: Models, replacing: int | None = None) -> None:
        row = {"body": correction.model_dump(mode="json"), **_embedded(correction, models)}
        with self._ledger.change() as change:
            change.connection.execute(corrections.delete().where(corrections.c.id == replacing))
            change.connection.execute(corrections.insert().values(saved_at=change.now, **row))

    def delete(self, correction_id: int) -> None:
        with self._ledger.change() as change:
            change.connection.execute(corrections.delete().where(corrections.c.id == correction_id))

    def with_vectors(self, models: Models) -> Iterator[tuple[Correction, Floats]]:
        """The newest first, with a vector for each wording."""
        with self._ledger.transaction() as connection:
            rows = connection.execute(corrections.select().order_by(corrections.c.id.desc())).all()
        for row in rows:
            correction, vectors = Correction.model_validate(row.body), row.vectors
            if row.embedder != models.embedder_version:
                renewed = _embedded(correction, models)
                vectors = renewed["vectors"]
                with self._ledger.change() as change:
                    change.connection.execute(corrections.update().filter_by(id=row.id).values(renewed))
            yield correction, np.frombuffer(vectors, np.float32).reshape(len(correction.wordings), -1)

    def regression_set(self, store: Store) -> Iterator[str]:
        """Lines of JSON for `visao eval`: each wording of each correction that is in force."""
        seen = set()
        for correction in (saved.correction for saved in self.newest_first()):
            found = find_all(correction.citations, store)
            for wording in correction.wordings:
                if found is not None and wording not in seen:
                    row = _regression_row(correction.answer(analyse(wording), found))
                    yield json.dumps(row, ensure_ascii=False) + "\n"
                seen.add(wording)

    def _read(self, *conditions: sa.ColumnElement[bool]) -> list[Saved]:
        query = sa.select(*corrections.c["id", "saved_at", "body"]).where(*conditions).order_by(corrections.c.id.desc())
        with self._ledger.transaction() as connection:
            return [
                Saved(number, at, Correction.model_validate(body)) for number, at, body in connection.execute(query)
            ]


def _embedded(correction: Correction, models: Models) -> dict[str, Any]:
    vectors = models.embedder.embed([analyse(wording).tidy for wording in correction.wordings])
    return {"embedder": models.embedder_version, "vectors": vectors.astype(np.float32).tobytes()}


def _regression_row(answer: Answer) -> dict[str, Any]:
    names = {PurePosixPath(reason.source).name for reason in answer.reasons}
    return {
        "question": answer.question,
        "lang": answer.language,
        "kind": {"contradicted": "false_premise", "no_answer": "unanswerable"}.get(answer.status, answer.kind),
        "doc": names.pop() if len(names) == 1 else None,
        "answers": [reason.text for reason in answer.reasons],
        "all": True,
        "verdict": answer.verdict,
    }
