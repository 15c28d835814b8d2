"""Setting an incident's deadlines, and replacing them when its facts change or it is reopened."""

from django.utils import timezone

from audit.core.models import Account
from audit.core.trail import chain
from audit.incidents.models import Deadline, Incident, IncidentEntry
from audit.incidents.selectors import terms
from audit.incidents.selectors.deadlines import current_deadlines
from audit.incidents.selectors.standing import standing_of
from audit.incidents.services.entries import add_entry, bring_up_to_date

Act = IncidentEntry.Act


def set_deadlines(incident: Incident, by: Account) -> None:
    """Give a locked incident the deadlines that its facts and its reopenings now call for."""
    stored = current_deadlines(incident)
    fresh = terms.worked_out(incident, standing_of(incident))
    for name, old in stored.items():
        if name not in fresh:
            _retire(incident, old, None, by)
    for name, new in fresh.items():
        if name not in stored:
            _store(new, by)
        elif not terms.has_same_terms(stored[name], new):
            _retire(incident, stored[name], new, by)
            _store(new, by)
    bring_up_to_date(incident)


def _store(deadline: Deadline, by: Account) -> None:
    """One that comes back as it was before is not alerted again."""
    same_time = deadline.incident.deadlines.filter(name=deadline.name, act_by=deadline.act_by)
    deadline.alerted = same_time.exclude(alerted=None).values_list("alerted", flat=True).first()
    deadline.save()
    chain.seal("deadline set", by, deadline)


def _retire(incident: Incident, old: Deadline, new: Deadline | None, by: Account) -> None:
    """A miss stays in sight, unless the new deadline is the same miss."""
    same_miss = new is not None and (new.missed_after, new.falls_away) == (old.missed_after, old.falls_away)
    was_missed = old.missed and not standing_of(incident).reopened_after(old)
    shown = was_missed and not same_miss
    ended = old.ended or timezone.now()
    detail = {"deadline": old.pk, "ended": ended.isoformat(), "shown": shown}
    act = Act.DEADLINE_CHANGED if new else Act.DEADLINE_DROPPED
    entry = add_entry(incident, by, act, _what_changed(old, new, was_missed=was_missed), duty=old.name, detail=detail)
    Deadline.objects.filter(pk=old.pk).update(replaced_by=entry, ended=ended, shown=shown)


def _what_changed(old: Deadline, new: Deadline | None, *, was_missed: bool) -> str:
    sentences = [f"It was {_when(old)}."]
    if was_missed:
        sentences.append("That had been missed.")
    if new:
        sentences.append(f"It is now {_when(new)}.")
    return " ".join(sentences)


def _when(deadline: Deadline) -> str:
    if deadline.due is None:
        return "not set"
    return f"due {deadline.due.astimezone(deadline.incident.zone):%Y-%m-%d %H:%M}"
