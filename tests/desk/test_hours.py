from contextlib import suppress
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from desk.hours import WorkingHours, parse_shifts


def is_open(hours, moment, zone="Asia/Ho_Chi_Minh"):
    return WorkingHours(ZoneInfo(zone), parse_shifts(hours)).include(datetime.fromisoformat(moment).timestamp())


@pytest.mark.parametrize(
    ("hours", "inside", "outside"),  # 4 January 2027 is a Monday
    [
        ("Mon-Fri 08:00-17:30", ["04T08:00", "08T17:29"], ["04T07:59", "04T17:30", "09T10:00"]),
        ("mon–fri 8-12, 13.30-17; Sat 8:00 to 12:00", ["05T13:30", "09T11:00"], ["05T12:30", "09T14:00"]),
        ("Monday, Wednesday: 9-17", ["04T09:00", "06T09:00"], ["05T09:00"]),
        ("Sat-Mon 00:00-24:00", ["09T00:00", "10T12:00", "04T23:59"], ["05T00:00"]),
        ("Sun 22:00-06:00", ["10T23:00", "04T05:59"], ["04T06:00", "10T05:00"]),
        ("07:00-22:00", ["10T07:00", "06T21:59"], ["06T22:00"]),
    ],
)
def test_hours_as_people_write_them(hours, inside, outside):
    assert [at for at in inside + outside if is_open(hours, f"2027-01-{at}+07:00")] == inside


def test_summer_time_moves_the_hours():
    assert not is_open("09:00-17:00", "2027-01-04T08:30Z", "Europe/London")
    assert is_open("09:00-17:00", "2027-07-05T08:30Z", "Europe/London")


@pytest.mark.parametrize("hours", ["Mon-Fri", "9-5", "9am-5pm", "Mox 9-17", "9-25", "9-9", "9-17 Mon", "9:75-17", ";"])
def test_unclear_hours_are_refused_with_an_example(hours):
    with pytest.raises(ValueError, match="such as Mon-Fri"):
        parse_shifts(hours)


@given(st.lists(st.sampled_from(["mon", "Sun", "-", " ", ",", ";", ":", "0", "9", "17", "24", "30", "to", "ก"])))
def test_any_text_is_refused_or_gives_shifts_within_the_week(parts):
    with suppress(ValueError):
        assert all(0 <= start < 7 * 1440 and 0 < length <= 1440 for start, length in parse_shifts("".join(parts)))
