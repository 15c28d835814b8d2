"""The deadlines that an incident's facts give, under the jurisdiction that it has pinned."""

from datetime import timedelta

from audit.incidents.models import Deadline, Incident
from audit.incidents.models.deadlines import KEEP_VIDEO
from audit.incidents.selectors.standing import Standing
from games.jurisdictions import deadlines as law

CASINO = "casino"
TERMS = (
    *("name", "party", "due", "act_by", "missed_after", "first_due", "at_once", "falls_away", "needs_approval"),
    *("period", "rule", "basis", "notes"),
)


def worked_out(incident: Incident, standing: Standing) -> dict[str, Deadline]:
    """By name, and unsaved."""
    jurisdiction = incident.jurisdiction
    duties = law.deadlines_of(
        jurisdiction,
        kind=incident.kind,
        occurred=incident.occurred,
        notified=incident.notified,
        amount=incident.amount,
        zone=incident.zone,
    )
    deadlines = {duty.name: _after_reopenings(_from_law(incident, duty), standing) for duty in duties}
    for lacking in law.not_set(jurisdiction, incident.kind):
        party = "patron" if lacking.name == "patron_files" else CASINO
        deadlines.setdefault(lacking.name, Deadline(incident=incident, name=lacking.name, party=party))
    if KEEP_VIDEO in deadlines:
        _allow_for_the_recorder(deadlines[KEEP_VIDEO], incident)
    return deadlines


def _from_law(incident: Incident, duty: law.Deadline) -> Deadline:
    return Deadline(
        incident=incident,
        name=duty.name,
        party=duty.party,
        due=duty.due,
        act_by=duty.due if duty.party == CASINO else None,
        missed_after=duty.missed_after,
        at_once=duty.at_once,
        falls_away=duty.falls_away,
        needs_approval=duty.needs_approval,
        period=duty.period,
        rule=duty.rule,
        basis=duty.basis,
        notes=list(duty.notes),
    )


def _allow_for_the_recorder(deadline: Deadline, incident: Incident) -> None:
    """Video is kept by saving it before it is overwritten. That is a duty only if the recorder falls short."""
    deadline.act_by = incident.video_overwritten
    last_day_on_recorder = incident.day_of(incident.occurred) + timedelta(days=incident.video_days)
    if deadline.due and last_day_on_recorder < incident.day_of(deadline.due):
        deadline.missed_after = deadline.act_by


def _after_reopenings(deadline: Deadline, standing: Standing) -> Deadline:
    """A time that passed while the dispute was settled is nobody's miss. The duty is due as the dispute reopens."""
    was_at_once = deadline.at_once
    while reopened := standing.reopened_after(deadline):
        deadline.first_due = deadline.first_due or deadline.due
        deadline.due = reopened
        deadline.act_by = reopened
        deadline.at_once = True
        deadline.basis = "assumed"
        # A rule that gives a period gives no second one, and none is made up.
        deadline.missed_after = reopened + law.GRACE if was_at_once else None
    if deadline.first_due:
        deadline.notes.append("Its time passed while the dispute was settled. It is taken to be due on reopening.")
    return deadline


def has_same_terms(stored: Deadline, fresh: Deadline) -> bool:
    return all(getattr(stored, name) == getattr(fresh, name) for name in TERMS)
