"""The list of incidents."""

from django.http import HttpResponse
from django.shortcuts import render

from audit.core.pages.access import SignedIn, needs
from audit.core.pages.paging import page_of
from audit.core.roles import Right
from audit.incidents.forms.filters import IncidentFilterForm
from audit.incidents.models import Deadline, Incident
from audit.incidents.selectors import deadlines
from audit.incidents.selectors.filtering import filtered
from audit.incidents.selectors.incidents import visible_incidents
from audit.incidents.selectors.next_steps import most_pressing_first

_FIRST_FILTERS = ("q", "state", "deadline")


@needs(Right.READ_FINDINGS)
def incidents(request: SignedIn) -> HttpResponse:
    visible = visible_incidents(request.user)
    form = IncidentFilterForm(request.GET)
    chosen = filtered(visible, **form.cleaned_data) if form.is_valid() else visible.none()
    page = page_of(request, deadlines.with_deadlines(chosen.order_by("-occurred", "-id")))
    more_filters = [field for field in form if field.name not in _FIRST_FILTERS]
    context = {
        "page": page,
        "rows": [_row(incident) for incident in page],
        "listing": {"form": form, "errors": form.errors},
        "first_filters": [form[name] for name in _FIRST_FILTERS],
        "more_filters": more_filters,
        "more_in_use": [field for field in more_filters if field.value()],
        "filtered": form.has_changed(),
        "unresolved": visible.filter(outcome=None).count(),
        "waiting": filtered(visible, deadline="waiting").count(),
        "overdue": filtered(visible, deadline="overdue").count(),
        "missed": filtered(visible, deadline="missed").count(),
    }
    return render(request, "incidents/list.html", context)


def _shown(incident: Incident) -> list[Deadline]:
    return incident.shown_deadlines  # type: ignore[attr-defined,no-any-return]


def _row(incident: Incident) -> tuple[Incident, Deadline | None, int, int]:
    """With its next deadline, the duties that it missed, and those that it missed only before a correction."""
    shown = _shown(incident)
    next_deadline = next(iter(most_pressing_first(shown)), None)
    misses = sum(deadline.missed and not (deadline.waiting or deadline.replaced_by_id) for deadline in shown)
    return incident, next_deadline, misses, len(deadlines.missed_only_before_correction(shown))
