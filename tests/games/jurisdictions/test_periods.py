"""When a period ends: summer time, month ends, weekends and holidays."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from games.jurisdictions.calendar import Calendar, Holiday, Period

DETROIT = ZoneInfo("America/Detroit")
HOLIDAYS = Calendar(holidays=(Holiday(date(2026, 11, 26)), Holiday(date(2026, 12, 25)), Holiday(date(2028, 12, 25))))


def end(period, start, calendar=HOLIDAYS, zone=DETROIT):
    # In the casino's own zone, in which Python would add hours by the wall clock.
    moment = datetime.fromisoformat(start).astimezone(zone)
    return Period.read(period).end(moment, zone, calendar).astimezone(zone).isoformat()


@pytest.mark.parametrize(
    ("period", "start", "due"),
    [
        ("at once", "2026-11-01T01:30-05:00", "2026-11-01T01:30:00-05:00"),
        ("24 hours", "2026-03-07T20:00-05:00", "2026-03-08T21:00:00-04:00"),
        ("24 hours", "2026-10-31T20:00-04:00", "2026-11-01T19:00:00-05:00"),
        ("1 hour", "2026-11-01T01:30-04:00", "2026-11-01T01:30:00-05:00"),
        ("14 days", "2026-03-01T00:00-05:00", "2026-03-15T23:59:59-04:00"),
        ("1 day", "2026-03-02T04:59+00:00", "2026-03-02T23:59:59-05:00"),  # still the 1st in Detroit
        ("1 month", "2026-01-31T12:00-05:00", "2026-02-28T23:59:59-05:00"),
        ("3 months", "2027-11-30T12:00-05:00", "2028-02-29T23:59:59-05:00"),
        ("3 months", "2026-09-30T12:00-04:00", "2026-12-30T23:59:59-05:00"),
        ("5 business days", "2026-03-13T22:00-04:00", "2026-03-20T23:59:59-04:00"),  # a Friday
        ("5 business days", "2026-03-14T22:00-04:00", "2026-03-20T23:59:59-04:00"),  # a Saturday
        ("5 business days", "2026-11-20T22:00-05:00", "2026-11-30T23:59:59-05:00"),  # over Thanksgiving
        ("1 day", "2026-12-24T22:00-05:00", "2026-12-25T23:59:59-05:00"),  # plain days take no holiday
    ],
)
def test_the_end_of_a_period(period, start, due):
    assert end(period, start) == due


def test_another_weekend():
    calendar = Calendar(weekend=("friday", "saturday"))
    assert end("1 business day", "2026-03-12T12:00-04:00", calendar) == "2026-03-15T23:59:59-04:00"


@pytest.mark.parametrize(
    ("start", "due"),
    [("2026-04-03T12:00-03:00", "2026-04-04T23:59:59-04:00"), ("2026-09-04T12:00-04:00", "2026-09-05T23:59:59-04:00")],
)
def test_a_day_is_whole_where_clocks_change_at_midnight(start, due):
    assert end("1 day", start, zone=ZoneInfo("America/Santiago")) == due


@pytest.mark.parametrize(
    ("period", "calendar", "day", "said"),
    [
        ("5 business days", HOLIDAYS, "2026-11-20", ""),
        ("5 days", Calendar(), "2026-11-20", ""),
        ("5 business days", Calendar(), "2026-11-20", "No holidays are listed, so only the weekend was left out."),
        (
            "5 business days",
            HOLIDAYS,
            "2026-12-28",
            "No holidays are listed for 2027, so only the weekend was left out then.",
        ),
        (
            "5 business days",
            HOLIDAYS,
            "2028-12-22",
            "The list of holidays ends on 25 December 2028, so no later one was left out.",
        ),
    ],
)
def test_business_days_that_the_holidays_do_not_cover_say_so(period, calendar, day, said):
    start = datetime.fromisoformat(day).replace(tzinfo=DETROIT)
    assert Period.read(period).gap_in(calendar, start, DETROIT) == said
