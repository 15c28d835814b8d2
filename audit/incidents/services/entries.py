"""Who may act on an incident, and the record of what they did."""

from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from audit.core.errors import RefusedError
from audit.core.models import Account
from audit.core.roles import Right
from audit.core.trail import chain
from audit.incidents.models import Incident, IncidentEntry
from audit.incidents.selectors.incidents import is_named, may_see
from audit.incidents.selectors.standing import kept_by_rule_until, standing_of

CLOCK_SLACK = timedelta(minutes=5)  # a tablet's clock may run ahead of ours


def lock(incident: Incident, by: Account, right: Right = Right.REVIEW, *, deciding: bool = False) -> Incident:
    """Lock the incident, so that acts on it come one at a time, and see that this person may act."""
    incident = Incident.objects.select_for_update().get(pk=incident.pk)
    if not (by.may(right) and may_see(by, incident)):
        raise PermissionDenied
    if deciding and is_named(by, incident):
        raise PermissionDenied("You are named as staff in this incident, so someone else must do this.")
    return incident


def add_entry(incident: Incident, by: Account, act: str, text: str = "", **columns: Any) -> IncidentEntry:
    """Append to a locked incident's history, and bring it and its deadlines up to date."""
    entry = IncidentEntry.objects.create(incident=incident, by=by, act=act, text=text, **columns)
    chain.seal(act, by, entry)
    bring_up_to_date(incident)
    return entry


def bring_up_to_date(incident: Incident) -> None:
    standing = standing_of(incident)
    for deadline in incident.deadlines.filter(replaced_by=None):
        incident.deadlines.filter(pk=deadline.pk).update(**standing.of_deadline(deadline))
    for name, value in standing.of_incident(kept_by_rule_until(incident)).items():
        setattr(incident, name, value)
    incident.save()


def time_of_act(incident: Incident, stated: datetime | None) -> datetime:
    """When something was done, which may be some time before it is recorded."""
    now = timezone.now()
    if stated is None:
        return now
    if stated > now + CLOCK_SLACK:
        raise RefusedError("That time is in the future. Record it once it has been done.")
    if stated < incident.occurred.replace(second=0, microsecond=0):  # a form gives no seconds
        raise RefusedError("That time is before the incident happened.")
    return min(stated, now)


def require_words(text: str, refusal: str = "Give a reason.") -> None:
    if not text.strip():
        raise RefusedError(refusal)
