"""What waits to be done about incidents."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from audit.core.models import Account
from audit.incidents.models import Deadline
from audit.incidents.selectors.deadlines import due_soon, overdue
from audit.incidents.selectors.incidents import visible_incidents

_MOST_SHOWN = 5  # of those that are overdue, and of those that are due


@dataclass(frozen=True)
class Pressing:
    """For Today."""

    overdue: list[Deadline]
    due: list[Deadline]
    overdue_count: int
    due_count: int
    unresolved: int
    with_none_set: int  # unresolved, and with a duty for which the jurisdiction has no figure

    @property
    def shown(self) -> list[Deadline]:
        return self.overdue + self.due

    @property
    def left_out(self) -> int:
        return self.overdue_count + self.due_count - len(self.shown)


def pressing(account: Account) -> Pressing:
    late = overdue(account)
    soon = due_soon(account)
    unresolved = visible_incidents(account).filter(outcome=None)
    not_set = Deadline.objects.filter(incident=OuterRef("pk"), due=None, replaced_by=None, met_by=None)
    return Pressing(
        overdue=list(late[:_MOST_SHOWN]),
        due=list(soon[:_MOST_SHOWN]),
        overdue_count=late.count(),
        due_count=soon.count(),
        unresolved=unresolved.count(),
        with_none_set=unresolved.filter(Exists(not_set)).count(),
    )


def most_pressing_first(deadlines: Iterable[Deadline]) -> list[Deadline]:
    """Those that wait for the casino."""
    waiting = [deadline for deadline in deadlines if deadline.waiting]
    return sorted(waiting, key=lambda deadline: deadline.act_by or deadline.created)
