"""Adding to an incident: notes, duties that were done, and who may know of it."""

from datetime import datetime
from typing import Any

from django.core.files.uploadedfile import UploadedFile

from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account
from audit.core.roles import Right
from audit.core.services import attachments
from audit.core.trail import chain
from audit.incidents.models import Deadline, Incident, IncidentEntry
from audit.incidents.selectors.deadlines import current_deadlines
from audit.incidents.selectors.standing import standing_of
from audit.incidents.selectors.terms import CASINO
from audit.incidents.services.alerting import alert_of
from audit.incidents.services.deadlines import set_deadlines
from audit.incidents.services.entries import add_entry, lock, require_words, time_of_act
from audit.review.selectors.notes import usual_audience

Act = IncidentEntry.Act


@chain.audited()
def comment(
    incident: Incident, by: Account, text: str = "", file: "UploadedFile[Any] | None" = None, audience: str = ""
) -> IncidentEntry:
    incident = lock(incident, by)
    if not (text.strip() or file):
        raise RefusedError("Write a note, or choose a file.")
    kept = attachments.keep(file, by) if file else None
    return add_entry(incident, by, Act.COMMENTED, text, attachment=kept, audience=audience or usual_audience(by))


@chain.audited()
def meet(
    incident: Incident,
    by: Account,
    duty: str,
    done: datetime | None = None,
    text: str = "",
    file: "UploadedFile[Any] | None" = None,
) -> IncidentEntry:
    """Record that a duty was done. For ``keep_video``, that the video was saved from the recorder."""
    incident = lock(incident, by)
    deadline = _duty(incident, duty)
    if deadline.met_by:
        raise ConflictError(f"{deadline.met_by.by} has recorded this already.")
    done = time_of_act(incident, done)
    kept = attachments.keep(file, by) if file else None
    return add_entry(incident, by, Act.MET, text, duty=duty, done=done, attachment=kept)


@chain.audited()
def give_up(incident: Incident, by: Account, duty: str, reason: str) -> IncidentEntry:
    """Take an overdue duty off the list, as when the video is gone. It stays missed."""
    incident = lock(incident, by, Right.OVERSEE, deciding=True)
    require_words(reason)
    if _duty(incident, duty).state != Deadline.State.OVERDUE:
        raise ConflictError("Only a duty that is overdue can be given up.")
    return add_entry(incident, by, Act.GIVEN_UP, reason, duty=duty)


@chain.audited()
def take_back(incident: Incident, by: Account, duty: str, reason: str) -> IncidentEntry:
    """A duty was recorded as done, or given up, by mistake."""
    incident = lock(incident, by, deciding=True)
    require_words(reason)
    _duty(incident, duty)
    standing = standing_of(incident)
    if duty not in standing.met and duty not in standing.given_up:
        raise ConflictError("Nothing is recorded for this duty, so there is nothing to take back.")
    entry = add_entry(incident, by, Act.TAKEN_BACK, reason, duty=duty)
    set_deadlines(incident, by)
    alert_of(incident)
    return entry


def _duty(incident: Incident, name: str) -> Deadline:
    duties = {name: deadline for name, deadline in current_deadlines(incident).items() if deadline.party == CASINO}
    if name not in duties:
        raise RefusedError(f"The casino has no such duty in this incident. It has {', '.join(sorted(duties))}.")
    return duties[name]


@chain.audited()
def set_confidential(incident: Incident, by: Account, *, confidential: bool) -> None:
    """One that is shown though it came from confidential play no longer follows that play. Its link stays hidden."""
    incident = lock(incident, by, Right.OVERSEE, deciding=True)
    audience = IncidentEntry.Audience.SURVEILLANCE
    if confidential and not incident.confidential:
        add_entry(incident, by, Act.HIDDEN, audience=audience)
    elif not confidential and incident.is_confidential:
        apart_from_play = bool(incident.follows and incident.follows.confidential)
        add_entry(incident, by, Act.SHOWN, audience=audience, detail={"apart_from_play": apart_from_play})
