"""Where the sets are now, which counts are due, and what cannot be checked."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Min, QuerySet
from django.utils import timezone

from audit.custody.models import CustodyFile, CustodySet, StoreMove
from audit.custody.selectors import log
from audit.custody.selectors.rules import rules
from games.custody.counts import next_count_due
from games.custody.entries import KINDS
from games.custody.life import STATES
from games.custody.rules import Rules, not_set_in
from games.log.vocabulary import id_key
from games.problems import counted

_TIMED = {"set_too_long_in_play": "longest_in_play", "set_not_cancelled": "cancel_within"}


class CountDue(NamedTuple):
    kind: str
    last: datetime | None
    due: datetime | None  # None is not set
    overdue: bool


@dataclass(frozen=True)
class Overview:
    totals: dict[str, dict[str, int]]  # by kind and place, less those on hold; a blank kind where no entry gives it
    on_hold: int
    checking: list[CustodyFile]  # while there are any, no figure is final
    counts_due: list[CountDue]
    not_checked: list[str]


def overview() -> Overview:
    totals = {kind: dict.fromkeys(STATES, 0) for kind in KINDS}
    groups = CustodySet.objects.values_list("place", "kind", "on_hold").annotate(number=Count("*"))
    held = 0
    for place, kind, is_held, number in groups:
        if is_held:
            held += number
        elif place:
            totals.setdefault(kind, dict.fromkeys(STATES, 0))[place] = number
    return Overview(totals, held, list(log.unfinished_files()), counts_due(), not_checked())


def sets_in(place: str, kind: str = "") -> QuerySet[CustodySet]:
    """The longest there first. One on hold is listed only as that."""
    sets = CustodySet.objects.filter(place=place, on_hold=False).order_by("since", "key")
    return sets.filter(kind=kind) if kind else sets


def on_hold() -> QuerySet[CustodySet]:
    return CustodySet.objects.filter(on_hold=True).order_by("since", "key")


def find_set(set_id: str) -> CustodySet | None:
    return CustodySet.objects.filter(key=id_key(set_id.strip())).first()


def counts_due() -> list[CountDue]:
    """For each kind that the log has received or counted."""
    in_force = rules()
    now = timezone.now()
    due_counts = []
    for kind in KINDS:
        counts = log.standing().filter(event="count", kind=kind).order_by("-time")
        last = counts.values_list("time", flat=True).first()
        since = last or StoreMove.objects.filter(kind=kind).aggregate(first=Min("time"))["first"]
        if since:
            due = next_count_due(kind, since, in_force)
            due_counts.append(CountDue(kind, last, due, overdue=bool(due and due < now)))
    return due_counts


def not_checked() -> list[str]:
    """By the jurisdiction in force, and of the sets that are not yet cancelled."""
    not_set = figures_not_set(rules(), timezone.now())
    in_hand = CustodySet.objects.filter(place__in=set(STATES) - {"cancelled"})
    return not_set + gaps_among(in_hand, beyond=not_set) + waiting_for_rows(timezone.now())


def waiting_for_rows(until: datetime) -> list[str]:
    """A file cannot show that a set was left too long after its own last row."""
    waiting = CustodySet.objects.filter(imported=True, next_due__lt=min(until, timezone.now())).count()
    reach = log.reach()
    if not (waiting and reach):
        return []
    return [
        f"The log ends at {timezone.localtime(reach):%Y-%m-%d %H:%M}. "
        f"The time allowed for {counted(waiting, 'set')} from a file has run out since, and waits for later rows."
    ]


def figures_not_set(in_force: Rules, moment: datetime) -> list[str]:
    reasons = []
    for kind in KINDS:
        for code, figure in _TIMED.items():
            if in_force.limit(kind, figure, moment) is None:
                reasons.append(in_force.not_set(code, kind, figure, moment).reason)
        if next_count_due(kind, moment, in_force) is None:
            reasons.append(not_set_in(in_force.in_force(moment), f"time between counts for {kind}"))
    return reasons


def gaps_among(sets: QuerySet[CustodySet], beyond: list[str]) -> list[str]:
    """What could not be judged of these sets, each with their number."""
    totals = Counter[str]()
    for reasons, number in sets.exclude(not_checked="").values_list("not_checked").annotate(number=Count("*")):
        totals.update(dict.fromkeys(reasons.splitlines(), number))
    return [f"{reason} ({counted(totals[reason], 'set')})" for reason in sorted(totals) if reason not in beyond]
