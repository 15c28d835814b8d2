"""Striking out all that a file added, in turns. Each turn can be done twice."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from audit.core.trail import chain
from audit.core.turns import in_turns
from audit.custody.models import Breach, CustodyEntry, CustodyFile, CustodySet, CustodyStep, FileProgress
from audit.custody.selectors import log
from audit.custody.selectors.breaches import CLOCK_STOPPED_BY
from audit.custody.services import telling
from audit.custody.services.breaches import Cause
from audit.custody.services.counts import judge_counts_since
from audit.custody.services.locking import lock
from audit.custody.services.sets import judge_sets
from audit.custody.services.steps import striking_out

State = FileProgress.State


def strike_rows(file: CustodyFile) -> None:
    being_struck = FileProgress.objects.filter(file=file, state=State.STRIKING)
    if not being_struck.exists():
        return
    keys = sorted(set(_still_standing(file).values_list("set_key", flat=True)))
    in_turns(keys, lambda lot: _strike_sets(file, lot))
    in_turns(_timed_too_far(file), lambda lot: _judge_again(file, lot))
    with chain.audited():
        lock()
        if being_struck.update(state=State.CLOSING):
            judge_counts_since(None, cause_of_striking(file))


def cause_of_striking(file: CustodyFile) -> Cause:
    return Cause(file.steps.exclude(reason="").order_by("id").first())


def _still_standing(file: CustodyFile) -> QuerySet[CustodyEntry]:
    """A row that was corrected by hand goes too, in its latest version."""
    return log.standing().filter(Q(step__file=file) | Q(origin__step__file=file))


def _strike_sets(file: CustodyFile, keys: Sequence[str]) -> None:
    lock()
    entries = list(_still_standing(file).filter(set_key__in=keys).order_by("id"))
    if not entries:
        return
    by = file.striking.by
    step = CustodyStep.objects.create(file=file, by=by, reason=file.striking.reason)
    CustodyEntry.objects.bulk_create((_correction(entry, step) for entry in entries), batch_size=500)
    chain.seal("custody rows struck out", by, step)
    cause = Cause(step)
    judge_sets([key for key in keys if key], cause)
    telling.tell_of_ended_holds(cause.holds_ended, by)


def _correction(entry: CustodyEntry, step: CustodyStep) -> CustodyEntry:
    correction = striking_out(entry)
    correction.step = step
    correction.corrects = entry
    correction.origin_id = entry.place
    return correction


def _timed_too_far(file: CustodyFile) -> list[str]:
    """Other files' sets, whose time ran out only because this one carried the log further."""
    late = Breach.objects.filter(code__in=CLOCK_STOPPED_BY, case__current=True, time__gte=log.reach() or file.last_time)
    return list(CustodySet.objects.filter(imported=True, key__in=late.values("set_key")).values_list("key", flat=True))


def _judge_again(file: CustodyFile, keys: Sequence[str]) -> None:
    lock()
    judge_sets(keys, cause_of_striking(file))
