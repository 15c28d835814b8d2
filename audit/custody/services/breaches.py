"""Bringing the stored breaches into line with what the checker now finds. None is ever removed."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import QuerySet

from audit.core.models import Account
from audit.core.trail import chain
from audit.custody.models import Breach, BreachCase, BreachNote, CustodyStep, Judging
from audit.custody.selectors.breaches import is_above, is_named


@dataclass
class Cause:
    """What set off a judging, and what has come of it. With no step, it was the clock or a session."""

    step: CustodyStep | None = None
    by_witness: Account | None = None
    found: list[int] = field(default_factory=list)  # the breaches that are new, or found again
    removed: list[int] = field(default_factory=list)  # those that wait for a reviewer all the same
    holds_ended: list[str] = field(default_factory=list)  # the keys of their sets

    @property
    def by(self) -> Account | None:
        return self.by_witness or (self.step.by if self.step else None)

    @property
    def is_new_entry(self) -> bool:
        """A file or a step. Unlike a correction, it gives no reason for changing the past."""
        return self.step is not None and not self.step.reason and not self.by_witness


def keep(found: Iterable[Breach], stored: QuerySet[Breach], cause: Cause) -> None:
    """``found`` are unsaved, and are all that there now are among the likes of ``stored``."""
    unknown = {breach.identity: breach for breach in found}
    for breach in stored.select_related("case", "session").order_by("id"):
        is_found = unknown.pop(breach.identity, None) is not None
        if is_found and not breach.case.current:
            _note(breach, BreachNote.Act.FOUND_AGAIN, cause)
            cause.found.append(breach.pk)
        elif breach.case.current and not is_found:
            _lose(breach, cause)
    if unknown:
        _store(list(unknown.values()), cause)


def _lose(breach: Breach, cause: Cause) -> None:
    if cause.by and is_named(breach, cause.by):
        _note(breach, BreachNote.Act.LOST_BY_NAMED, cause)
    elif cause.is_new_entry or (cause.by and is_above(breach, cause.by)):
        _note(breach, BreachNote.Act.LOST_BY_ENTRY, cause)
    else:
        _note(breach, BreachNote.Act.LOST, cause)
    if breach.case.waits:
        cause.removed.append(breach.pk)


def _note(breach: Breach, act: BreachNote.Act, cause: Cause) -> None:
    reason = cause.step.reason if cause.step and not cause.by_witness else ""
    note = breach.notes.create(act=act, text=reason, step=cause.step, by=cause.by)
    chain.seal("breach found again" if act == BreachNote.Act.FOUND_AGAIN else "breach no longer found", cause.by, note)
    breach.case.follow(note)
    breach.case.save()


def _store(new: list[Breach], cause: Cause) -> None:
    judging = Judging.objects.create(step=cause.step)
    for breach in new:
        breach.judging = judging
    Breach.objects.bulk_create(new, batch_size=500)
    BreachCase.objects.bulk_create((BreachCase(breach=breach) for breach in new), batch_size=500)
    chain.seal("breaches found", None, judging)
    cause.found += [breach.pk for breach in new]
