"""When staff are at work."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAY = 24 * 60  # minutes
_WEEK = 7 * _DAY
_DASH = r"\s*(?:[-–—]|to)\s*"
_CLOCK = r"([0-9]{1,2})(?:[:.]([0-5][0-9]))?"
_SHIFT = re.compile(f"{_CLOCK}{_DASH}{_CLOCK}")
_DAY_RANGE = re.compile(rf"([a-z]{{3,}})(?:{_DASH}([a-z]{{3,}}))?")
_ADVICE = "write days and 24-hour times, such as Mon-Fri 08:00-12:00, 13:30-17:30; Sat 08:00-12:00"


@dataclass(frozen=True, slots=True)
class WorkingHours:
    zone: ZoneInfo
    shifts: tuple[tuple[int, int], ...]  # each a start, in minutes from Monday 00:00, and a length

    def include(self, moment: float) -> bool:
        local = datetime.fromtimestamp(moment, self.zone)
        minute = local.weekday() * _DAY + local.hour * 60 + local.minute
        return any((minute - start) % _WEEK < length for start, length in self.shifts)


def parse_shifts(text: str) -> tuple[tuple[int, int], ...]:
    """Times belong to the days named before them, or to every day. A shift may end after midnight."""
    shifts: list[tuple[int, int]] = []
    days: list[int] = []
    awaits_times = False
    rest = text.lower()
    while rest := rest.lstrip(" \t\n,;:"):
        if found := _DAY_RANGE.match(rest):
            first, last = _weekday(found[1]), _weekday(found[2] or found[1])
            days = (days if awaits_times else []) + [(first + n) % 7 for n in range((last - first) % 7 + 1)]
            awaits_times = True
        elif found := _SHIFT.match(rest):
            start, end = (int(found[n]) * 60 + int(found[n + 1] or 0) for n in (1, 3))
            # "9-5" most likely means 17:00, and would otherwise run through the night.
            if start >= _DAY or end > _DAY or start == end or (end < start < _DAY // 2 + 60):
                raise ValueError(_ADVICE)
            shifts += [(day * _DAY + start, (end - start) % _DAY or _DAY) for day in days or range(7)]
            awaits_times = False
        else:
            raise ValueError(_ADVICE)
        rest = rest[found.end() :]
    if awaits_times or not shifts:
        raise ValueError(_ADVICE)
    return tuple(shifts)


def _weekday(name: str) -> int:
    for number, day in enumerate(_DAYS):
        if day.startswith(name):
            return number
    raise ValueError(_ADVICE)
