"""Asking for the regulator's packet of an incident."""

from django.core.exceptions import PermissionDenied

from audit.core import jobs
from audit.core.casino import casino
from audit.core.errors import RefusedError
from audit.core.models import Account
from audit.core.roles import Right
from audit.core.trail import chain
from audit.incidents.models import Incident
from audit.incidents.selectors.incidents import visible_links
from audit.incidents.services.entries import lock
from audit.reports import expiry
from audit.reports.models import Packet, Report
from audit.reports.services.limits import require_packet_fits
from audit.reports.services.reporting import require_correctable, require_unissued


@chain.audited()
def ask_for_packet(
    by: Account, incident: Incident, *, draft: bool, paper: str = "", supersedes: Report | None = None, reason: str = ""
) -> Report:
    """Nobody issues the packet of an incident in which they are named."""
    if not by.may(Right.REVIEW if draft else Right.ISSUE_REPORTS):
        raise PermissionDenied("Only compliance issues a packet. A reviewer may ask for a draft.")
    incident = lock(incident, by, deciding=not draft)
    if not draft:
        expiry.refuse_if_expired()
    if supersedes:
        require_correctable(supersedes, by_a="incident packet")
        if supersedes.packet.incident != incident:
            raise RefusedError(f"{supersedes} is of another incident.")
        if not reason.strip():
            raise RefusedError("A correction says why it is made.")
    linked = list(visible_links(by, incident).exclude(session=None).values_list("session", flat=True))
    require_packet_fits(set(linked), len(linked))
    report = Report.objects.create(
        asked_by=by, draft=draft, paper=paper or casino().paper, supersedes=supersedes, reason=reason
    )
    packet = Packet.objects.create(report=report, incident=incident, all_links=by.may(Right.OVERSEE))
    chain.seal("incident chosen", by, packet)
    jobs.enqueue("packet", [report.pk])
    return report


@chain.audited()
def ask_again(by: Account, report: Report, *, draft: bool, reason: str = "") -> Report:
    """The same incident, as it stands now. Of an issued packet, that is a correction which supersedes it."""
    issued = report.status == Report.Status.ISSUED
    if not (draft or issued) and by.may(Right.ISSUE_REPORTS):
        require_unissued(report)
    return ask_for_packet(
        by,
        report.packet.incident,
        draft=draft,
        paper=report.paper,
        supersedes=report if issued else report.supersedes,
        reason=reason if issued else report.reason,
    )
