"""Judging counts of the store, and when the next is due."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from operator import attrgetter
from typing import NamedTuple

from games.custody.breaches import Breach, NotChecked
from games.custody.entries import Entry
from games.custody.life import Move
from games.custody.rules import Rules

_KINDS_UNKNOWN = NotChecked("count_differs", "The store held sets that no entry says are dice or cards.")


class Count(NamedTuple):
    entry: Entry
    expected: int
    breach: Breach | None = None
    repeats: int | None = None  # the line of the count that first showed this same difference
    not_checked: NotChecked | None = None

    @property
    def difference(self) -> int:
        return (self.entry.count or 0) - self.expected


def judge_counts(entries: Iterable[Entry], moves: Iterable[Move], rules: Rules) -> list[Count]:
    """Each ``count`` entry, in order, against the moves of every set."""
    to_come = sorted(moves, reverse=True)
    in_store: Counter[str] = Counter()  # by kind
    last_judged: dict[str, Count] = {}  # by kind
    counts = []
    for entry in sorted(entries, key=attrgetter("order")):
        while to_come and to_come[-1][:2] < entry.order:
            move = to_come.pop()
            in_store[move.kind] += move.change
        count = judge_count(entry, in_store[entry.kind], in_store[""], last_judged.get(entry.kind), rules)
        if not count.not_checked:
            last_judged[entry.kind] = count
        counts.append(count)
    return counts


def judge_count(entry: Entry, expected: int, of_unknown_kind: int, before: Count | None, rules: Rules) -> Count:
    """``before`` is the last count of that kind which could be judged. One missing set is one breach."""
    count = Count(entry, expected)
    if of_unknown_kind and 0 <= count.difference <= of_unknown_kind:
        return count._replace(not_checked=_KINDS_UNKNOWN)
    if count.difference == 0:
        return count
    if before and before.difference == count.difference:
        return count._replace(repeats=before.repeats or before.entry.line)
    facts = {"found": entry.count, "expected": expected, "difference_before": before.difference if before else 0}
    return count._replace(breach=rules.breach("count_differs", entry, entry.kind, "count_every", facts))


def next_count_due(kind: str, since: datetime, rules: Rules) -> datetime | None:
    """``since`` is the last count of that kind, or else its first entry. ``None`` if the interval is not set."""
    limit = rules.limit(kind, "count_every", since)
    return limit.due if limit else None
