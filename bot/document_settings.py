"""Settings of indexing."""

from __future__ import annotations

import re
from datetime import timedelta
from typing import Annotated

from pydantic import Field, field_validator
from pydantic_settings import NoDecode

from bot.settings import SettingsGroup

_INTERVAL = re.compile(r"(\d{1,5}) *(s|m|h|d)", re.IGNORECASE)
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}


class DocumentSettings(SettingsGroup):
    internal: Annotated[tuple[str, ...], NoDecode] = ()
    resync: timedelta | None = None
    crawl_pages: int = Field(default=20_000, ge=1)

    @field_validator("internal", mode="before")
    @classmethod
    def _patterns(cls, given: object) -> object:
        return [each.strip() for each in given.split(",") if each.strip()] if isinstance(given, str) else given

    @field_validator("resync", mode="before")
    @classmethod
    def _interval(cls, given: object) -> object:
        if not isinstance(given, str) or given.strip().lower() == "off":
            return None if isinstance(given, str) else given
        if not (interval := _INTERVAL.fullmatch(given.strip())) or not int(interval[1]):
            raise ValueError("write an interval such as 15m, 6h or 1d, or off")
        return int(interval[1]) * _SECONDS[interval[2].lower()]
