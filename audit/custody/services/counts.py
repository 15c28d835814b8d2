"""Judging counts of the store again."""

from datetime import datetime

from django.db.models import Q, Sum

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
    if not (entries.filter(time__gte=changed) if changed else entries).exists():
        return
    rows = rows_of(entries)
    outdated = StockCount.objects.filter(entry__time__gte=changed) if changed else StockCount.objects.all()
    outdated.delete()
    known = StockCount.objects.in_bulk()

    in_force = rules()
    drafter = Drafter()
    last: dict[str, tuple[Entry, StockCount]] = {}  # by kind
    last_judged: dict[str, Count] = {}
    new = []
    found = []
    for entry in rows.by_set[""]:
        stock = known.get(entry.line) or _stock_at(entry, last.get(entry.kind))
        count = judge_count(entry, stock.expected, stock.of_unknown_kind, last_judged.get(entry.kind), in_force)
        last[entry.kind] = entry, stock
        if count.not_checked:
            stock.not_checked = count.not_checked.reason
        else:
            last_judged[entry.kind] = count
        if count.breach:
            found.append(drafter.of_entry(count.breach, rows))
        if entry.line not in known:
            new.append(stock)
    StockCount.objects.bulk_create(new, batch_size=500)
    keep(found, Breach.objects.filter(set_key=""), cause)


def _stock_at(entry: Entry, last: tuple[Entry, StockCount] | None) -> StockCount:
    """From the last count of that kind, and the moves since."""
    moves = StoreMove.objects.filter(Q(time__lt=entry.time) | Q(place__lt=entry.place), time__lte=entry.time)
    stock = StockCount(entry_id=entry.line, expected=0, of_unknown_kind=0)
    if last:
        earlier, stock_then = last
        moves = moves.filter(Q(time__gt=earlier.time) | Q(place__gt=earlier.place), time__gte=earlier.time)
        stock.expected = stock_then.expected
        stock.of_unknown_kind = stock_then.of_unknown_kind
    changes = dict(moves.filter(kind__in=(entry.kind, "")).values_list("kind").annotate(Sum("change")))
    stock.expected += changes.get(entry.kind, 0)
    stock.of_unknown_kind += changes.get("", 0)
    return stock
