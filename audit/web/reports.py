"""Asking for audit PDFs, and fetching them."""

from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from audit.downloads import report_pdf
from audit.models import Report
from audit.roles import Right
from audit.selectors.reports import visible_reports
from audit.selectors.sessions import visible_sessions
from audit.services.reporting import ask_for_report
from audit.web.access import SignedIn, needs
from audit.web.paging import page_of


@needs(Right.READ_REPORTS)
def reports(request: SignedIn) -> HttpResponse:
    page = page_of(request, visible_reports(request.user).order_by("-id"))
    waiting = any(each.status == Report.Status.QUEUED for each in page)
    return render(request, "pages/reports.html", {"reports": page, "waiting": waiting})


@needs(Right.READ_REPORTS)
def report(request: SignedIn, pk: int) -> HttpResponse:
    found = get_object_or_404(visible_reports(request.user), pk=pk)
    sessions = page_of(request, visible_sessions(request.user).filter(reports=found).order_by("played", "id"))
    context = {"report": found, "sessions": sessions, "waiting": found.status == Report.Status.QUEUED}
    return render(request, "pages/report.html", context)


@needs(Right.READ_REPORTS)
def pdf(request: SignedIn, pk: int) -> FileResponse:
    return report_pdf(get_object_or_404(visible_reports(request.user), pk=pk))


@needs(Right.REVIEW)
@require_POST
def report_on_session(request: SignedIn, pk: int) -> HttpResponse:
    session = get_object_or_404(visible_sessions(request.user), pk=pk)
    return redirect(ask_for_report(request.user, [session], draft="issue" not in request.POST))
