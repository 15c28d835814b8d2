"""Reviewing breaches of custody."""

from collections import Counter

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from audit.core.errors import RefusedError
from audit.core.fields import valid_data
from audit.core.once.answers import takes_turns
from audit.core.pages.access import SignedIn, needs
from audit.core.pages.kept_form import takes_form
from audit.core.pages.paging import whole_numbers
from audit.core.roles import Right
from audit.custody.forms import BreachCommentForm, BreachDecisionForm, BreachFilter
from audit.custody.models import Breach
from audit.custody.pages.listing import filters_of, long_page
from audit.custody.selectors import log
from audit.custody.selectors.breaches import is_above, is_named, notes_of, visible_breaches, waiting
from audit.custody.services import deciding


@needs(Right.READ_FINDINGS)
def breaches_page(request: SignedIn) -> HttpResponse:
    chosen = BreachFilter(request.GET, auto_id="filter-%s")
    context = {
        "breaches": long_page(request, chosen.narrow(visible_breaches(request.user))),
        "form": BreachDecisionForm(),
        "checking": log.unfinished_files(),
    }
    return render(request, "custody/breaches.html", context | filters_of(chosen, first=("set", "state", "code")))


@takes_turns
@takes_form(BreachDecisionForm)
@require_POST
@needs(Right.REVIEW)
def decide_several(request: SignedIn) -> HttpResponse:
    asked = valid_data(BreachDecisionForm(request.POST))
    ticked = visible_breaches(request.user).filter(pk__in=whole_numbers(request.POST, "breach"))
    done, reasons_left = deciding.decide_many(list(ticked), request.user, asked["outcome"], asked["reason"])
    if done:
        messages.success(request, f"Breaches decided: {done:,}.")
    for reason, times in Counter(reasons_left).items():
        messages.warning(request, f"Left as they were: {times:,}. {reason}")
    return redirect(f"{reverse('custody-breaches')}?{request.GET.urlencode()}")


@needs(Right.READ_FINDINGS)
def breach_page(request: SignedIn, pk: int) -> HttpResponse:
    breach = _breach(request, pk)
    return _show(request, breach, BreachDecisionForm())


@takes_form(BreachDecisionForm)
@require_POST
@needs(Right.REVIEW)
def decide(request: SignedIn, pk: int) -> HttpResponse:
    breach = _breach(request, pk)
    form = BreachDecisionForm(request.POST)
    if form.is_valid():
        try:
            deciding.decide(breach, request.user, **form.cleaned_data)
        except RefusedError as error:
            form.add_error(None, str(error))
        else:
            return redirect(breach)
    return _show(request, _breach(request, pk), form)


@takes_form(BreachCommentForm)
@require_POST
@needs(Right.REVIEW)
def comment(request: SignedIn, pk: int) -> HttpResponse:
    breach = _breach(request, pk)
    deciding.comment(breach, request.user, **valid_data(BreachCommentForm(request.POST)))
    return redirect(breach)


def _breach(request: SignedIn, pk: int) -> Breach:
    return get_object_or_404(visible_breaches(request.user), pk=pk)


def _show(request: SignedIn, breach: Breach, form: BreachDecisionForm) -> HttpResponse:
    context = {
        "breach": breach,
        "case": breach.case,
        "form": form,
        "comment_form": BreachCommentForm(),
        "named": is_named(breach, request.user),
        "is_above": is_above(breach, request.user),
        "notes": notes_of(request.user, breach),
        "lines": log.lines_of(log.entries().filter(pk=breach.entry_id)) if breach.entry_id else [],
        "next_open": waiting(request.user).exclude(pk=breach.pk).first(),
    }
    return render(request, "custody/breach.html", context)
