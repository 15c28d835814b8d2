"""A report's error rate, beside that of the period before. It is counted as a dealer's file counts it."""

from datetime import date

from django.db.models import QuerySet

from audit.core.models import Session
from audit.core.selectors.sessions import counted_once, holding_play
from audit.programme.periods import DAY, Period
from audit.programme.selectors.error_rates import error_rate
from audit.programme.services.dealing import count_missing
from audit.reports.models import Report
from audit.reports.selectors import at_its_tables
from audit.verifying.bundle import Data
from games.patterns.rates import standing_of


def rate_in(sessions: QuerySet[Session]) -> Data:
    count_missing(sessions)
    checked = sessions.filter(holding_play(), status=Session.Status.CHECKED)
    return {**error_rate(sessions), "sessions": checked.count()}


def last_period(report: Report, first_day: date, last_day: date, own_rate: Data) -> Data:
    period = period_before(first_day, last_day)
    played_then = Session.objects.filter(counted_once(None), day__range=period)
    rate = rate_in(at_its_tables(report, played_then))
    return rate | {
        "period": str(period),
        "first_day": period.first_day.isoformat(),
        "last_day": period.last_day.isoformat(),
        "standing": standing_of(own_rate, rate, dealers=1),  # of this period beside it: one comparison
    }


def period_before(first_day: date, last_day: date) -> Period:
    """As many whole months, or else as many days."""
    day_before = first_day - DAY
    is_whole_months = first_day.day == 1 and (last_day + DAY).day == 1
    if not is_whole_months:
        length = last_day - first_day
        return Period(day_before - length, day_before)
    months = _months_to(last_day) - _months_to(first_day) + 1
    year, months_into_it = divmod(_months_to(first_day) - months, 12)
    return Period(date(year, months_into_it + 1, 1), day_before)


def _months_to(day: date) -> int:
    return 12 * day.year + day.month - 1
