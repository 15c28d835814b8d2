"""Custody's front page, and the lists of what is in each place now."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.timesince import timeuntil

from audit.core.pages.access import SignedIn, needs
from audit.core.roles import Right
from audit.custody.models import Breach, CustodySet
from audit.custody.pages.listing import long_page
from audit.custody.pages.wording import ON_HOLD, PLACES, STEP_PAGES, steps_from
from audit.custody.selectors import log, stock
from audit.custody.selectors.breaches import CLOCK_STOPPED_BY, waiting
from audit.jurisdictions.selectors import jurisdiction_at
from games.jurisdictions.model import Figure

SOON = timedelta(hours=4)
_FIRST_FEW = 8
_CLOCKS = {"in_play": "set_too_long_in_play", "collected": "set_not_cancelled"}  # by the place in which each runs
_LISTS = {place: title for place, title in PLACES.items() if place != "cancelled"} | {ON_HOLD: "On hold"}


class Timed(NamedTuple):
    """A set, with how its clock stands: running, soon, passed (not yet judged), ran_out, stopped, not_set or blank."""

    set: CustodySet
    clock: str
    basis: str  # of the figure that times it

    @property
    def time_left(self) -> str:
        return timeuntil(self.set.next_due, timezone.now()) if self.set.next_due else ""

    @property
    def duty(self) -> str:
        return f"to {CLOCK_STOPPED_BY[self.set.due_code]}" if self.set.due_code else ""

    @property
    def place(self) -> str:
        return PLACES.get(self.set.place, "")


def timed(sets: Iterable[CustodySet]) -> list[Timed]:
    sets = list(sets)
    if not sets:
        return []
    late = Breach.objects.filter(set_key__in=[one.key for one in sets], code__in=_CLOCKS.values(), case__current=True)
    bases = {(key, code): basis for key, code, basis in late.order_by("time").values_list("set_key", "code", "basis")}
    rows = []
    for one in sets:
        basis_of_breach = bases.get((one.key, _CLOCKS.get(one.place, "")), "")
        rows.append(Timed(one, _clock_of(one, has_run_out=bool(basis_of_breach)), one.due_basis or basis_of_breach))
    return rows


def _clock_of(one: CustodySet, *, has_run_out: bool) -> str:
    now = timezone.now()
    if one.next_due:
        if one.next_due < now:
            return "passed"
        return "soon" if one.next_due - now < SOON else "running"
    if one.place not in _CLOCKS:
        return ""
    if one.on_hold:
        return "stopped"
    return "ran_out" if has_run_out else "not_set"


@needs(Right.SIGN_IN)
def front_page(request: SignedIn) -> HttpResponse:
    if not request.user.may(Right.READ_CUSTODY):  # anyone may be a witness
        return redirect("custody-witness")
    overview = stock.overview()
    figures = {place: _figure(overview, place) for place in _LISTS}
    context = {
        "overview": overview,
        "counts": [(count, _count_rule(count)) for count in overview.counts_due],
        "figures": figures,
        "lists": [(figures[place], timed(_sets(place)[:_FIRST_FEW])) for place in (*_CLOCKS, ON_HOLD)],
        "steps": STEP_PAGES,
        "is_kept": log.counted().exists(),
        "open_breaches": waiting(request.user).count(),
        "to_witness": log.awaiting_witness(request.user).count(),
        "jurisdiction": jurisdiction_at(timezone.now()),
        "checking": overview.checking,
    }
    return render(request, "custody/front.html", context)


def _figure(overview: stock.Overview, place: str) -> dict[str, Any]:
    by_kind = {kind: places[place] for kind, places in overview.totals.items() if places.get(place)}
    total = overview.on_hold if place == ON_HOLD else sum(by_kind.values())
    return {"place": place, "title": _LISTS[place], "total": total, "by_kind": by_kind}


def _count_rule(count: stock.CountDue) -> Figure | None:
    return jurisdiction_at(count.last or timezone.now()).custody(count.kind).count_every


def _sets(place: str) -> QuerySet[CustodySet]:
    return stock.on_hold() if place == ON_HOLD else stock.sets_in(place)


@needs(Right.READ_CUSTODY)
def stock_page(request: SignedIn) -> HttpResponse:
    place = request.GET.get("place", "in_play")
    if place not in _LISTS:
        raise Http404
    page = long_page(request, _sets(place))
    context = {
        "place": place,
        "title": _LISTS[place],
        "places": _LISTS,
        "page": page,
        "rows": timed(page),
        "next_steps": steps_from(place) if request.user.may(Right.KEEP_CUSTODY) else {},
        "checking": log.unfinished_files(),
    }
    return render(request, "custody/stock.html", context)
