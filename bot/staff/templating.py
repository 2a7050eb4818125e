"""The templates, and how they show times, shares and marked text."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path
from zoneinfo import ZoneInfo

import jinja2
from jinja2.runtime import Context

from actions.messages import Message

_NONE = "–"
_UNITS = (("d", 24 * 60 * 60), ("h", 60 * 60), ("min", 60))


def percent(share: float | None) -> str:
    return _NONE if share is None else f"{share:.0%}"


def duration(milliseconds: float | None) -> str:
    if milliseconds is None:
        return _NONE
    return f"{milliseconds:.0f} ms" if milliseconds < 1000 else f"{milliseconds / 1000:.3g} s"


def count(number: float) -> str:
    return f"{number:,.0f}"


@jinja2.pass_context
def _moment(context: Context, at: float) -> str:
    zone = context["services"].staffing.time_zone
    return f"{datetime.fromtimestamp(at, ZoneInfo(zone) if zone else UTC):%d %b %Y, %H:%M %Z}"


@jinja2.pass_context
def _ago(context: Context, at: float) -> str:
    seconds = context["services"].desk.database.clock() - at
    return next((f"{seconds // size:.0f} {unit} ago" for unit, size in _UNITS if seconds >= size), "just now")


def _stretches(message: Message) -> Iterator[tuple[str, str]]:
    """The message's text, cut wherever a mark begins or ends, each piece with the kinds of its marks."""
    cuts = sorted({0, len(message.text), *(edge for mark in message.marks for edge in (mark.start, mark.end))})
    for start, end in pairwise(cuts):
        yield message.text[start:end], " ".join(mark.kind for mark in message.marks if mark.start <= start < mark.end)


TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters.update(
    percent=percent, duration=duration, count=count, moment=_moment, ago=_ago, stretches=_stretches
)
