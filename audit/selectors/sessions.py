"""The sessions, findings and logs that an account may see."""

from datetime import date, datetime, time, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from audit.models import Account, Finding, Log, Report, ReportEntry, Run, Session
from audit.roles import Right


def visible_sessions(account: Account) -> QuerySet[Session]:
    sessions = Session.objects.select_related("table", "run__rules").defer("run__rules__document")
    if account.may(Right.REVIEW):
        return sessions
    if account.may(Right.SEND_PLAY):
        return sessions.filter(sent_by=account)
    if account.may(Right.READ_REPORTS):
        return sessions.filter(pk__in=ReportEntry.objects.filter(report__status=Report.Status.ISSUED).values("session"))
    return sessions.none()


def runs_of(session: Session) -> QuerySet[Run]:
    return session.runs.select_related("rules", "record").defer("rules__document", "record__events")


def visible_findings(account: Account, *, earlier_runs: bool = False) -> QuerySet[Finding]:
    """Those of each session's current run, unless the earlier ones are wanted too."""
    sessions = visible_sessions(account) if account.may(Right.READ_FINDINGS) else Session.objects.none()
    findings = Finding.objects.select_related("run")
    return (
        findings.filter(run__session__in=sessions) if earlier_runs else findings.filter(run__in=sessions.values("run"))
    )


def visible_logs(account: Account) -> QuerySet[Log]:
    logs = Log.objects.select_related("sent_by").defer("content")
    return logs if account.may(Right.REVIEW) else logs.filter(sent_by=account)


def played_between(sessions: QuerySet[Session], first_day: date, last_day: date) -> QuerySet[Session]:
    start, end = (
        timezone.make_aware(datetime.combine(day, time())) for day in (first_day, last_day + timedelta(days=1))
    )
    return sessions.filter(played__gte=start, played__lt=end)
