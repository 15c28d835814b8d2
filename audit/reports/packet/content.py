"""What a packet's pages say."""

from collections.abc import Sequence

from django.conf import settings
from django.template.loader import render_to_string

from audit.core.casino import casino
from audit.core.models import Session
from audit.reports.document.evidence import Evidence
from audit.reports.document.skipped_rows import skipped_by_file
from audit.reports.models import Report
from audit.reports.pack import stills
from audit.reports.pack.content import findings_in_full
from audit.reports.pack.selection import Selection
from audit.reports.packet.play import Play, is_during, rounds_near
from audit.reports.packet.record import MOST_ATTACHED, Record
from audit.review.models import Payment, PaymentStep
from audit.verifying.attachments import MIB, Deflated
from audit.verifying.bundle import Data
from audit.verifying.money import state_of

MOST_STILLS = 12
_MOST_OTHER_FINDINGS = 20  # of a session; all are attached


def packet_html(
    report: Report, record: Record, play: Play, evidence: Evidence, selection: Selection, files: Sequence[Deflated]
) -> str:
    data = record.data
    earlier = Report.objects.filter(packet__incident=record.incident, status=Report.Status.ISSUED)
    pictures = [file for file in data["files"] if file["is_still"]]
    attached_sessions = zip(play.sessions, evidence.sessions, strict=True)
    current = [deadline for deadline in data["deadlines"] if not deadline["replaced"]]
    replaced = [deadline for deadline in data["deadlines"] if deadline["replaced"]]
    missed = [deadline for deadline in current if deadline["missed"]]
    missed_before = {deadline["title"] for deadline in replaced} - {deadline["title"] for deadline in missed}
    context = {
        "report": report,
        "casino": casino(),
        "sample_data": settings.SAMPLE_DATA,
        "paper": report.paper,
        "staff_names": evidence.staff_names,
        "incident": data,
        "facts": data["facts"],
        "jurisdiction": record.incident.jurisdiction,
        "earlier": list(earlier.order_by("number").values_list("number", flat=True)),
        "deadlines": current,
        "replaced_deadlines": replaced,
        "missed": missed,
        "missed_before_correction": sorted(missed_before),
        "last_letter": data["letters"][-1] if data["letters"] else None,
        "payments": [_labelled(payment) for payment in data["money"]["payments"]],
        "stills": stills.Stills([stills.still_of(file["id"]) for file in pictures[:MOST_STILLS]]),
        "stills_not_printed": len(pictures[MOST_STILLS:]),
        "replayed": sum(bool(session.run and session.run.rolls) for session in play.sessions),
        "sessions": [_session(record, play, session, attached) for session, attached in attached_sessions],
        "findings": findings_in_full(selection),
        "skipped": skipped_by_file(evidence.sessions),
        "most_stills": stills.MOST_FOR_A_FINDING,
        "most_stills_in_all": stills.MOST_IN_A_PACK,
        "most_attached": MOST_ATTACHED // MIB,
        "files": files,
    }
    return render_to_string("reports/packet/packet.html", context)


def _labelled(payment: Data) -> Data:
    steps = [step | {"label": PaymentStep.Act(step["act"]).label} for step in payment["steps"]]
    return payment | {"label": Payment.Kind(payment["kind"]).label, "steps": steps}


def _session(record: Record, play: Play, session: Session, attached: Data) -> Data:
    """One with a linked finding is drawn on that finding's page."""
    occurred = record.incident.occurred
    linked = [case for case in play.cases if case.session_id == session.pk]
    others = [finding for finding in attached["findings"] if finding["id"] not in record.data["findings"]]
    return {
        "row": session,
        "attached": attached,
        "is_during": is_during(session, occurred),
        "linked": linked,
        "others": [finding | {"state": state_of(finding)} for finding in others[:_MOST_OTHER_FINDINGS]],
        "others_left_out": len(others[_MOST_OTHER_FINDINGS:]),
        "scenes": rounds_near(session.run, occurred) if session.run and not linked else [],
    }
