"""Narrowing a list of incidents."""

import re
from datetime import date, datetime, time, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from audit.core.folding import folded
from audit.core.selectors.floor import same_id
from audit.incidents.models import Incident
from audit.incidents.selectors import deadlines

_NUMBER = re.compile(r"i-?([0-9]{1,18})")


def filtered(
    incidents: QuerySet[Incident],
    *,
    q: str = "",
    kind: str = "",
    state: str = "",
    deadline: str = "",
    table: str = "",
    first_day: date | None = None,
    last_day: date | None = None,
) -> QuerySet[Incident]:
    """The days are those of the calendar, on which it happened."""
    if kind:
        incidents = incidents.filter(kind=kind)
    if state:
        incidents = incidents.filter(outcome__isnull=state == "unresolved")
    if deadline:
        chosen = {"waiting": deadlines.waiting, "overdue": deadlines.past_due, "missed": deadlines.missed}[deadline]
        incidents = incidents.filter(pk__in=chosen(incidents).values("incident"))
    if table:
        incidents = incidents.filter(same_id("table", table))
    if first_day:
        incidents = incidents.filter(occurred__gte=_start_of(first_day))
    if last_day:
        incidents = incidents.filter(occurred__lt=_start_of(last_day + timedelta(days=1)))
    for word in folded(q).split():
        incidents = incidents.filter(_holds(word))
    return incidents


def _start_of(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, time.min))


def _holds(word: str) -> Q:
    if number := _NUMBER.fullmatch(word):
        return Q(pk=int(number[1])) | Q(words__contains=word)
    return Q(words__contains=word)
