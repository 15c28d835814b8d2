"""What a draw is made from: the audits that are still needed, and the past time of which there is still video."""

from collections import defaultdict
from datetime import UTC, date, datetime, timedelta

from django.conf import settings
from django.db.models import Q

from audit.core import calendar
from audit.core.models import Account, Session, Staff, Table
from audit.core.selectors import floor
from audit.core.selectors.sessions import holding_play, known_staff, known_tables, visible_sessions
from audit.programme.drawing_lots import DEALER_SOUGHT_FOR, Need, Pool, Span
from audit.programme.models import Pick, Quota
from audit.programme.periods import DAY, Period
from audit.programme.selectors.coverage import Grid, grid_of
from audit.programme.selectors.picks import waiting_picks
from audit.programme.selectors.quotas import periods_between, quotas_between

_USUAL_MINUTES = 15  # for a quota that has no least length


def video_life() -> timedelta:
    return timedelta(days=settings.VIDEO_DAYS)


def pool_for(account: Account, now: datetime) -> Pool:
    past = _past_on_video(now)
    first_day, _ = calendar.day_and_shift(past.first)
    today, _ = calendar.day_and_shift(now)
    gathering = _Gathering(account, past)
    needs = []
    for quota in quotas_between(first_day, today):
        for period in periods_between(quota, first_day, today):
            needs += gathering.needs_of(grid_of(account, quota, period))
    return Pool(needs, list(gathering.tables.values()), _taken_at_tables(account, past), _taken_of_dealers(past))


def _past_on_video(now: datetime) -> Span:
    """The play whose video lasts to the end of tomorrow, or of today where video is kept for under three days."""
    today, _ = calendar.day_and_shift(now)
    days_to_work = 2 if settings.VIDEO_DAYS > 2 else 1
    must_last_until = _start_of(today + days_to_work * DAY)
    return Span(must_last_until - video_life(), now.astimezone(UTC).replace(microsecond=0))


class _Gathering:
    """It leaves out any table or dealer of whom only confidential play tells, for a recorder may be given the pick."""

    def __init__(self, account: Account, past: Span) -> None:
        self._past = past
        in_use = floor.listed(Table).filter(pk__in=known_tables(None), in_use=True)
        self.tables = dict(in_use.values_list("pk", "code"))
        self._staff = known_staff().in_bulk()
        self._picked = defaultdict[tuple[str, int | str | None], list[Pick]](list)
        for pick in waiting_picks(account).filter(last_day__gte=past.first.date() - DAY):
            subject = pick.shift or pick.dealer_id or pick.table_id
            self._picked[pick.quota.per, subject].append(pick)

    def needs_of(self, grid: Grid) -> list[Need]:
        quota = grid.quota
        period = grid.period
        minutes = quota.least_minutes or _USUAL_MINUTES
        closes = _span_of(period).last
        needs = []
        for cell in grid.short:
            key = cell.subject.key
            audits = cell.needed - sum(_counts_for(pick, quota, period) for pick in self._picked[quota.per, key])
            starts = self._starts(self._times_of(quota.per, key, period), minutes)
            if audits > 0 and starts:
                code = cell.subject.code
                need = Need(quota.pk, quota.per, code, *period, audits, minutes, starts, closes, quota.least_minutes)
                needs.append(need)
        return needs

    def _times_of(self, per: str, key: int | str, period: Period) -> list[Span]:
        """When the subject may have been at work."""
        if per == Quota.Per.SHIFT:
            return _shifts_in(period, str(key))
        if per == Quota.Per.TABLE:
            return [_span_of(period)] if key in self.tables else []
        dealer = self._staff.get(key)
        return [_span_of(_employed(dealer, period))] if dealer else []

    def _starts(self, spans: list[Span], minutes: int) -> list[Span]:
        """Of a stretch that lies whole in one of these, and in the past that is on video."""
        starts = []
        for span in spans:
            first = max(span.first, self._past.first)
            last = min(span.last, self._past.last) - timedelta(minutes=minutes)
            if first <= last:
                starts.append(Span(first, last))
        return starts


def _counts_for(pick: Pick, quota: Quota, period: Period) -> bool:
    """Of a waiting pick of the same subject, whichever quota it was drawn for."""
    if pick.period == period and quota.goes_back_to(pick.quota_id):
        return True  # even if it is now too short: a change of figures must not draw the same audits again
    span = _span_of(period)
    last = pick.ends if pick.table_id else pick.latest_start
    return pick.minutes >= quota.least_minutes and span.first <= pick.starts and last <= span.last


def _employed(dealer: Staff, period: Period) -> Period:
    first_day = max(period.first_day, dealer.started or date.min)
    last_day = min(period.last_day, dealer.left or date.max)
    return Period(first_day, last_day)


def _shifts_in(period: Period, shift: str) -> list[Span]:
    shifts = calendar.shifts()
    if shift not in shifts:
        return []
    place = list(shifts).index(shift)
    spans = []
    day = period.first_day
    while day <= period.last_day:
        changes = [calendar.moment_in(day, start).astimezone(UTC) for start in shifts.values()]
        changes.append(_start_of(day + DAY))
        spans.append(Span(changes[place], changes[place + 1]))
        day += DAY
    return spans


def _taken_at_tables(account: Account, past: Span) -> dict[str, list[Span]]:
    """A skipped pick's time stays taken: there was nothing to see then."""
    lately = Q(table__isnull=False, day__gte=past.first.date() - 2 * DAY)
    sessions = visible_sessions(account).filter(lately, ended__gt=past.first, opened__lt=past.last)
    on_record = (
        sessions.filter(holding_play())
        .exclude(status=Session.Status.FAILED)
        .values_list("table__code", "opened", "ended")
    )
    picked = Pick.objects.filter(lately, ends__gt=past.first).values_list("table__code", "starts", "ends")
    taken = defaultdict(list)
    for code, first, last in (*on_record.order_by("id"), *picked.order_by("id")):
        if first and last:
            taken[code].append(Span(first, last))
    return dict(taken)


def _taken_of_dealers(past: Span) -> dict[str, list[Span]]:
    picked = Pick.objects.filter(dealer__isnull=False, starts__gt=past.first - DEALER_SOUGHT_FOR).order_by("id")
    taken = defaultdict(list)
    for code, first, last in picked.values_list("dealer__code", "starts", "latest_start"):
        taken[code].append(Span(first, last))
    return dict(taken)


def _span_of(period: Period) -> Span:
    return Span(_start_of(period.first_day), _start_of(period.last_day + DAY))


def _start_of(day: date) -> datetime:
    return calendar.start_of(day).astimezone(UTC)
