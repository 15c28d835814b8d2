"""The first page: what needs me."""

from datetime import date, time, timedelta
from urllib.parse import urlencode

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render

from audit.core import calendar
from audit.core.casino import casino
from audit.core.fields import Day
from audit.core.pages.access import SignedIn, needs
from audit.core.roles import Right
from audit.core.selectors.sessions import counted_sessions, visible_logs
from audit.core.selectors.signing_in import locked_accounts
from audit.incidents.selectors.money import still_owed
from audit.incidents.selectors.next_steps import pressing
from audit.intake.models import UnfinishedLog
from audit.intake.selectors import discards_to_look_at
from audit.programme.selectors.picks import overdue_count
from audit.programme.selectors.tables import tables_against_plan
from audit.reports import expiry
from audit.setup.pages.guiding import first_page
from audit.today.pages.live import live_tables
from audit.today.selectors import TrendDay, figures, trend

_FIRST_PAGES = (
    (Right.KEEP_PLAN, "coverage"),
    (Right.REVIEW, "today"),
    (Right.SEND_PLAY, "upload"),
    (Right.READ_REPORTS, "reports"),
)
_BAR_HEIGHT = 90
_BAR_STEP = 50
_BASELINE = _BAR_HEIGHT + 20  # the tallest bar has its figure above it


class _When(forms.Form):
    day = Day(required=False)


@needs(Right.SIGN_IN)
def home(request: SignedIn) -> HttpResponse:
    step_of_setting_up = first_page(request)
    if step_of_setting_up:
        return redirect(step_of_setting_up)
    for right, page in _FIRST_PAGES:
        if request.user.may(right):
            return redirect(page)
    context = {"expiring": expiry.to_warn_of(request.user), "locked": locked_accounts().count()}
    return render(request, "today/admin_home.html", context)


@needs(Right.REVIEW)
def today(request: SignedIn) -> HttpResponse:
    day = _day_asked_for(request)
    shift = request.GET.get("shift", "")
    if shift not in casino().shift_names:
        shift = ""
    of_the_day = figures(request.user, day, shift)
    plan = tables_against_plan(request.user, day)
    context = {
        "day": day,
        "shift": shift,
        "shifts": _shifts_of(request, day),
        "is_today": day == calendar.today(),
        "day_before": day - timedelta(days=1),
        "day_after": day + timedelta(days=1),
        "then": urlencode({"day": day, "shift": shift} if shift else {"day": day}),
        "figures": of_the_day,
        "pressing": pressing(request.user),
        "awards_owed": still_owed(request.user),
        "plan": plan,
        "tables": [(table, played, plan.of(table)) for table, played in of_the_day["tables"]],
        "unfinished_logs": visible_logs(request.user).filter(pk__in=UnfinishedLog.objects.values("log")),
        "overdue_picks": overdue_count(request.user),
        "discards": discards_to_look_at(request.user).count(),
        "expiring": expiry.to_warn_of(request.user),
        "bars": _bars(trend(request.user, day)),
    }
    return render(request, "today/today.html", context | live_tables(request))


def _day_asked_for(request: SignedIn) -> date:
    form = _When(request.GET)
    day: date | None = form.cleaned_data["day"] if form.is_valid() else None
    return day or calendar.today()


def _shifts_of(request: SignedIn, day: date) -> dict[str, time | None]:
    """Each with its start. A former shift has none, and is offered only on a day that has play in it."""
    house = casino()
    shifts: dict[str, time | None] = dict(house.shifts)
    if house.former_shifts:
        in_former = counted_sessions(request.user).filter(day=day).exclude(shift__in=list(house.shifts))
        shifts |= dict.fromkeys(in_former.order_by("shift").values_list("shift", flat=True).distinct())
    return shifts


def _bars(days: list[TrendDay]) -> list[dict[str, object]]:
    most = max(day.findings for day in days) or 1
    bars = []
    for place, day in enumerate(days):
        height = round(_BAR_HEIGHT * day.findings / most)
        bars.append({"day": day, "x": place * _BAR_STEP, "top": _BASELINE - height, "height": height})
    return bars
