"""The job that makes the PDF of an evidence pack, and signs it if it is issued."""

from django.utils import timezone

from audit.core import jobs
from audit.core.pdf.making import make_pdf
from audit.core.trail import chain
from audit.reports.models import Report
from audit.reports.pack.content import pack_html
from audit.reports.pack.selection import select
from audit.reports.selectors import cases_in
from audit.reports.services import issuing
from audit.reports.services.limits import require_pack_fits
from audit.reports.services.packs import require_provable
from audit.reports.services.reporting import require_correctable
from audit.verifying.bundle import SELECTION, bundle


class MakePack:
    def __init__(self, subject: int) -> None:
        self._report = Report.objects.select_related("pack").get(pk=subject)

    def prepare(self) -> None:
        with issuing.as_a_job():
            self._pdf = self._make()

    def _make(self) -> bytes:
        report = self._report
        cases = list(cases_in(report.pack))
        if any(case.session.pending for case in cases):
            raise jobs.NotYetError
        require_provable(cases)
        require_pack_fits(cases)
        if report.supersedes:
            require_correctable(report.supersedes, by_a="evidence pack")
        selection = select(report, cases)
        report.made = timezone.now()
        if report.draft:
            return make_pdf(pack_html(report, selection, []))

        heading = issuing.take_number(report) | {SELECTION: selection.about}
        evidence = selection.evidence
        rulebooks = {digest: book.snapshot() for digest, book in evidence.rulebooks.items()}
        files = bundle(heading, evidence.sessions, evidence.events, rulebooks)
        pdf = make_pdf(pack_html(report, selection, files))
        return issuing.signed(pdf, report, str(report), files)

    def store(self) -> None:
        """It gets no entries: those would make it the report of its sessions."""
        report = self._report
        issuing.keep_pdf(report, self._pdf)
        chain.seal("draft made" if report.draft else "pack issued", report.asked_by, report)

    def fail(self, reason: str) -> None:
        Report.objects.filter(pk=self._report.pk).update(status=Report.Status.FAILED, failure=reason)
