"""Uploading logs."""

from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect, render

from audit.core.downloads import download
from audit.core.models import Log
from audit.core.once.answers import reads_logs
from audit.core.pages.access import SignedIn, needs
from audit.core.pages.paging import page_of
from audit.core.roles import Right
from audit.core.selectors.sessions import visible_logs, visible_sessions
from audit.intake.forms import UploadForm
from audit.intake.selectors import standing_readings
from audit.intake.services.uploads import Receipt, bytes_of, receive_log
from games import InputError
from games.logs import blank_workbook
from games.registry import GAMES


@reads_logs
@needs(Right.SEND_PLAY)
def upload(request: SignedIn) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        receipts = _receive_files(request, form)
        if len(receipts) == 1 and not form.errors:
            return show_receipt(request, receipts[0])
        for receipt in receipts:
            _tell(request, receipt)
        if not form.errors:
            return redirect("upload")
    logs = page_of(request, visible_logs(request.user).select_related("unfinished").order_by("-id"), size=15)
    standing = standing_readings(request.user, list(logs))
    context = {
        "form": form,
        "logs": logs,
        "rows": [(log, standing.get(log.pk)) for log in logs],
        "games": GAMES.values(),
        "largest": settings.LARGEST_UPLOAD,
    }
    return render(request, "intake/upload.html", context)


def _receive_files(request: SignedIn, form: UploadForm) -> list[Receipt]:
    """A file that cannot be stored becomes an error of the form, and the others still go in."""
    reading = dict(form.cleaned_data)
    files = reading.pop("file")
    receipts = []
    for file in files:
        try:
            receipts.append(receive_log(bytes_of(file), file.name, request.user, **reading))
        except InputError as error:
            form.add_error("file", f"{file.name}: {error}")
    return receipts


def _tell_how_it_was_read(request: SignedIn, receipt: Receipt) -> None:
    """The sender may be taken straight to a session, and never see the log's own page."""
    log = receipt.log
    if log.accepted and log.other_encoding and not receipt.seen_before:
        messages.info(request, f"{log.name} was read as {log.other_encoding}. Look whether its names are right.")
    if log.accepted and log.skipped and not receipt.seen_before:
        messages.warning(request, f"Parts of {log.name} were skipped. Its page, under Upload, lists them.")


def _tell(request: SignedIn, receipt: Receipt) -> None:
    _tell_how_it_was_read(request, receipt)
    if receipt.log.is_another_reading:
        messages.warning(request, f"{receipt.log.name} came before, and was read another way. Open it below to go on.")
    elif not receipt.log.accepted:
        messages.error(request, f"{receipt.log.name} was refused. Open it below to see why.")
    elif receipt.seen_before:
        messages.info(request, "One of the files holds only play that was received before. It is not counted again.")
    else:
        messages.success(request, f"{receipt.log.name} was read. Sessions: {len(receipt.sessions):,}.")


def show_receipt(request: SignedIn, receipt: Receipt) -> HttpResponse:
    _tell_how_it_was_read(request, receipt)
    if receipt.seen_before:
        messages.info(request, "This play was received before, so it has not been counted again.")
    if receipt.log.is_another_reading and request.user.may(Right.OVERSEE):
        return redirect("log-revise", receipt.log.pk)
    return session_or_log(request, receipt.log, receipt.sessions)


def session_or_log(request: SignedIn, log: Log, session_ids: list[int]) -> HttpResponse:
    """To the log's session, if it has just one and the reader may open it."""
    sessions = list(visible_sessions(request.user).filter(pk__in=session_ids[:2]))
    if len(sessions) == 1 and request.user.may(Right.READ_FINDINGS):
        return redirect(sessions[0])
    may_open_log = visible_logs(request.user).filter(pk=log.pk).exists()
    return redirect(log if may_open_log else "upload")


@needs(Right.SEND_PLAY)
def template(request: SignedIn) -> FileResponse:
    game = request.GET.get("game")
    if not game:
        return download(blank_workbook(), "session-log.xlsx")
    if game not in GAMES:
        raise Http404
    return download(blank_workbook(game), f"session-log-{game}.xlsx")
