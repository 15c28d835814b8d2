"""Correcting a recording's table and start, discarding it, and looking into what was discarded."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from audit.core.errors import RefusedError
from audit.core.fields import Moment, ReasonForm, TableCode, valid_data
from audit.core.pages.access import SignedIn, needs
from audit.core.pages.paging import page_of
from audit.core.roles import Right
from audit.intake.models import RecordingStep
from audit.intake.pages.recorder import own_recording
from audit.intake.selectors import discards_to_look_at, visible_discards
from audit.intake.services import discarding
from audit.intake.services import recording as service

_LINES_ON_A_PAGE = 200


class CorrectionForm(forms.Form):
    table = TableCode()
    starts = Moment(label="Time at the table as the video starts")


@needs(Right.SEND_PLAY)
def correct(request: SignedIn, pk: int) -> HttpResponse:
    own = own_recording(request, pk)
    form = CorrectionForm(request.POST or None, initial={"table": own.table, "starts": own.starts})
    if form.is_valid():
        try:
            return redirect(service.correct(own, **form.cleaned_data))
        except RefusedError as error:
            form.add_error(None, str(error))
    elif not own.is_open():
        return redirect(own)
    return render(request, "intake/correct_recording.html", {"recording": own, "form": form})


@needs(Right.SEND_PLAY)
def discard(request: SignedIn, pk: int) -> HttpResponse:
    own = own_recording(request, pk)
    form = ReasonForm(request.POST or None)
    if form.is_valid():
        try:
            discarding.discard(own, **form.cleaned_data)
            messages.success(request, f"{own} was discarded.")
            return redirect("record")
        except RefusedError as error:
            form.add_error(None, str(error))
    elif not own.is_open():
        return redirect(own)
    context = {"recording": own, "form": form, "entries": own.entries.filter(counts=True).count()}
    return render(request, "intake/discard_recording.html", context)


@needs(Right.SEND_PLAY)
def discards(request: SignedIn) -> HttpResponse:
    waiting = discards_to_look_at(request.user)
    others = visible_discards(request.user).exclude(pk__in=waiting)
    context = {"to_look_at": waiting, "others": page_of(request, others)}
    return render(request, "intake/discards.html", context)


@needs(Right.SEND_PLAY)
def discarded(request: SignedIn, pk: int) -> HttpResponse:
    step = _discard_of(request, pk)
    recording = step.recording
    steps = list(recording.steps.select_related("by").order_by("id"))
    is_agreed = any(later.act == RecordingStep.Act.AGREED for later in steps)
    context = {
        "recording": recording,
        "discard": step,
        "steps": steps,
        "lines": page_of(request, recording.entries.order_by("id"), size=_LINES_ON_A_PAGE),
    }
    if request.user.may(Right.OVERSEE) and not recording.log_id:
        context |= {
            "findings": discarding.findings_in(recording),
            "payments_undone": recording.payments_undone(),
            "form": ReasonForm(),
            "may_agree": request.user != recording.by and not is_agreed,
        }
    return render(request, "intake/discarded.html", context)


@needs(Right.OVERSEE)
@require_POST
def agree(request: SignedIn, pk: int) -> HttpResponse:
    step = _discard_of(request, pk)
    discarding.agree(step.recording, request.user, **valid_data(ReasonForm(request.POST)))
    return redirect(step)


@needs(Right.OVERSEE)
@require_POST
def have_checked(request: SignedIn, pk: int) -> HttpResponse:
    step = _discard_of(request, pk)
    discarding.have_checked(step.recording, request.user, **valid_data(ReasonForm(request.POST)))
    return redirect(step)


def _discard_of(request: SignedIn, pk: int) -> RecordingStep:
    return get_object_or_404(visible_discards(request.user), recording=pk)
