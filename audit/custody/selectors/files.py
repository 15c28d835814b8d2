"""What came of one custody file."""

from django.db.models import Exists, OuterRef, QuerySet

from audit.custody.models import CustodyFile, CustodySet
from audit.custody.selectors import log
from audit.jurisdictions.selectors.in_force import Span, spans


def judged_under(file: CustodyFile) -> list[Span]:
    """The jurisdictions that were in force from its first row to its last."""
    return [
        span
        for span in spans()
        if span.holds(file.first_time) or (span.start and file.first_time < span.start <= file.last_time)
    ]


def released_in_vain(file: CustodyFile) -> list[str]:
    """The sets that are still on a hold which one of its rows would end."""
    held = CustodySet.objects.filter(on_hold=True).values("key")
    later_holds = log.standing().filter(set_key=OuterRef("set_key"), event="hold", time__gte=OuterRef("time"))
    releases = log.standing().filter(~Exists(later_holds), step__file=file, event="release", set_key__in=held)
    return sorted(set(releases.values_list("set_id", flat=True)))


def leaning_on(file: CustodyFile) -> QuerySet[CustodyFile]:
    """Of one that was struck out: those that came while it stood, and may have left rows to it."""
    later = log.files().filter(pk__gt=file.pk, created__lte=file.striking.created, striking=None)
    return later.filter(progress__repeated__gt=0, first_time__lte=file.last_time, last_time__gte=file.first_time)


def has_lost_rows(file: CustodyFile) -> bool:
    """Whether it may have, with a file that was struck out since. Its bytes are then worth taking again."""
    struck_since = log.files().filter(striking__created__gte=file.created)
    return any(leaning_on(struck).filter(pk=file.pk).exists() for struck in struck_since)
