"""What a session, a finding or a pattern alert already says about an incident."""

from typing import Any

from django.utils import timezone

from audit.core import calendar
from audit.core.fields import LONGEST_WORDS
from audit.core.models import Session
from audit.incidents.models import Incident
from audit.incidents.models.history import Target
from audit.patterns.models import PatternAlert
from audit.review.models import Case
from games.registry import GAMES

_NO_TABLE = "Not known"


def prefilled(target: Target) -> dict[str, Any]:
    """Facts, as ``open_incident`` takes them and as ``IncidentForm`` shows them."""
    if isinstance(target, Case):
        known = _from_finding(target)
    elif isinstance(target, Session):
        known = _from_session(target)
    else:
        known = _from_alert(target)
    now = timezone.now()
    known["occurred"] = timezone.localtime(min(known["occurred"], now))
    known["notified"] = timezone.localtime(now)
    known["summary"] = known["summary"][:LONGEST_WORDS]
    return known


def _from_session(session: Session) -> dict[str, Any]:
    """Whether it is a dispute is for a person to say, since that starts clocks."""
    return {
        "occurred": session.played,
        "table": session.table.code if session.table else _NO_TABLE,
        "game": GAMES[session.game].title,
        "summary": f"About the play in {str(session).lower()}.",
    }


def _from_finding(case: Case) -> dict[str, Any]:
    finding = case.finding
    return _from_session(case.session) | {
        "kind": Incident.Kind.DISCREPANCY,
        "occurred": case.happened,
        "summary": finding.message,
        "amount": -finding.effect if finding.effect < 0 else None,  # only what a patron could claim
        "patron": finding.patron or finding.player or "",
        "staff": [finding.staff] if finding.staff else [],
    }


def _from_alert(alert: PatternAlert) -> dict[str, Any]:
    found = alert.found
    is_about_people = found["staff"] or found["player"]
    return {
        "kind": Incident.Kind.CHEATING if is_about_people else Incident.Kind.DISCREPANCY,
        "occurred": calendar.start_of(alert.last_day),
        "table": found["table"] or _NO_TABLE,
        "summary": f"{alert}. A pattern in the play from {alert.first_day} to {alert.last_day}.",
        "patron": found["player"] or "",
        "staff": [found["staff"]] if found["staff"] else [],
    }
