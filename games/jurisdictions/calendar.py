"""Periods of time, and the calendar by which business days are counted."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cached_property
from typing import NamedTuple

from games.problems import listed

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
AT_ONCE = "at once"
PERIOD_PATTERN = rf"(?i:{AT_ONCE}|([1-9][0-9]{{0,3}}) ?(hour|day|business day|month)s?)"

_ONE_DAY = timedelta(days=1)


class Holiday(NamedTuple):
    day: date
    name: str = ""

    def __str__(self) -> str:
        return f"{self.day.isoformat()} {self.name}".rstrip()


@dataclass(frozen=True)
class Calendar:
    weekend: tuple[str, ...] = ("saturday", "sunday")
    holidays: tuple[Holiday, ...] = ()  # the earliest first

    @cached_property
    def _days_off(self) -> frozenset[date]:
        return frozenset(holiday.day for holiday in self.holidays)

    def is_business_day(self, day: date) -> bool:
        return WEEKDAYS[day.weekday()] not in self.weekend and day not in self._days_off

    def business_days_after(self, day: date, count: int) -> date:
        while count:
            day += _ONE_DAY
            if self.is_business_day(day):
                count -= 1
        return day

    def gap_between(self, first: date, last: date) -> str:
        """Why a holiday between these days may have been counted as a business day. Blank if the list covers them."""
        if not self.holidays:
            return "No holidays are listed, so only the weekend was left out."
        end_of_list = self.holidays[-1].day
        if last > end_of_list:
            return f"The list of holidays ends on {long_date(end_of_list)}, so no later one was left out."
        listed_years = {holiday.day.year for holiday in self.holidays}
        bare_years = [year for year in range(first.year, last.year + 1) if year not in listed_years]
        if bare_years:
            return f"No holidays are listed for {listed(bare_years)}, so only the weekend was left out then."
        return ""


@dataclass(frozen=True, slots=True)
class Period:
    length: int  # 0 is at once
    unit: str  # hour, day, business day or month

    @classmethod
    def read(cls, text: str) -> "Period":
        match = re.fullmatch(PERIOD_PATTERN, text)
        if match is None:
            raise ValueError(f"{text} is not a period")
        length, unit = match.groups()
        return cls(int(length), unit.lower()) if length else cls(0, "hour")

    def __str__(self) -> str:
        return f"{self.length} {self.unit}{'' if self.length == 1 else 's'}" if self.length else AT_ONCE

    @property
    def is_at_once(self) -> bool:
        return self.length == 0

    @property
    def is_in_hours(self) -> bool:
        return self.unit == "hour"

    def end(self, start: datetime, zone: tzinfo, calendar: Calendar) -> datetime:
        """In UTC, because Python adds to and compares times of one zone by the wall clock.

        Hours are elapsed time. Any other period runs to the last second of its last day, and does not count the first.
        """
        if self.is_in_hours:
            return start.astimezone(UTC) + timedelta(hours=self.length)
        last_day = self.last_day(start.astimezone(zone).date(), calendar)
        midnight = datetime.combine(last_day + _ONE_DAY, time.min, zone)
        return midnight.astimezone(UTC) - timedelta(seconds=1)

    def last_day(self, day: date, calendar: Calendar) -> date:
        if self.unit == "business day":
            return calendar.business_days_after(day, self.length)
        if self.unit == "month":
            return _months_after(day, self.length)
        return day + timedelta(days=self.length)

    def gap_in(self, calendar: Calendar, start: datetime, zone: tzinfo) -> str:
        if self.unit != "business day":
            return ""
        day = start.astimezone(zone).date()
        return calendar.gap_between(day + _ONE_DAY, self.last_day(day, calendar))


def long_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _months_after(day: date, count: int) -> date:
    """A month that is too short ends the period on its last day."""
    years, month_index = divmod(day.month - 1 + count, 12)
    year = day.year + years
    month = month_index + 1
    _, days_in_month = monthrange(year, month)
    return date(year, month, min(day.day, days_in_month))
