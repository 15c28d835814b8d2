"""What counts as an audit: a checked session in which its subject was on record for at least the quota's minutes."""

from django.db.models import F, Q, QuerySet

from audit.core.models import Account, Session, Staff, TimeOnRecord
from audit.core.models.play import NOT_MEASURED
from audit.core.selectors.sessions import counted_once, holding_play, visible_sessions, visible_to
from audit.programme.models import Quota
from audit.programme.periods import Period

Key = int | str  # of a subject: a dealer's or a table's row, or a shift's name


def checked(account: Account | None, prefix: str = "") -> Q:
    """The condition on a session that may be an audit. With no account, as in a scheduled job, all are seen."""
    visible = visible_to(account, prefix) if account else Q()
    checked_play = Q((f"{prefix}status", Session.Status.CHECKED)) & holding_play(prefix)
    return visible & counted_once(account, prefix) & checked_play


def dealer_times(account: Account, dealer: Staff) -> QuerySet[TimeOnRecord]:
    """Each checked session that shows the dealer, however briefly, the latest first."""
    times = TimeOnRecord.objects.filter(checked(account, "session__"), staff=dealer)
    return times.order_by("-day", "-session__played", "-session")


def audits_of(account: Account, quota: Quota, period: Period, key: Key) -> QuerySet[Session]:
    """The sessions that a cell of the grid counts as done, each with the ``seconds`` that it shows the subject."""
    return _on_record(account, quota, period, key).filter(seconds__gte=60 * quota.least_minutes)  # type: ignore[misc]


def too_short(account: Account, quota: Quota, period: Period, key: Key) -> QuerySet[Session]:
    """As ``audits_of``, those that show the subject for less than the quota's minutes."""
    return _on_record(account, quota, period, key).filter(seconds__lt=60 * quota.least_minutes)  # type: ignore[misc]


def _on_record(account: Account, quota: Quota, period: Period, key: Key) -> QuerySet[Session]:
    sessions = visible_sessions(account).filter(checked(account), day__range=period).order_by("-played")
    if quota.per == Quota.Per.DEALER:
        return sessions.filter(times_on_record__staff=int(key)).annotate(seconds=F("times_on_record__seconds"))
    return sessions.filter(Q((quota.per, key))).annotate(seconds=F("seconds_on_record"))


def not_yet_counted(account: Account | None) -> int:
    """Sessions that an earlier release checked, and whose time on record is still being worked out."""
    return Session.objects.filter(checked(account), NOT_MEASURED).count()
