"""Recording a step, and the page of one that was recorded."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from audit.core.errors import RefusedError
from audit.core.pages.access import SignedIn, needs
from audit.core.pages.kept_form import takes_form
from audit.core.pages.paging import whole_number
from audit.core.roles import Right
from audit.core.selectors.sessions import known_tables
from audit.custody.forms import StepForm
from audit.custody.models import CustodyEntry, CustodyStep, Known
from audit.custody.pages.cautions import Cautions
from audit.custody.pages.witnessing import Told, witness_accounts
from audit.custody.pages.wording import STEP_PAGES, step_pages
from audit.custody.selectors import log
from audit.custody.selectors.breaches import visible_breaches
from audit.custody.selectors.people import id_of
from audit.custody.services import holds, steps

_MOST_BREACHES_SHOWN = 20


@takes_form(StepForm)
@needs(Right.KEEP_CUSTODY)
def step_page(request: SignedIn) -> HttpResponse:
    event = request.GET.get("event", "receive")
    if event not in STEP_PAGES:
        raise Http404
    page = STEP_PAGES[event]
    form = StepForm(event, page.asks, request.POST or None, initial=_carried_over(request))
    cautions = None
    if form.is_valid():
        try:
            cautions = Cautions(form.step(), request.user)
            if not cautions or request.POST.get("anyway") == cautions.digest:
                return _record(request, form)
        except RefusedError as error:
            form.add_error(None, str(error))
    context = {"event": event, "page": page, "form": form, "cautions": cautions, "steps": STEP_PAGES}
    return render(request, "custody/step.html", context | _suggestions(request, form))


def _carried_over(request: SignedIn) -> dict[str, Any]:
    """The sets of the step before, or the one that a link names."""
    before = list(_entries_of(whole_number(request, "after")))
    sets = [entry.set_id for entry in before] or request.GET.getlist("set")
    table = before[0].table if before else request.GET.get("table", "")
    lines = "".join(f"{set_id}\n" for set_id in sets)
    return {"sets": lines, "table": table, "kind": request.GET.get("kind", "")}


def _entries_of(step: int) -> QuerySet[CustodyEntry]:
    return log.standing().filter(step=step).order_by("id")


def _suggestions(request: SignedIn, form: StepForm) -> dict[str, Any]:
    offered: dict[str, Any] = {}
    if "table" in form.fields:
        form.fields["table"].widget.attrs["list"] = "tables"
        offered["tables"] = known_tables(request.user).filter(in_use=True)
    if "witness" in form.fields:
        form.fields["witness"].widget.attrs["list"] = "witnesses"
        form.fields["witness"].help_text = "Their staff id or user name. They confirm it next, under their own sign-in."
        offered["witnesses"] = {id_of(other): other for other in witness_accounts().exclude(pk=request.user.pk)}
    return offered


def _record(request: SignedIn, form: StepForm) -> HttpResponse:
    if form.event == "hold":
        held = holds.hold(form.cleaned_data["sets"], request.user, form.cleaned_data["reason"])
        messages.success(request, f"Sets put on hold: {len(held):,}.")
        return redirect(f"{reverse('custody-stock')}?place=on_hold")
    recorded = steps.record(form.step(), request.user)
    return redirect("custody-recorded", recorded.pk)


@needs(Right.READ_CUSTODY)
def recorded_page(request: SignedIn, pk: int) -> HttpResponse:
    step = get_object_or_404(CustodyStep, pk=pk, file=None)
    told = Told.of([step])[0]
    page = STEP_PAGES.get(told.entry.event)
    breaches = visible_breaches(request.user).filter(entry__step=step, case__current=True)
    context = {
        "told": told,
        "page": page,
        "next_steps": step_pages(page.then) if page and told.stands else {},
        "witness": told.witness_account() if told.stands and told.line.witness_known == Known.TYPED else None,
        "breaches": breaches[:_MOST_BREACHES_SHOWN],
        "more_breaches": max(breaches.count() - _MOST_BREACHES_SHOWN, 0),
    }
    return render(request, "custody/recorded.html", context)
