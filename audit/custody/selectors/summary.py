"""A period's custody in figures, for a report."""

from datetime import date, datetime, timedelta
from typing import Any

from django.db.models import Count, Q, QuerySet

from audit.core.calendar import start_of
from audit.core.models import Account, Session
from audit.core.selectors.sessions import counted_once, holding_play, in_the_open, visible_to
from audit.custody.models import BreachCase, CustodySet, NamedSet, StockCount
from audit.custody.selectors import log, stock
from audit.custody.selectors.breaches import counted_breaches
from audit.custody.selectors.rules import rules
from audit.jurisdictions.selectors.in_force import timeline
from games.custody.uses import NO_SET, plays_with_sets
from games.problems import counted
from games.registry import GAMES


def summary(account: Account | None, first_day: date, last_day: date) -> dict[str, Any]:
    """Plain JSON, of gaming days. With no account, it holds only what anyone may know."""
    start = start_of(first_day)
    end = start_of(last_day + timedelta(days=1))
    within = Q(time__gte=start, time__lt=end)
    events = dict(log.standing().filter(within).values_list("event").annotate(number=Count("*")).order_by("event"))
    breaches = counted_breaches(account).filter(within)
    by_code: dict[str, dict[str, int]] = {}
    groups = breaches.filter(case__current=True).values_list("code", "case__state").annotate(number=Count("*"))
    for code, state, number in groups.order_by("code"):
        by_code.setdefault(code, dict.fromkeys(BreachCase.State.values, 0))[state] = number
    seen = visible_to(account) if account else in_the_open()
    sessions = Session.objects.filter(seen, counted_once(account), holding_play(), day__range=(first_day, last_day))
    return {
        "kept": any(event not in log.HOLDING for event in events),
        "complete": not log.unfinished_files().exists(),
        "entries": sum(events.values()),
        "events": events,
        "breaches": by_code,
        "no_longer_found": breaches.filter(case__current=False).count(),
        "removed_by_named": breaches.filter(case__removed_by_named=True).count(),
        "corrections": log.counted().filter(within, corrects__gt=0).count(),
        "holds": events.get("hold", 0),
        "not_checked": _not_checked_in_the_log(start, end) + _not_checked_in_play(sessions),
    }


def _not_checked_in_the_log(start: datetime, end: datetime) -> list[str]:
    in_force = rules()
    moments = [start, *(moment for moment, _ in timeline().changes if start < moment < end)]
    not_set = list(dict.fromkeys(reason for moment in moments for reason in stock.figures_not_set(in_force, moment)))
    handled = log.counted().filter(time__gte=start, time__lt=end).values("set_key")
    reasons = not_set + stock.gaps_among(CustodySet.objects.filter(key__in=handled), beyond=not_set)
    counts = StockCount.objects.filter(entry__time__gte=start, entry__time__lt=end).exclude(not_checked="")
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
