"""Files of questions."""

from __future__ import annotations

import codecs
import json
import logging
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ValidationError

from bot.validation import first_problem
from language.detect import detect_language
from language.question import MAX_QUESTION_CHARS, BadQuestion, Question, analyse
from models.errors import VisaoError
from reasoning.answer import Answer

logger = logging.getLogger(__name__)


class Row(BaseModel):
    question: str
    context: str | None = None


@dataclass(frozen=True, slots=True)
class UnreadableRow:
    problem: str


def read_rows(file: Path) -> list[Row | UnreadableRow]:
    # Split as bytes: a line that is not UTF-8 then spoils only itself, and U+2028 within a string splits nothing.
    rows = [_parse_row(line) for line in _read(file).splitlines() if line.strip()]
    if not rows:
        raise VisaoError(f'{file} is empty. Give it a line such as {{"question": "Why was my card declined?"}}.')
    return rows


def answer_row(number: int, row: Row | UnreadableRow, answer: Callable[[Question, str | None], Answer]) -> str:
    """The row's line of output. A bad row gets one too, so that the lines stay in step."""
    if isinstance(row, UnreadableRow):
        return _refusal(number, "", row.problem)
    try:
        return answer(analyse(row.question), row.context).model_dump_json()
    except (BadQuestion, VisaoError) as error:
        return _refusal(number, row.question, str(error))


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes().removeprefix(codecs.BOM_UTF8)
    except OSError as error:
        raise VisaoError(f"Cannot read {file} ({error.strerror}). Check the path.") from None


def _parse_row(line: bytes) -> Row | UnreadableRow:
    try:
        return Row.model_validate_json(line)
    except ValidationError as error:
        return UnreadableRow(f'A row must be UTF-8 JSON such as {{"question": "Why…?"}} ({first_problem(error)}).')


def _refusal(number: int, question: str, problem: str) -> str:
    logger.warning("Row %d: %s", number, problem)
    language = detect_language(question[:MAX_QUESTION_CHARS])
    nothing = Answer(question=question, language=language, kind="why", statement="", status="no_answer", confidence=0)
    return json.dumps({**nothing.model_dump(mode="json"), "error": problem}, ensure_ascii=False, separators=(",", ":"))
