"""Custody logs that come as files."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from audit.core.downloads import download
from audit.core.fields import ReasonForm, valid_data
from audit.core.once.answers import takes_turns
from audit.core.pages.access import SignedIn, needs
from audit.core.pages.kept_form import takes_form
from audit.core.pages.paging import page_of
from audit.core.roles import Right
from audit.custody.forms import UploadForm
from audit.custody.models import CustodyFile, FileProgress
from audit.custody.selectors import log
from audit.custody.selectors.breaches import removed_by_file, visible_breaches
from audit.custody.selectors.files import judged_under, leaning_on, released_in_vain
from audit.custody.services import files
from audit.intake.services.uploads import bytes_of
from audit.jurisdictions.selectors.in_force import span_at
from games.custody.breaches import MOVED_ON_HOLD
from games.custody.entries import COLUMNS, EVENTS
from games.custody.template import blank_custody_workbook
from games.problems import InputError, Problem

_FIRST_FEW = 20


@needs(Right.READ_CUSTODY)
def files_page(request: SignedIn) -> HttpResponseBase:
    if "blank" in request.GET:
        return download(blank_custody_workbook(), "custody-log.xlsx")
    return _show(request, UploadForm())


@takes_turns
@takes_form(UploadForm)
@require_POST
@needs(Right.KEEP_CUSTODY)
def upload(request: SignedIn) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES)
    if not form.is_valid():
        return _show(request, form)
    options = dict(form.cleaned_data)
    sent = options.pop("file")
    try:
        taken = files.take_in(sent.name, bytes_of(sent), request.user, **options)
    except InputError as error:
        return _show(request, form, error.problems)
    if not taken.is_new:
        messages.info(request, "This file had been sent before, so nothing was added.")
    return redirect("custody-file", taken.file.pk)


def _show(request: SignedIn, form: UploadForm, problems: list[Problem] | None = None) -> HttpResponse:
    context = {
        "form": form,
        "problems": problems,
        "files": page_of(request, log.files()),
        "columns": COLUMNS,
        "events": EVENTS,
    }
    return render(request, "custody/files.html", context)


@needs(Right.READ_CUSTODY)
def file_page(request: SignedIn, pk: int) -> HttpResponse:
    file = get_object_or_404(log.files(), pk=pk)
    is_checked = file.progress.state == FileProgress.State.CHECKED
    breaches = visible_breaches(request.user)
    found = breaches.filter(judging__step__file=file, case__current=True)
    removed = breaches.filter(removed_by_file(file.pk), case__current=False)
    spans = judged_under(file)
    in_force = span_at(timezone.now())
    context = {
        "file": file,
        "progress": file.progress,
        "is_checked": is_checked,
        "waiting": not is_checked and not file.progress.failure,
        "breaches": found.count(),
        "moved_on_hold": sorted(set(found.filter(code=MOVED_ON_HOLD).values_list("set_id", flat=True))),
        "released_in_vain": released_in_vain(file),
        "removed": removed[:_FIRST_FEW],
        "removed_count": removed.count(),
        "spans": spans,
        "in_force": in_force,
        "outdated": [span for span in spans if span.version != in_force.version],
        "leaning": leaning_on(file) if hasattr(file, "striking") else [],
        "reason_form": ReasonForm(),
    }
    return render(request, "custody/file.html", context)


@takes_form(ReasonForm)
@require_POST
@needs(Right.OVERSEE)
def strike_out(request: SignedIn, pk: int) -> HttpResponse:
    file = get_object_or_404(log.files(), pk=pk)
    files.strike_out(file, request.user, **valid_data(ReasonForm(request.POST)))
    return redirect("custody-file", file.pk)


@needs(Right.READ_CUSTODY)
def original(request: SignedIn, pk: int) -> HttpResponseBase:
    file = get_object_or_404(CustodyFile, pk=pk)
    return download(bytes(file.content), file.name)
