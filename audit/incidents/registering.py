"""This subject's seals and jobs."""

from audit.alerts import topics
from audit.core.trail import seals
from audit.incidents.models import Deadline, Incident, IncidentEntry, IncidentLink, IncidentOutcome
from audit.incidents.services import alerting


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

    topics.register(alerting.TOPIC, alerting.may_be_sent)
