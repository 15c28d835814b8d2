"""A period's custody in figures, for a report."""

from collections.abc import Collection
from datetime import date, datetime, timedelta
from typing import Any

from django.db.models import Count, Q, QuerySet

from audit.core.calendar import start_of
from audit.core.models import Account, Session
from audit.core.selectors.sessions import counted_once, holding_play, in_the_open, visible_to
from audit.custody.models import Breach, BreachCase, CustodyEntry, CustodySet, NamedSet, Stay, StockCount
from audit.custody.selectors import log, stock
from audit.custody.selectors.breaches import counted_breaches
from audit.custody.selectors.rules import rules
from audit.jurisdictions.selectors.in_force import timeline
from games.custody.uses import NO_SET, plays_with_sets
from games.log.vocabulary import id_key
from games.problems import counted
from games.registry import GAMES


def summary(
    account: Account | None, first_day: date, last_day: date, *, tables: Collection[str] | None = None
) -> dict[str, Any]:
    """Plain JSON, of gaming days. With no account, it holds only what anyone may know.

    With ``tables``, it is of the sets that the log has at those tables in the period, and of their sessions.
    """
    start = start_of(first_day)
    end = start_of(last_day + timedelta(days=1))
    within = Q(time__gte=start, time__lt=end)
    seen = visible_to(account) if account else in_the_open()
    sessions = Session.objects.filter(seen, counted_once(account), holding_play(), day__range=(first_day, last_day))
    breaches = counted_breaches(account).filter(within)
    if tables is not None:
        sessions = sessions.filter(table__code__in=tables)
        of_their_sets = Q(set_key__in=_sets_at(tables, start, end))
        breaches = breaches.filter(Q(session__table__code__in=tables) | (Q(session=None) & of_their_sets))
        within &= of_their_sets
    entries = log.counted().filter(within)
    events = dict(log.standing().filter(within).values_list("event").annotate(number=Count("*")).order_by("event"))
    return {
        "kept": any(event not in log.HOLDING for event in events),
        "complete": not log.unfinished_files().exists(),
        "entries": sum(events.values()),
        "events": events,
        "breaches": _by_code_and_state(breaches.filter(case__current=True)),
        "assumed": breaches.filter(case__current=True, basis="assumed").count(),
        "no_longer_found": breaches.filter(case__current=False).count(),
        "removed_by_named": breaches.filter(case__removed_by_named=True).count(),
        "removed_by_entry": breaches.filter(case__removed_by_entry=True).count(),
        "corrections": entries.filter(corrects__gt=0).count(),
        "holds": events.get("hold", 0),
        "not_checked": _not_checked_in_the_log(entries, start, end) + _not_checked_in_play(sessions),
    }


def _sets_at(tables: Collection[str], start: datetime, end: datetime) -> QuerySet[Any]:
    wanted = set(map(id_key, tables))
    stays = Stay.objects.filter(Q(until=None) | Q(until__gte=start), since__lt=end)
    spellings = [table for table in stays.values_list("table", flat=True).distinct() if id_key(table) in wanted]
    return stays.filter(table__in=spellings).values("set_key")


def _by_code_and_state(breaches: QuerySet[Breach]) -> dict[str, dict[str, int]]:
    by_code: dict[str, dict[str, int]] = {}
    for code, state, number in breaches.values_list("code", "case__state").annotate(number=Count("*")).order_by("code"):
        by_code.setdefault(code, dict.fromkeys(BreachCase.State.values, 0))[state] = number
    return by_code


def _not_checked_in_the_log(entries: QuerySet[CustodyEntry], start: datetime, end: datetime) -> list[str]:
    in_force = rules()
    moments = [start, *(moment for moment, _ in timeline().changes if start < moment < end)]
    not_set = list(dict.fromkeys(reason for moment in moments for reason in stock.figures_not_set(in_force, moment)))
    handled = CustodySet.objects.filter(key__in=entries.values("set_key"))
    reasons = not_set + stock.gaps_among(handled, beyond=not_set) + stock.waiting_for_rows(end)
    counts = StockCount.objects.filter(entry__in=entries.filter(event="count")).exclude(not_checked="")
    for reason, number in counts.values_list("not_checked").annotate(number=Count("*")).order_by("not_checked"):
        reasons.append(f"{reason} ({counted(number, 'count')})")
    return reasons


def _not_checked_in_play(sessions: QuerySet[Session]) -> list[str]:
    unchecked = NamedSet.objects.filter(session__in=sessions).exclude(not_checked="").order_by("not_checked")
    numbers = dict(unchecked.values_list("not_checked").annotate(Count("session", distinct=True)))
    with_sets = sessions.filter(game__in=[name for name, game in GAMES.items() if plays_with_sets(game.vocabulary)])
    numbers[NO_SET.reason] = with_sets.filter(sets_read__isnull=False, named_sets=None).count()
    numbers["A session's sets have not yet been read."] = with_sets.filter(sets_read=None).count()
    return [f"{reason} ({counted(number, 'session')})" for reason, number in numbers.items() if number]
