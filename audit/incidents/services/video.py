"""The hold on an incident's video."""

from datetime import date

from django.utils import timezone

from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account
from audit.core.roles import Right
from audit.core.trail import chain
from audit.incidents.models import Incident, IncidentEntry
from audit.incidents.models.deadlines import KEEP_VIDEO
from audit.incidents.selectors.standing import kept_by_rule_until
from audit.incidents.services.entries import add_entry, lock, require_words

Act = IncidentEntry.Act


@chain.audited()
def hold_video(incident: Incident, by: Account, until: date, reason: str) -> IncidentEntry:
    """Hold it to the end of a day. A hold only ever grows: a release is what ends one early."""
    incident = lock(incident, by)
    require_words(reason)
    if until < incident.day_of(timezone.now()):
        raise RefusedError("That day has passed.")
    if incident.video_until and until <= incident.video_until and not incident.video_released:
        raise ConflictError(f"The video is already held until {incident.video_until}. Choose a later day.")
    return add_entry(incident, by, Act.VIDEO_HELD, reason, until=until)


@chain.audited()
def release_video(incident: Incident, by: Account, reason: str, approval: str = "") -> IncidentEntry:
    """Say that the video may be destroyed. ``approval`` is the reference of the regulator's leave to do so."""
    incident = lock(incident, by, Right.OVERSEE, deciding=True)
    require_words(reason)
    if incident.video_released:
        raise ConflictError("The video has been released already.")
    if incident.outcome is None:
        raise ConflictError("The incident is unresolved, so its video is still needed. Record the outcome first.")
    last_day = kept_by_rule_until(incident)
    if last_day and incident.day_of(timezone.now()) <= last_day:
        raise ConflictError(f"The video must be kept to the end of {last_day}.")
    if needs_approval(incident):
        require_words(approval, "Here this video is destroyed only with approval. Say who gave it, and its reference.")
    text = f"{reason}\nApproval: {approval}" if approval else reason
    return add_entry(incident, by, Act.VIDEO_RELEASED, text, detail={"approval": approval})


def needs_approval(incident: Incident) -> bool:
    """By the rule's own period, or because the casino has in fact kept it that long."""
    if incident.deadlines.filter(name=KEEP_VIDEO, replaced_by=None, needs_approval=True).exists():
        return True
    longest = incident.jurisdiction.figure("video.approval_after")
    was_kept = incident.video_saved or incident.entries.filter(act=Act.VIDEO_HELD).exists()
    if longest is None or not was_kept:
        return False
    return timezone.now() > incident.jurisdiction.due(longest, incident.occurred, incident.zone)
