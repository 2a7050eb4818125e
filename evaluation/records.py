"""Reading the research commands' rows: JSON lines, or one JSON array as in VLSP's files."""

from __future__ import annotations

import json
import unicodedata
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, AliasChoices, BaseModel, ConfigDict, Field, ValidationError, field_validator

from evaluation.sets import read_rows
from models.errors import VisaoError
from reasoning.verification import MAX_HYPOTHESIS_CHARS, MAX_PREMISE_CHARS, VLSP_LABELS, Label

_MAX_TEXT_CHARS = 20_000_000  # as for a text file
_FROM_VLSP = {name: label for label, name in VLSP_LABELS.items() if label != "other"}

Text = Annotated[str, Field(max_length=_MAX_TEXT_CHARS)]
_Composed = AfterValidator(lambda text: unicodedata.normalize("NFC", text))


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: int | Text | None = Field(default=None, validation_alias=AliasChoices("id", "pairID"))


class TextRecord(Record):
    text: Text
    title: Text = ""


class Claim(Record):
    claim: Annotated[str, Field(max_length=MAX_HYPOTHESIS_CHARS), _Composed]


class Pair(Record):
    """In the shape of XNLI, VLSP, ViNLI or SNLI."""

    premise: Annotated[str, Field(max_length=MAX_PREMISE_CHARS), _Composed] = Field(
        validation_alias=AliasChoices("sentence_1", "sentence1", "premise")
    )
    hypothesis: Annotated[str, Field(max_length=MAX_HYPOTHESIS_CHARS), _Composed] = Field(
        validation_alias=AliasChoices("sentence_2", "sentence2", "hypothesis")
    )
    label: Label | None = Field(default=None, validation_alias=AliasChoices("label", "gold_label"))
    article: int | Text | None = None

    @field_validator("label", mode="before")
    @classmethod
    def _one_naming(cls, label: object) -> object:
        if not isinstance(label, str):
            return label
        name = label.strip().lower()
        return None if name in ("", "-") else _FROM_VLSP.get(name, name)  # "-" is a pair that its labellers split over


Shape = TypeVar("Shape", bound=Record)


def _array(path: Path) -> list[Any] | None:
    try:
        content = json.loads(path.read_bytes())
    except json.JSONDecodeError as error:
        if error.doc.lstrip().startswith("["):
            raise VisaoError(f"{path} is not valid JSON ({error}). Mend it and run again.") from None
        return None
    except (ValueError, OSError):
        return None  # it is gzipped, or else `read_rows` names the cause
    return content if isinstance(content, list) else None


def read_objects(path: Path) -> list[Any]:
    try:
        if (array := _array(path)) is not None:
            return array
        rows = list(read_rows(path))
    except RecursionError:
        raise VisaoError(f"{path} is nested too deeply. Write one flat object a row.") from None
    if not rows:
        raise VisaoError(f"{path} is empty. Give JSON lines or a JSON array, with one object a row.")
    return rows


def checked(row: Any, shape: type[Shape], place: str) -> Shape:
    try:
        return shape.model_validate(row)
    except ValidationError as error:
        fault = error.errors()[0]
        problem = f"`{fault['loc'][0]}`: {fault['msg']}" if fault["loc"] else "it must be a JSON object"
        raise VisaoError(f"{place}: {problem}. Mend it and run again.") from None


def read_records(path: Path, shape: type[Shape]) -> list[Shape]:
    return [checked(row, shape, f"Row {number} of {path}") for number, row in enumerate(read_objects(path), 1)]


def read_labelled_pairs(path: Path) -> list[Pair]:
    pairs = [pair for pair in read_records(path, Pair) if pair.label]
    if not pairs:
        raise VisaoError(f"{path} has no labelled pairs. Give each row a `label`, such as entailment or agree.")
    return pairs
