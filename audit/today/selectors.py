"""A gaming day or shift at a glance."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.db.models import Count, Q, Sum
from django.utils import timezone

from audit.alerts.selectors import delivery_trouble
from audit.core.models import Account, Finding, Session, Table
from audit.core.models.play import MONEY_WITH_NO_FINDING
from audit.core.roles import Right
from audit.core.selectors.counting import MOST_COUNTED, count_up_to
from audit.core.selectors.sessions import (
    counted_once,
    counted_sessions,
    holding_play,
    known_tables,
    visible_findings,
    visible_sessions,
)
from audit.intake.models import Feed
from audit.intake.selectors import MOST_LIVE
from audit.patterns.selectors import still_open, visible_alerts
from audit.programme.selectors.coaching import follow_ups_due
from audit.reports.models import Report
from audit.reports.selectors import awaiting_issue
from audit.review.models import Case
from audit.review.selectors.authority import to_answer
from audit.review.selectors.waiting import sent_back, video_at_risk
from audit.rulebooks.models import RulebookVersion
from audit.rulebooks.selectors.timeline import Timeline
from audit.rulebooks.selectors.version_warnings import to_draft_again, unusable
from audit.rulebooks.selectors.versions import visible_versions, withdrawal_asked
from games.findings import SEVERITIES

TREND_DAYS = 14
_OPEN = Q(case__state=Case.State.OPEN)

_STAYS_LIVE = timedelta(minutes=30)


@dataclass(frozen=True)
class TrendDay:
    day: date
    sessions: int
    findings: int


def figures(account: Account, day: date, shift: str) -> dict[str, Any]:
    then = {"day": day, "shift": shift} if shift else {"day": day}
    played = list(counted_sessions(account).filter(**then).order_by("played"))
    tables = _tables(account, played)
    few = _among_the_few(account, day)
    return _totals(played) | {
        "by_severity": _open_by_severity(account, played),
        "earlier": _left_from_before(account, day) | {"failed": few["failed"]},
        "no_finding": {"paid": few["paid"], "recovered": few["recovered"]},
        "attention": _needing_attention(account) | {"to_sign": few["to_sign"], "sent_back": few["sent_back"]},
        "rulebooks": _rulebooks_waiting(account) if account.may(Right.KEEP_RULEBOOKS) else {},
        "tables": tables,
        "unrecorded": sum(all(session.emptied for session in sessions) for _, sessions in tables),
    }


def _tables(account: Account, played: list[Session]) -> list[tuple[Table | None, list[Session]]]:
    """Each that is in use or was played at, with its sessions. Those that name no table come last."""
    at_table = defaultdict(list)
    for session in played:
        at_table[session.table].append(session)
    played_at = [table.pk for table in at_table if table]
    tables: list[Table | None] = list(known_tables(account).filter(Q(in_use=True) | Q(pk__in=played_at)))
    if None in at_table:
        tables.append(None)
    return [(table, at_table[table]) for table in tables]


def _open_by_severity(account: Account, played: list[Session]) -> dict[str, int]:
    findings = visible_findings(account).filter(_OPEN, session__in=[session.pk for session in played])
    counts = dict(findings.order_by().values_list("severity").annotate(Count("pk")))
    return {severity: counts.get(severity, 0) for severity in SEVERITIES}


def _left_from_before(account: Account, day: date) -> dict[str, int]:
    """What needs someone does not stop needing them when the day turns."""
    earlier = counted_sessions(account).filter(day__lt=day)
    awaiting = Q(holding_play(), review=Session.Review.AWAITING, status=Session.Status.CHECKED)
    return earlier.aggregate(
        open=Sum("open_count", default=0),
        owed=Sum("still_owed", default=0),
        overpaid=Sum("still_overpaid", default=0),
        awaiting=Count("pk", filter=awaiting),
    )


def _among_the_few(account: Account, day: date) -> dict[str, int]:
    """Figures of the sessions that are in a rare state. Indexes find them, so that the rest are not read."""
    failed = Q(status=Session.Status.FAILED)
    completed = Q(review=Session.Review.COMPLETED)
    ids = Session.objects.values("pk")
    few = ids.filter(failed | completed | MONEY_WITH_NO_FINDING).union(ids.filter(sent_back()))
    # A copy adds no play, but it has a review of its own, which may wait for someone.
    counted = counted_once(account)
    sessions = visible_sessions(account).filter(pk__in=few)
    return sessions.aggregate(
        failed=Count("pk", filter=counted & failed & Q(day__lt=day)),
        paid=Sum("paid_with_no_finding", filter=counted, default=0),
        recovered=Sum("recovered_with_no_finding", filter=counted, default=0),
        to_sign=Count("pk", filter=completed),
        sent_back=Count("pk", filter=sent_back()),
    )


def _needing_attention(account: Account) -> dict[str, Any]:
    findings = visible_findings(account)
    mine = Q(case__assignee=account)
    escalated = Q(case__escalated=True)
    passed_on = findings.filter(_OPEN, mine | escalated).aggregate(
        me=Count("pk", filter=mine),
        escalated=Count("pk", filter=escalated),
    )
    return passed_on | {
        "video": count_up_to(findings.filter(video_at_risk(account))),
        "most_counted": MOST_COUNTED,
        "drafts": awaiting_issue(Report.objects.all()).count() if account.may(Right.ISSUE_REPORTS) else 0,
        "delivery": delivery_trouble() if account.may(Right.OVERSEE) else None,
        "approvals": to_answer(account).count(),
        "follow_ups": follow_ups_due(account).count(),
        "patterns": still_open(visible_alerts(account)).count(),
    }


def _totals(sessions: list[Session]) -> dict[str, Any]:
    played = [session for session in sessions if not session.emptied]
    checked = [session for session in played if session.status == Session.Status.CHECKED]
    return {
        "sessions": len(played),
        "awaiting": sum(session.review == Session.Review.AWAITING for session in checked),
        "failed": sum(session.status == Session.Status.FAILED for session in sessions),
        "incomplete": sum(session.run.verdict == "incomplete" for session in played if session.run),
        "owed": sum(session.still_owed for session in sessions),
        "overpaid": sum(session.still_overpaid for session in sessions),
    }


def _rulebooks_waiting(account: Account) -> dict[str, Any]:
    states = RulebookVersion.State
    approved_here = Q(state=states.APPROVED, approver__isnull=False)
    versions = visible_versions(account).filter(Q(state=states.SUBMITTED) | approved_here)
    versions = versions.defer("source", "base").order_by("id")
    submitted = [version for version in versions if version.state == states.SUBMITTED]
    approved = [version for version in versions if version.state == states.APPROVED]
    waiting: dict[str, Any] = {"to_approve": [version for version in submitted if version.author != account]}
    if not approved:  # the rulebooks are as they were shipped, and there is nothing to warn of
        return waiting
    timeline = Timeline()
    requests = (withdrawal_asked(version) for version in approved if timeline.standing(version) == "approved")
    return waiting | {
        "to_withdraw": [request.version for request in requests if request and request.by != account],
        "to_draft_again": [version for version in to_draft_again(timeline) if timeline.is_used(version.rulebook)],
        "unusable": [rulebook for rulebook in unusable(timeline) if timeline.is_used(rulebook)],
    }


def trend(account: Account, last_day: date) -> list[TrendDay]:
    """Findings that were not dismissed, by day. A day with no checked session is not a day with none."""
    days = [last_day - timedelta(days=back) for back in reversed(range(TREND_DAYS))]
    checked = counted_sessions(account).filter(day__range=(days[0], last_day))
    of_play = Count("run", filter=holding_play())
    rows = checked.values("day").annotate(sessions=of_play, found=Sum("finding_count"))
    by_day = {row["day"]: TrendDay(row["day"], row["sessions"], row["found"]) for row in rows}
    return [by_day.get(day, TrendDay(day, 0, 0)) for day in days]


def lately_live(account: Account) -> list[Finding]:
    """Open findings of live sessions that have just been checked. They take the place of the provisional ones."""
    since = timezone.now() - _STAYS_LIVE
    feeds = Feed.objects.filter(last_heard__gte=since)
    # Fetched apart: as a subquery, it has PostgreSQL walk every finding to learn that there is none.
    just_checked = Session.objects.filter(feeds__in=feeds, run__created__gte=since)
    ended = list(just_checked.values_list("pk", flat=True))
    if not ended:
        return []
    findings = visible_findings(account).filter(session__in=ended, case__state=Case.State.OPEN)
    return list(findings.order_by("-id")[:MOST_LIVE])
