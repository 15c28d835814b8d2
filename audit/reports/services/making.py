"""The job that makes the PDF of a report, and signs it if it is issued."""

from django.utils import timezone

from audit.core import jobs
from audit.core.pdf.making import make_pdf
from audit.core.trail import chain
from audit.reports.document.content import Pages
from audit.reports.document.controls import controls_of
from audit.reports.document.evidence import gather, in_order_of_play
from audit.reports.document.patterns import patterns_section
from audit.reports.document.statement import statement_of
from audit.reports.models import Report, ReportEntry
from audit.reports.services.issuing import as_a_job, keep_mentions, keep_pdf, signed, take_number, with_lists
from audit.reports.services.limits import require_report_fits
from audit.reports.services.reporting import require_correctable
from audit.verifying.attachments import Deflated
from audit.verifying.bundle import bundle


class MakeReport:
    def __init__(self, subject: int) -> None:
        self._report = Report.objects.get(pk=subject)

    def prepare(self) -> None:
        with as_a_job():
            self._pdf = self._make()

    def _make(self) -> bytes:
        report = self._report
        self._sessions = in_order_of_play(report.sessions.all())
        if any(session.pending for session in self._sessions):
            raise jobs.NotYetError
        require_report_fits(self._sessions)  # again, as some may have been checked since it was asked for
        if report.supersedes:
            require_correctable(report.supersedes)
        html, files = self._pages_and_files()
        pdf = make_pdf(html)
        if report.draft:
            return with_lists(pdf, files)
        return signed(pdf, report, f"Audit report {report.number}", files)

    def _pages_and_files(self) -> tuple[str, list[Deflated]]:
        """What they were made from is let go before the renderer needs the memory."""
        report = self._report
        patterns = patterns_section(report, self._sessions) if report.patterns else None
        evidence = gather(self._sessions, pseudonyms=report.pseudonyms, with_events=not report.draft)
        self._controls = controls_of(report)
        statement = statement_of(report, evidence.staff_names, self._controls)
        report.made = timezone.now()
        pages = Pages(report, evidence, patterns, statement)
        files = pages.sheets()
        if not report.draft:
            heading = take_number(report) | {"statement": statement}
            rulebooks = {digest: book.snapshot() for digest, book in evidence.rulebooks.items()}
            files = bundle(heading, evidence.sessions, evidence.events, rulebooks, files)
        return pages.html(files), files

    def store(self) -> None:
        report = self._report
        keep_pdf(report, self._pdf)
        del self._pdf  # sealing reads it back
        ReportEntry.objects.bulk_create(
            ReportEntry(report=report, session=session, run=session.run) for session in self._sessions
        )
        chain.seal("draft made" if report.draft else "report issued", report.asked_by, report)
        if not report.patterns:
            keep_mentions(report, session_ids=self._controls.session_ids, incident_ids=self._controls.incident_ids)
        if report.schedule_id:
            jobs.enqueue("draft_notice", [report.pk])

    def fail(self, reason: str) -> None:
        Report.objects.filter(pk=self._report.pk).update(status=Report.Status.FAILED, failure=reason)
        if self._report.schedule_id:
            jobs.enqueue("draft_notice", [self._report.pk])
