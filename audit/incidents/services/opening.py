"""Opening an incident, and correcting its facts."""

from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from audit.core.casino import casino
from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account, Session
from audit.core.roles import Right
from audit.core.selectors import floor
from audit.core.selectors.sessions import known_tables
from audit.core.trail import chain
from audit.incidents.models import Incident, IncidentEntry
from audit.incidents.models.history import Target
from audit.incidents.models.incidents import FACTS, FACTS_THAT_SET_DEADLINES
from audit.incidents.selectors.incidents import incidents_about, is_named
from audit.incidents.selectors.standing import facts_of
from audit.incidents.services import linking
from audit.incidents.services.alerting import alert_of
from audit.incidents.services.deadlines import set_deadlines
from audit.incidents.services.deciding import contradicts_claim
from audit.incidents.services.entries import CLOCK_SLACK, add_entry, lock, require_words
from audit.jurisdictions.services.pinning import version_at
from audit.patterns.models import PatternAlert
from audit.review.models import Case

Act = IncidentEntry.Act


class AlreadyOpenedError(ConflictError):
    def __init__(self, incident: Incident) -> None:
        super().__init__(f"{incident} is already about this. Add to it, or say that this is another incident.")
        self.incident = incident
        self.extra = {"incident": incident.pk}


@chain.audited()
def open_incident(
    by: Account,
    *,
    source: Target | None = None,
    another: bool = False,
    confidential: bool | None = None,
    **facts: Any,
) -> Incident:
    """``facts`` are those of ``FACTS``. With ``another``, it is opened though its source has an incident already."""
    if not by.may(Right.REVIEW):
        raise PermissionDenied
    incident = Incident(opened_by=by, time_zone=casino().time_zone, video_days=settings.VIDEO_DAYS)
    _state(incident, by, {"notified": None} | facts)
    incident.jurisdiction_version = version_at(facts["occurred"])  # with the fraction of a second that is not kept
    if source:
        source = linking.locked_target(source, by)
        if not another:
            _refuse_a_repeat(incident, by, source)
    is_secret = _is_secret(incident, by, source, asked=confidential)

    incident.save()
    chain.seal("incident opened", by, incident)
    add_entry(incident, by, Act.OPENED, detail={"facts": facts_of(incident)})
    if is_secret:
        add_entry(incident, by, Act.HIDDEN, audience=IncidentEntry.Audience.SURVEILLANCE)
    if source:
        linking.add_link(incident, by, source, is_source=True)
    set_deadlines(incident, by)
    alert_of(incident)
    return incident


def _refuse_a_repeat(new: Incident, by: Account, source: Target) -> None:
    """A finding or an alert is one matter. A session may hold several, for other patrons or at other times."""
    earlier = incidents_about(by, source)
    if isinstance(source, Session):
        minute = new.occurred.replace(second=0, microsecond=0)
        same_minute = (minute, minute.replace(second=59, microsecond=999_999))
        earlier = earlier.filter(floor.same_id("patron", new.patron), occurred__range=same_minute)
    if repeated := earlier.first():
        raise AlreadyOpenedError(repeated)


def _is_secret(incident: Incident, by: Account, source: Target | None, *, asked: bool | None) -> bool:
    if asked and not by.may(Right.OVERSEE):
        raise PermissionDenied("Only surveillance and compliance can make an incident confidential.")
    session = source.session if isinstance(source, Case) else source
    if isinstance(session, PatternAlert) or (session and session.confidential):
        if asked is False:
            raise RefusedError("An incident that is opened from confidential play or a pattern is confidential.")
        return True
    if asked is None:
        return incident.kind == Incident.Kind.CHEATING and by.may(Right.OVERSEE)
    return asked


@chain.audited()
def correct(incident: Incident, by: Account, *, reason: str, edition: int | None = None, **facts: Any) -> Incident:
    """Facts that are left out stay as they are. ``edition`` is that which its author was looking at."""
    incident = lock(incident, by)
    require_words(reason)
    if edition not in (None, incident.edition):
        raise ConflictError("Someone has corrected this incident since you opened it. Look at it again.")
    before = facts_of(incident)
    _state(incident, by, facts)
    after = facts_of(incident)
    changed = [name for name in FACTS if before[name] != after[name]]
    if not changed:
        raise RefusedError("Nothing was changed.")
    moves_deadlines = not FACTS_THAT_SET_DEADLINES.isdisjoint(changed)
    if moves_deadlines and is_named(by, incident):
        raise PermissionDenied("You are named as staff, so someone else must correct its kind, times or amount.")
    if {"kind", "amount"}.intersection(changed):
        _refuse_to_contradict_outcome(incident)
    if "occurred" in changed:
        incident.jurisdiction_version = version_at(incident.occurred)

    detail = {"facts": facts_of(incident), "before": {name: before[name] for name in changed}}
    add_entry(incident, by, Act.CORRECTED, reason, detail=detail)
    if moves_deadlines:
        set_deadlines(incident, by)
        alert_of(incident)
    return incident


def _refuse_to_contradict_outcome(incident: Incident) -> None:
    """Or the duties would stay fallen away, on an acceptance that was assumed of a smaller claim."""
    outcome = incident.outcome
    if outcome and contradicts_claim(incident, outcome.result, outcome.awarded):
        raise RefusedError(
            "It is recorded as upheld, with an award that is less than this claim. Reopen it, and then correct it."
        )


def _state(incident: Incident, by: Account, facts: dict[str, Any]) -> None:
    """Set the facts on an incident, without saving it."""
    for name, value in facts.items():
        if name not in FACTS:
            raise TypeError(f"An incident has no fact called {name}.")
        setattr(incident, name, value.replace("\r\n", "\n") if isinstance(value, str) else value)
    # With no word of a later notice, the earliest is assumed. That never gives a later deadline than the true one.
    incident.notified = incident.notified or incident.occurred
    for fault in faults_in_times(incident.occurred, incident.notified).values():
        raise RefusedError(fault)
    incident.occurred = incident.occurred.astimezone(UTC).replace(microsecond=0)  # as a form shows it
    incident.notified = incident.notified.astimezone(UTC).replace(microsecond=0)
    if "table" in facts:
        known = known_tables(by).filter(floor.same_id("code", incident.table)).order_by("pk").first()
        incident.table = known.code if known else incident.table


def faults_in_times(occurred: datetime, notified: datetime | None) -> dict[str, str]:
    """By the name of the fact."""
    latest = timezone.now() + CLOCK_SLACK
    clock = f"It is now {timezone.localtime():%Y-%m-%d %H:%M} at the casino."
    if occurred > latest:
        return {"occurred": f"The time of the incident is in the future. {clock}"}
    if notified and notified > latest:
        return {"notified": f"The time at which the casino was told is in the future. {clock}"}
    if notified and notified.astimezone(UTC) < occurred.astimezone(UTC).replace(second=0, microsecond=0):
        return {"notified": "The casino cannot have been told before it happened."}
    return {}
