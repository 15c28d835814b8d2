"""Judging a whole custody log up to its last row, and the sessions that name its sets."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, time
from operator import attrgetter
from typing import NamedTuple

from games.custody.breaches import Breach, NotChecked, added_up
from games.custody.counts import Count, judge_counts, next_count_due
from games.custody.entries import BY_DAY, KINDS, Entry
from games.custody.life import Life, Move, Stint, judge_set
from games.custody.moments import local
from games.custody.rules import Rules
from games.custody.uses import Span, Use, judge_use, kind_not_kept
from games.log.vocabulary import id_key

ON_HOLD = "on_hold"
USED = "used"  # and back in the store, where a count expects it


class CountDue(NamedTuple):
    kind: str
    last: datetime | None  # the log's last count of that kind
    due: datetime | None  # None if the interval is not set


@dataclass(slots=True)
class Checked:
    first: datetime
    last: datetime
    breaches: list[Breach] = field(default_factory=list)  # by their lines
    breaches_in_play: list[tuple[Use, Breach]] = field(default_factory=list)
    not_checked: list[NotChecked] = field(default_factory=list)
    stock: Counter[tuple[str, str]] = field(default_factory=Counter)  # by kind, and by state, ``USED`` or ``ON_HOLD``
    counts: list[Count] = field(default_factory=list)
    counts_due: list[CountDue] = field(default_factory=list)


def check_log(entries: Sequence[Entry], rules: Rules, uses: Sequence[Use] = ()) -> Checked:
    """There is at least one entry."""
    checked = Checked(min(entry.time for entry in entries), max(entry.time for entry in entries))
    by_set: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_set[id_key(entry.set_id)].append(entry)
    count_entries = by_set.pop("", [])

    last_at_latest = _last_at_latest(entries, checked.last, rules)
    moves: list[Move] = []
    stints: dict[str, list[Stint]] = {id_key(use.set_id): [] for use in uses}
    first_seen: dict[str, datetime] = {}  # by kind
    for key, of_set in by_set.items():
        life = judge_set(of_set, rules, checked.last, last_at_latest)
        checked.breaches += life.breaches
        checked.not_checked += [gap._replace(sets=(life.set_id,)) for gap in life.not_checked]
        checked.stock[life.kind, _stocked_as(life)] += 1
        moves += life.moves
        began = min(map(attrgetter("time"), of_set))
        first_seen[life.kind] = min(began, first_seen.get(life.kind, began))
        if key in stints:
            stints[key] = life.stints

    checked.counts = judge_counts(count_entries, moves, rules)
    checked.breaches += [count.breach for count in checked.counts if count.breach]
    checked.not_checked += [count.not_checked for count in checked.counts if count.not_checked]
    checked.counts_due = _counts_due(checked.counts, first_seen, rules)
    for due in checked.counts_due:
        if due.due and due.due < checked.last:
            checked.not_checked.append(NotChecked("count_differs", f"A count of {due.kind} is overdue."))

    span = _span(checked, rules)
    for use in uses:
        is_of_a_kind_kept = use.kind in first_seen or "" in first_seen or id_key(use.set_id) in by_set
        if not is_of_a_kind_kept:
            checked.not_checked.append(kind_not_kept(use.kind))
            continue
        verdict = judge_use(use, stints[id_key(use.set_id)], span, rules)
        if isinstance(verdict, Breach):
            checked.breaches_in_play.append((use, verdict))
        elif verdict:
            checked.not_checked.append(verdict)

    checked.breaches.sort(key=lambda breach: breach.line)
    checked.not_checked = added_up(checked.not_checked)
    return checked


def _last_at_latest(entries: Sequence[Entry], last: datetime, rules: Rules) -> datetime:
    days_end = max((entry.latest(rules.zone) for entry in entries if entry.time_known == BY_DAY), default=last)
    return max(last, days_end)


def _stocked_as(life: Life) -> str:
    if life.is_held:
        return ON_HOLD
    return USED if life.is_used and life.state == "in_store" else life.state


def _span(checked: Checked, rules: Rules) -> Span:
    """A log has a row only when something changes, so it is taken to speak for the rest of its last day."""
    last = local(checked.last, rules.zone)
    return checked.first, datetime.combine(last.date(), time.max, last.tzinfo)


def _counts_due(counts: list[Count], first_seen: dict[str, datetime], rules: Rules) -> list[CountDue]:
    last_counted = {count.entry.kind: count.entry.time for count in counts}
    since = first_seen | last_counted
    return [
        CountDue(kind, last_counted.get(kind), next_count_due(kind, since[kind], rules))
        for kind in KINDS
        if kind in since
    ]
