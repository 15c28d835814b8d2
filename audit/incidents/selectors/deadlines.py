"""What is due, overdue and missed."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import F, Prefetch, Q, QuerySet, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from audit.core.models import Account
from audit.incidents.models import Deadline, Incident
from audit.incidents.models.deadlines import KEEP_VIDEO, NOT_ENDED
from audit.incidents.selectors.incidents import visible_incidents

SOON = timedelta(days=7)


def shown_deadlines() -> QuerySet[Deadline]:
    """Those that apply now, and those that had been missed when a correction replaced them."""
    deadlines = Deadline.objects.filter(shown=True).select_related("met_by__by")
    return deadlines.order_by(F("due").asc(nulls_last=True), "id")


def deadlines_of(incident: Incident) -> QuerySet[Deadline]:
    return shown_deadlines().filter(incident=incident)


def with_deadlines(incidents: QuerySet[Incident]) -> QuerySet[Incident]:
    """For a list. Each gets its ``shown_deadlines``."""
    return incidents.prefetch_related(Prefetch("deadlines", shown_deadlines(), to_attr="shown_deadlines"))


def current_deadlines(incident: Incident) -> dict[str, Deadline]:
    """By name."""
    return {deadline.name: deadline for deadline in deadlines_of(incident).filter(replaced_by=None)}


def missed_only_before_correction(shown: Sequence[Deadline]) -> list[Deadline]:
    """One for each duty that had been missed, and by the corrected facts is not. One that still is counts there."""
    still_missed = {(each.incident_id, each.name) for each in shown if each.missed and not each.replaced_by_id}
    replaced = {(each.incident_id, each.name): each for each in shown if each.replaced_by_id}
    return [deadline for duty, deadline in replaced.items() if duty not in still_missed]


def waiting(incidents: QuerySet[Incident]) -> QuerySet[Deadline]:
    """What the casino has yet to do, the most pressing first."""
    advice_too_late = Q(name=KEEP_VIDEO, missed_after=None, act_by__lt=timezone.now())
    deadlines = Deadline.objects.filter(NOT_ENDED, incident__in=incidents).exclude(advice_too_late)
    return deadlines.select_related("incident__follows").order_by("act_by", "id")


def past_due(incidents: QuerySet[Incident]) -> QuerySet[Deadline]:
    return waiting(incidents).filter(missed_after__lt=timezone.now())


def missed(incidents: QuerySet[Incident]) -> QuerySet[Deadline]:
    """Whether or not they were done later."""
    stopped = Coalesce("ended", Value(timezone.now()))
    deadlines = shown_deadlines().filter(incident__in=incidents, missed_after__lt=stopped)
    return deadlines.select_related("incident")


def due_soon(account: Account, within: timedelta = SOON) -> QuerySet[Deadline]:
    """Those that are due now too, but none that is overdue."""
    now = timezone.now()
    return waiting(visible_incidents(account)).filter(act_by__lte=now + within).exclude(missed_after__lt=now)


def overdue(account: Account) -> QuerySet[Deadline]:
    return past_due(visible_incidents(account))
