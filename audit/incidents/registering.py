"""This subject's seals and jobs."""

from audit.alerts import topics
from audit.core import jobs
from audit.core.trail import seals
from audit.incidents.models import (
    Deadline,
    Incident,
    IncidentEntry,
    IncidentLink,
    IncidentOutcome,
    IncidentRecording,
    Letter,
    LetterDraft,
)
from audit.incidents.selectors.incidents import is_named, visible_incidents
from audit.incidents.selectors.money import may_pay
from audit.incidents.selectors.unlinked import to_warn_of
from audit.incidents.selectors.video import keeping_video_of, open_with_video_saved
from audit.incidents.services import alerting, locking, money, sharing
from audit.incidents.services.other_money import require_not_on_an_incident
from audit.incidents.services.recording import LinkRecording
from audit.review import claims


def register() -> None:
    seals.register("incident", Incident, "created opened_by")  # its facts are sealed in its entries
    seals.register(
        "incident_entry",
        IncidentEntry,
        "created incident act text done audience duty until detail attachment link outcome by",
    )
    seals.register(
        "incident_outcome", IncidentOutcome, "created incident result found awarded accepted decided supersedes by"
    )
    seals.register("incident_link", IncidentLink, "created incident session case alert by")
    seals.register(
        "deadline",
        Deadline,
        "created incident name party due act_by missed_after first_due at_once falls_away needs_approval "
        "period rule basis notes",
    )
    seals.register("letter_draft", LetterDraft, "created incident number to text appeal signed facts by")
    seals.register("letter", Letter, "created incident number to text appeal signed facts by interim pdf sha256")
    seals.register("incident_recording", IncidentRecording, "created incident recording")

    jobs.register("link_recording", LinkRecording, queue="checks")
    topics.register(alerting.TOPIC, alerting.may_be_sent)
    claims.register(
        claims.Claims(
            visible=visible_incidents,
            is_named=is_named,
            lock=money.lock_money,
            pay_as_approved=money.pay_as_approved,
            reverse=money.reverse,
            follow=sharing.follow,
            may_pay=may_pay,
            lock_play=locking.lock_play_around,
            to_warn_of=to_warn_of,
            require_not_on_an_incident=require_not_on_an_incident,
            keeping_video_of=keeping_video_of,
            open_with_video_saved=open_with_video_saved,
        )
    )
