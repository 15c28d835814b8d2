"""Holidays as people type them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime

from games.jurisdictions.calendar import Holiday
from games.problems import quoted

# Only forms that cannot be misread: 03/04/2027 is two different days.
_DATE = r"[0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2}|[0-9]{1,2} [A-Za-z]{3,9} [0-9]{4}|[A-Za-z]{3,9} [0-9]{1,2},? [0-9]{4}"
_FORMATS = ("%Y-%m-%d", "%Y/%m/%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")
_HOLIDAY = re.compile(rf"({_DATE})(?:[ ,;:]+(.{{0,100}}))?")


def read_holiday(text: str) -> Holiday:
    """A date, and its name if it is given one."""
    line = " ".join(text.split())
    match = _HOLIDAY.fullmatch(line)
    if match is None or not line.isprintable():
        raise ValueError(
            f"{quoted(text)} cannot stand here. Write one date with its year first, and a name if you like: "
            "2027-12-25 Christmas Day."
        )
    written, name = match.groups("")
    if re.search(_DATE, name):
        raise ValueError(f"{quoted(text)} has more than one date. Give each holiday a line of its own.")
    return Holiday(_day(written), name)


def in_date_order(holidays: Iterable[Holiday]) -> tuple[Holiday, ...]:
    """A day that is listed twice is still one day off."""
    by_day = {holiday.day: holiday for holiday in sorted(holidays)}
    return tuple(by_day.values())


def _day(written: str) -> date:
    for form in _FORMATS:
        with suppress(ValueError):
            return datetime.strptime(written.replace(",", ""), form).date()
    raise ValueError(f"There is no such day as {written}.")
