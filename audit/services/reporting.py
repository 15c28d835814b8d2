"""Asking for a report, and making it in a job."""

import hashlib
from collections.abc import Iterable
from datetime import date

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from audit.models import Account, Report, ReportEntry, ReportFile, Session
from audit.reports.content import report_html
from audit.reports.pdf import NoPdfError, make_pdf
from audit.roles import Right
from audit.services import jobs
from audit.services.errors import RefusedError


@transaction.atomic
def ask_for_report(
    by: Account, sessions: Iterable[Session], *, draft: bool, days: tuple[date, date] | None = None
) -> Report:
    if not by.may(Right.REVIEW if draft else Right.ISSUE_REPORTS):
        raise PermissionDenied("Only compliance issues a report. A reviewer may ask for a draft.")
    chosen = list(sessions)
    if not chosen:
        raise RefusedError("There is no session to report on.")
    first_day, last_day = days or (None, None)
    report = Report.objects.create(asked_by=by, draft=draft, first_day=first_day, last_day=last_day)
    report.sessions.set(chosen)
    jobs.enqueue("report", [report.pk])
    return report


class MakeReport:
    def __init__(self, subject: int) -> None:
        self._report = Report.objects.get(pk=subject)

    def prepare(self) -> None:
        report = self._report
        self._sessions = list(report.sessions.select_related("table", "run__rules").order_by("played", "id"))
        if any(session.pending for session in self._sessions):
            raise jobs.NotYetError
        report.number = None if report.draft else _next_number()
        report.made = timezone.now()
        try:
            self._pdf = make_pdf(report_html(report, self._sessions))
        except NoPdfError as error:
            raise jobs.HopelessError(str(error)) from None

    def store(self) -> None:
        report = self._report
        # The number is printed on every page. If another report took it meanwhile, this one is made again.
        if report.number not in (None, _next_number()):
            raise jobs.NotYetError
        report.status = Report.Status.DRAFT if report.draft else Report.Status.ISSUED
        report.sha256 = hashlib.sha256(self._pdf).hexdigest()
        report.save()
        ReportFile.objects.create(report=report, content=self._pdf)
        ReportEntry.objects.bulk_create(
            ReportEntry(report=report, session=session, run=session.run) for session in self._sessions
        )

    def fail(self, reason: str) -> None:
        Report.objects.filter(pk=self._report.pk).update(status=Report.Status.FAILED, failure=reason)


def _next_number() -> int:
    return (Report.objects.aggregate(last=Max("number"))["last"] or 0) + 1
