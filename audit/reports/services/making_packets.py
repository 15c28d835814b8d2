"""The job that makes the PDF of an incident's packet, and signs it if it is issued."""

from django.utils import timezone

from audit.core import jobs
from audit.core.errors import RefusedError
from audit.core.pdf.making import make_pdf
from audit.core.roles import Right
from audit.core.trail import chain
from audit.incidents.models import Incident, IncidentEntry
from audit.incidents.services.entries import add_entry
from audit.reports.models import Report
from audit.reports.packet.content import packet_html
from audit.reports.packet.play import linked_play, replayed
from audit.reports.packet.record import record_of
from audit.reports.services import issuing
from audit.reports.services.limits import require_packet_fits
from audit.reports.services.reporting import require_correctable
from audit.verifying.bundle import INCIDENT, bundle


class MakePacket:
    def __init__(self, subject: int) -> None:
        self._report = Report.objects.select_related("packet__incident", "asked_by").get(pk=subject)
        assert self._report.asked_by is not None
        self._by = self._report.asked_by

    def prepare(self) -> None:
        with issuing.as_a_job():
            self._pdf = self._make()

    def _make(self) -> bytes:
        report = self._report
        incident = report.packet.incident
        # It holds what they may see, and who may read it was settled when they asked.
        if self._by.may(Right.OVERSEE) != report.packet.all_links or not self._by.may(Right.REVIEW):
            raise RefusedError(f"The role of {self._by} has changed since they asked for it. Ask again.")
        if report.supersedes:
            require_correctable(report.supersedes, by_a="incident packet")
        self._entries = incident.entries.count()
        play = linked_play(incident, self._by)
        if any(session.pending for session in play.sessions):
            raise jobs.NotYetError
        require_packet_fits([session.pk for session in play.sessions], len(play.cases))
        self._told_of = play.told_of
        evidence, selection = replayed(report, play)
        report.made = timezone.now()
        record = record_of(incident, self._by, play, report.made)
        if report.draft:
            return make_pdf(packet_html(report, record, play, evidence, selection, []))

        heading = issuing.take_number(report) | {INCIDENT: incident.number}
        rulebooks = {digest: book.snapshot() for digest, book in evidence.rulebooks.items()}
        files = bundle(heading, evidence.sessions, evidence.events, rulebooks, record.attachments())
        pdf = make_pdf(packet_html(report, record, play, evidence, selection, files))
        return issuing.signed(pdf, report, str(report), files)

    def store(self) -> None:
        """It gets no entries: those would make it the report of its sessions."""
        report = self._report
        incident = Incident.objects.select_for_update().get(pk=report.packet.incident_id)
        if incident.entries.count() != self._entries:
            raise jobs.NotYetError  # its parts may have been read on either side of the change
        issuing.keep_pdf(report, self._pdf)
        chain.seal("draft made" if report.draft else "packet issued", self._by, report)
        if not report.packet.all_links:
            issuing.keep_mentions(report, session_ids=self._told_of)
        if not report.draft:
            add_entry(incident, self._by, IncidentEntry.Act.PACKET, f"{report}.", detail={"report": report.pk})

    def fail(self, reason: str) -> None:
        Report.objects.filter(pk=self._report.pk).update(status=Report.Status.FAILED, failure=reason)
