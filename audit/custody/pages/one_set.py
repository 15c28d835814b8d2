"""The whole life of one set, and holding it."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.db.models.functions import Coalesce
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from audit.core.fields import ReasonForm, valid_data
from audit.core.pages.access import SignedIn, needs
from audit.core.pages.kept_form import takes_form
from audit.core.pages.paging import page_of, whole_number
from audit.core.roles import Right
from audit.core.selectors.sessions import visible_findings
from audit.custody.forms import SetForm
from audit.custody.pages.listing import long_page
from audit.custody.pages.stock import timed
from audit.custody.pages.wording import steps_for
from audit.custody.selectors import log, stock, uses
from audit.custody.selectors.breaches import visible_breaches
from audit.custody.services import holds
from audit.patterns.selectors import visible_alerts
from games.log.vocabulary import id_key


@needs(Right.READ_CUSTODY)
def set_page(request: SignedIn) -> HttpResponse:
    form = SetForm(request.GET)
    if not form.is_valid():
        if request.GET.get("set", "").strip():
            messages.error(request, str(form.errors["set"][0]))
        return redirect("custody")
    set_id = form.cleaned_data["set"]
    known = stock.find_set(set_id)
    used = uses.uses_of(request.user, set_id)
    breaches = visible_breaches(request.user).filter(set_key=id_key(set_id))
    life = _life(request, set_id)
    context = {
        "name": known.name if known else set_id,
        "row": timed([known])[0] if known else None,
        "next_steps": steps_for(known) if known else {},
        "life": life,
        "lines": log.lines_of(life),
        "breaches": long_page(request, breaches, "breach_page"),
        "stays": used.stays,
        "sessions": page_of(request, used.sessions, "session_page"),
        "holds": uses.holds_of(request.user, set_id),
        "reason_form": ReasonForm(),
        "checking": log.unfinished_files(),
    }
    return render(request, "custody/set.html", context)


def _life(request: SignedIn, set_id: str) -> Any:
    """An id that comes round again may have years of lives, so the last page is shown first."""
    entries = log.entries().filter(set_key=id_key(set_id)).order_by("time", Coalesce("origin", "pk"), "pk")
    return long_page(request, entries, starts_at_end=True)


@require_POST
@needs(Right.REVIEW)
def hold_for_evidence(request: SignedIn) -> HttpResponse:
    """In one step, from an alert's page or a finding's."""
    set_id = valid_data(SetForm(request.POST))["set"]
    source: dict[str, Any]
    if "alert" in request.GET:
        source = {"alert": get_object_or_404(visible_alerts(request.user), pk=whole_number(request, "alert"))}
    else:
        findings = visible_findings(request.user, earlier_runs=True)
        source = {"finding": get_object_or_404(findings, pk=whole_number(request, "finding"))}
    holds.hold([set_id], request.user, **source)
    messages.success(request, f"{set_id} is on hold. See that it is taken from its table and kept apart.")
    (evidence,) = source.values()
    return HttpResponseRedirect(evidence.get_absolute_url())


@takes_form(ReasonForm)
@require_POST
@needs(Right.OVERSEE)
def end_hold(request: SignedIn) -> HttpResponse:
    set_id = valid_data(SetForm(request.POST))["set"]
    holds.end_hold(set_id, request.user, **valid_data(ReasonForm(request.POST)))
    messages.success(request, "The hold has ended.")
    return redirect(f"{reverse('custody-set')}?{urlencode({'set': set_id})}")
