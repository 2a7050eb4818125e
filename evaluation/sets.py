"""Reading question sets: help-centre questions, dialogues, span sets and BoolQ."""

from __future__ import annotations

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, ValidationError, field_validator

from models.errors import VisaoError
from reasoning.answer import Verdict


class Near(BaseModel):
    """The text that an unanswerable question comes close to."""

    model_config = ConfigDict(frozen=True)

    doc: str
    text: str


class Item(BaseModel):
    """A question and what settles it. With no `answers` and no `verdict`, nothing does."""

    model_config = ConfigDict(frozen=True)

    question: str = Field(validation_alias=AliasChoices("question", "say"))
    lang: str = "en"
    kind: str | None = None
    context: str | None = Field(default=None, validation_alias=AliasChoices("context", "passage"))
    doc: str | None = None
    answers: tuple[str, ...] = ()
    all: bool = False
    verdict: Verdict | None = Field(default=None, validation_alias=AliasChoices("verdict", "answer"))
    near: Near | None = None
    follows: bool = False  # it asks for the reason of the previous item's answer

    @field_validator("answers", mode="before")
    @classmethod
    def _texts(cls, answers: object) -> object:
        if not isinstance(answers, list):
            return answers
        return [answer.get("text") if isinstance(answer, dict) else answer for answer in answers]

    @field_validator("verdict", mode="before")
    @classmethod
    def _word(cls, verdict: object) -> object:
        return ("yes" if verdict else "no") if isinstance(verdict, bool) else verdict


def read_rows(path: Path) -> Iterator[dict[str, Any]]:
    """The objects of a JSONL file, which may be gzipped."""
    try:
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    except (OSError, EOFError) as error:
        raise VisaoError(f"Cannot read {path}: {error}. Give a .jsonl or .jsonl.gz file.") from error
    for number, line in enumerate(content.splitlines(), 1):
        if line.strip():
            try:
                row = json.loads(line)
            except ValueError:
                row = None
            if not isinstance(row, dict):
                raise VisaoError(f"Line {number} of {path} is not a JSON object in UTF-8. Write one object a line.")
            yield row


def load_items(path: Path) -> list[Item]:
    items = []
    for number, row in enumerate(read_rows(path), 1):
        try:
            for position, turn in enumerate(row.get("turns", [{}])):
                items.append(Item.model_validate(row | turn | {"follows": position > 0}))
        except ValidationError as error:
            fault = error.errors()[0]
            raise VisaoError(f"Row {number} of {path}: `{fault['loc'][0]}`: {fault['msg']}.") from error
        except TypeError as error:
            raise VisaoError(f"Row {number} of {path}: `turns` must be a list of objects.") from error
    if not items:
        raise VisaoError(f"{path} holds no questions.")
    return items
