"""The log, one entry of it, and correcting that."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from audit.core.errors import RefusedError
from audit.core.pages.access import SignedIn, needs
from audit.core.pages.kept_form import takes_form
from audit.core.roles import Right
from audit.custody.exporting import exported_log
from audit.custody.forms import AnswerForm, CorrectionForm, LogFilter
from audit.custody.models import CustodyEntry
from audit.custody.pages.listing import filters_of, long_page
from audit.custody.selectors import log
from audit.custody.selectors.breaches import visible_breaches
from audit.custody.selectors.people import is_among
from audit.custody.services import steps


@needs(Right.READ_CUSTODY)
def log_page(request: SignedIn) -> HttpResponseBase:
    chosen = LogFilter(request.GET)
    if "export" in request.GET and chosen.is_valid():
        return exported_log(chosen)
    page = long_page(request, chosen.narrow(log.entries()))
    context = {"page": page, "lines": log.lines_of(page), "checking": log.unfinished_files()}
    return render(request, "custody/log.html", context | filters_of(chosen, first=("set", "event", "table")))


@needs(Right.READ_CUSTODY)
def entry_page(request: SignedIn, pk: int) -> HttpResponse:
    entry = get_object_or_404(log.entries(), pk=pk)
    return _show(request, entry, CorrectionForm.of(entry))


@takes_form(CorrectionForm)
@require_POST
@needs(Right.KEEP_CUSTODY)
def correct(request: SignedIn, pk: int) -> HttpResponse:
    entry = get_object_or_404(log.entries(), pk=pk)
    form = CorrectionForm.of(entry, request.POST)
    if form.is_valid():
        try:
            step = steps.correct(entry, request.user, form.cleaned_data["reason"], form.replacement())
        except RefusedError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, "The correction is in the log. The earlier entry is kept, and no longer counts.")
            return redirect("custody-entry", step.entries.get().pk)
    return _show(request, entry, form)


def _show(request: SignedIn, entry: CustodyEntry, form: CorrectionForm) -> HttpResponse:
    versions = log.entries().filter(pk=entry.place) | log.entries().filter(corrects__gt=0, origin=entry.place)
    lines = log.lines_of(versions.order_by("id"))
    line = next(line for line in lines if line.entry == entry)
    is_witness = is_among(request.user, entry.witness) and not is_among(request.user, entry.staff)
    context = {
        "entry": entry,
        "line": line,
        "versions": lines,
        "latest": lines[-1].entry,
        "form": form,
        "is_for_overseers": entry.event in log.HOLDING and not request.user.may(Right.OVERSEE),
        "answer_form": AnswerForm(auto_id="answer-%s") if is_witness and line.stands else None,
        "breaches": visible_breaches(request.user).filter(entry__in=[line.entry for line in lines]),
    }
    return render(request, "custody/entry.html", context)
