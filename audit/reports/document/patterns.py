"""The section of a period report on patterns."""

from collections.abc import Sequence
from typing import Any

from audit.core.models import Finding, Session
from audit.patterns.charts import Ring, ring_of
from audit.patterns.models import PatternAlert, subject_of, title_of
from audit.patterns.selectors import latest_alerts
from audit.reports.models import Report
from audit.review.models import Case
from games.patterns.randomisers import ListedTest, Section, sections_of
from games.registry import GAMES

_MOST_RINGS = 3
_WORTH_DRAWING = 5  # expected of each result; with fewer, mere chance draws tall bars


def patterns_section(report: Report, sessions: Sequence[Session]) -> dict[str, Any]:
    # Only now: the statistics load SciPy.
    from audit.patterns.services.censuses import censuses_of
    from games.patterns.study import study

    found = study(GAMES.values(), censuses_of([session for session in sessions if not session.emptied]))
    raised = latest_alerts()
    standing = _standing_alerts(sessions)
    alerts = []
    for fresh in found["alerts"]:
        subject = subject_of(fresh)
        alert = standing.pop(subject, None) or raised.get(subject)
        alerts.append(_shown(fresh, alert, report))
    for alert in standing.values():
        dismissed = _dismissed_findings(alert, sessions)
        if dismissed or alert.state == "confirmed":
            as_raised = {"first_day": alert.first_day, "last_day": alert.last_day, "dismissed": dismissed}
            alerts.append(_shown(alert.found, alert, report) | {"as_raised": as_raised})
    with_dealer = found["looked_at"]["settlements"] - found["looked_at"]["without_dealer"]
    played = {session.game for session in sessions}
    sections = sections_of([game for name, game in GAMES.items() if name in played], found)
    found.setdefault("not_checked", [])
    return found | {"alerts": alerts, "with_dealer": with_dealer, "sections": sections, "rings": _rings(sections)}


def _rings(sections: Sequence[Section]) -> list[tuple[ListedTest, Ring | None]]:
    """The charts of the least likely."""
    tests = [test for section in sections for test in section.tables if test.measure.is_ring]
    tests = [test for test in tests if min(test.figures["expected"]) >= _WORTH_DRAWING]
    tests.sort(key=lambda test: test.figures["p_value"])
    return [(test, ring_of(test)) for test in tests[:_MOST_RINGS]]


def _standing_alerts(sessions: Sequence[Session]) -> dict[str, PatternAlert]:
    """By subject, those raised on any of this play. Dismissing its findings does not dismiss an alert."""
    ids = {session.pk for session in sessions}
    standing: dict[str, PatternAlert] = {}
    for alert in PatternAlert.objects.prefetch_related("notes").order_by("id"):
        on_this_play = any(roll["session"] in ids for roll in alert.found["rolls"])
        if not on_this_play or alert.state == "dismissed":
            continue
        subject = subject_of(alert.found)
        if alert.state == "confirmed" or subject not in standing:
            standing[subject] = alert
    return standing


def _dismissed_findings(alert: PatternAlert, sessions: Sequence[Session]) -> int:
    findings = Finding.objects.filter(pk__in=[roll["finding"] for roll in alert.found["rolls"] if "finding" in roll])
    origins = [origin or pk for pk, origin in findings.values_list("pk", "origin")]
    dismissed = Case.objects.filter(origin__in=origins, state=Case.State.DISMISSED)
    ids = {session.pk for session in sessions}
    return sum(session in ids for session in dismissed.values_list("session", flat=True))


def _shown(found: dict[str, Any], alert: PatternAlert | None, report: Report) -> dict[str, Any]:
    """A report leaves the building, so it names a person only once a reviewer has confirmed the alert."""
    state = alert.state if alert else "open"
    names_someone = found["staff"] or found["player"]
    withheld = names_someone and (state != "confirmed" or (report.pseudonyms and found["player"]))
    said = {"title": title_of(found), "state": state, "summary": None if withheld else found["summary"]}
    said["subject"] = f"{said['title']} bias" if found["kind"].endswith("_bias") else said["title"]
    said["table"] = None if names_someone else found["table"]
    # The sum would pick the dealer out of the table below.
    shows_money = found.get("has_money", True) and not withheld
    return said | {"money": found["money"] if shows_money else None, "surprise": found["surprise"]}
