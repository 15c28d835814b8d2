"""The list of sessions, and one session."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from audit.models import Record
from audit.roles import Right
from audit.selectors.reports import visible_reports
from audit.selectors.rolls import page_of_rolls
from audit.selectors.rulebooks import is_outdated
from audit.selectors.sessions import runs_of, visible_sessions
from audit.selectors.timeline import Timeline
from audit.services.checking import check_again
from audit.web.access import SignedIn, needs
from audit.web.paging import page_of, whole_number


@needs(Right.LIST_SESSIONS)
def sessions(request: SignedIn) -> HttpResponse:
    page = page_of(request, visible_sessions(request.user).order_by("-played", "-id"))
    return render(request, "pages/sessions.html", {"sessions": page, "waiting": any(each.pending for each in page)})


@needs(Right.READ_FINDINGS)
def session(request: SignedIn, pk: int) -> HttpResponse:
    found = get_object_or_404(visible_sessions(request.user), pk=pk)
    runs = list(runs_of(found).order_by("-id"))
    run = next((each for each in runs if each.pk == whole_number(request, "run")), found.run)
    context: dict[str, Any] = {
        "session": found,
        "run": run,
        "runs": runs,
        "outdated": is_outdated(found, Timeline()),
        "waiting": found.pending,
        "record": Record.objects.filter(session=found)
        .select_related("log__sent_by")
        .defer("events", "log__content")
        .latest(),
        "reports": visible_reports(request.user).filter(pk__in=found.reports.values("pk")).order_by("-id")[:10],
    }
    if run:
        line = whole_number(request, "line")
        rolls_page, rolls = page_of_rolls(run, request.GET.get("rolls"), line)
        findings = page_of(request, run.findings.all(), size=100)
        context |= {"findings": findings, "rolls_page": rolls_page, "rolls": rolls}
    return render(request, "pages/session.html", context)


@needs(Right.REVIEW)
@require_POST
def check(request: SignedIn, pk: int) -> HttpResponse:
    found = get_object_or_404(visible_sessions(request.user), pk=pk)
    check_again(found)
    return redirect(found)
