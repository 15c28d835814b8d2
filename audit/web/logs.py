"""Uploading a log, and what became of it."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from audit.downloads import download
from audit.roles import Right
from audit.selectors.sessions import visible_logs, visible_sessions
from audit.services.uploads import bytes_of, receive_log
from audit.web.access import SignedIn, needs
from audit.web.paging import page_of
from games import InputError


class ReadingForm(forms.Form):
    file = forms.FileField(label="Session log", allow_empty_file=True)
    date_order = forms.ChoiceField(
        label="03/04/2026 is",
        required=False,
        choices=[("", "Worked out from the file"), ("dmy", "3 April (day first)"), ("mdy", "4 March (month first)")],
    )
    decimal_mark = forms.ChoiceField(
        label="Amounts are written",
        required=False,
        choices=[("", "Worked out from the file"), (".", "1,250.00"), (",", "1.250,00")],
    )


class UploadForm(ReadingForm):
    confidential = forms.BooleanField(label="Confidential: hide it from the pit from the start", required=False)


@needs(Right.SEND_PLAY)
def upload(request: SignedIn) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        file = form.cleaned_data.pop("file")
        try:
            receipt = receive_log(bytes_of(file), file.name, request.user, **form.cleaned_data)
        except InputError as error:
            form.add_error("file", str(error))
        else:
            if receipt.seen_before:
                messages.info(request, "This file was received before, so it has not been counted again.")
            sessions = list(visible_sessions(request.user).filter(pk__in=receipt.sessions[:2]))
            if len(sessions) == 1 and request.user.may(Right.READ_FINDINGS):
                return redirect(sessions[0])
            return redirect(receipt.log if visible_logs(request.user).filter(pk=receipt.log.pk).exists() else "upload")
    context = {
        "form": form,
        "logs": page_of(request, visible_logs(request.user).order_by("-id"), size=15),
        "largest": settings.LARGEST_UPLOAD,
    }
    return render(request, "pages/upload.html", context)


@needs(Right.SEND_PLAY)
def log(request: SignedIn, pk: int) -> HttpResponse:
    found = get_object_or_404(visible_logs(request.user), pk=pk)
    sessions = page_of(
        request, visible_sessions(request.user).filter(pk__in=found.records.values("session")).order_by("id")
    )
    context = {"log": found, "sessions": sessions, "waiting": any(session.pending for session in sessions)}
    return render(request, "pages/log.html", context)


@needs(Right.SEND_PLAY)
def log_file(request: SignedIn, pk: int) -> FileResponse:
    found = get_object_or_404(visible_logs(request.user), pk=pk)
    return download(found.content, found.name)
