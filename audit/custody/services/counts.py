"""Judging counts of the store again."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from django.db.models import Sum

from audit.custody.models import Breach, StockCount, StoreMove
from audit.custody.selectors import log
from audit.custody.selectors.rows import rows_of
from audit.custody.selectors.rules import rules
from audit.custody.services.breaches import Cause, keep
from audit.custody.services.drafting import Drafter
from games.custody.counts import Count, judge_count
from games.custody.entries import Entry


def judge_counts_since(changed: datetime | None, cause: Cause) -> None:
    """What the store held before ``changed`` is as it was worked out last time. With None, nothing is."""
    entries = log.counted().filter(event="count")
    affected = entries.filter(time__gte=changed) if changed else entries
    if not affected.exists():
        return
    StockCount.objects.filter(entry__in=affected).delete()
    rows = rows_of(entries)
    counts = rows.by_set[""]
    known = StockCount.objects.in_bulk()
    new = _stocks_at([entry for entry in counts if entry.line not in known])

    in_force = rules()
    drafter = Drafter()
    last_judged: dict[str, Count] = {}  # by kind
    found = []
    for entry in counts:
        stock = known.get(entry.line) or new[entry.line]
        count = judge_count(entry, stock.expected, stock.of_unknown_kind, last_judged.get(entry.kind), in_force)
        if count.not_checked:
            stock.not_checked = count.not_checked.reason
        else:
            last_judged[entry.kind] = count
        if count.breach:
            found.append(drafter.of_entry(count.breach, rows))
    StockCount.objects.bulk_create(new.values(), batch_size=500)
    keep(found, Breach.objects.filter(set_key=""), cause)


def _stocks_at(counts: Sequence[Entry]) -> dict[int, StockCount]:
    """What the store should have held at each of these counts, which are in order. By the entry's id."""
    if not counts:
        return {}
    earlier = StoreMove.objects.filter(time__lt=counts[0].time)
    in_store = Counter(dict(earlier.values_list("kind").annotate(Sum("change"))))
    meanwhile = StoreMove.objects.filter(time__range=(counts[0].time, counts[-1].time))
    to_come = sorted(meanwhile.values_list("time", "place", "kind", "change"), reverse=True)
    stocks = {}
    for entry in counts:
        while to_come and to_come[-1][:2] < entry.order:
            _, _, kind, change = to_come.pop()
            in_store[kind] += change
        stocks[entry.line] = StockCount(
            entry_id=entry.line, expected=in_store[entry.kind], of_unknown_kind=in_store[""]
        )
    return stocks
