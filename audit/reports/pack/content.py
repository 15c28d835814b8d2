"""What an evidence pack's pages say."""

from collections.abc import Iterator, Sequence
from copy import copy
from datetime import date

from django.conf import settings
from django.template.loader import render_to_string

from audit.core.casino import casino
from audit.core.models import Finding, Run
from audit.reports.document.findings import printed_findings
from audit.reports.document.payments import payment_rows
from audit.reports.document.skipped_rows import skipped_by_file
from audit.reports.models import Report
from audit.reports.pack import stills
from audit.reports.pack.scenes import Scene, scenes_of
from audit.reports.pack.selection import Selection
from audit.review.selectors.rounds import Rounds
from audit.verifying.attachments import Deflated
from audit.verifying.bundle import Data, totals_of
from audit.verifying.money import Accounts
from games.logs import decode_session
from games.money import format_money


def pack_html(report: Report, selection: Selection, files: Sequence[Deflated]) -> str:
    sessions = selection.evidence.sessions
    findings = findings_in_full(selection)
    days = sorted(date.fromisoformat(session["day"]) for session in sessions)
    context = {
        "report": report,
        "about": selection.about,
        "casino": casino(),
        "sample_data": settings.SAMPLE_DATA,
        "paper": report.paper,
        "staff_names": selection.evidence.staff_names,
        "totals": totals_of(sessions),
        "outdated": sum(bool(session["outdated"]) for session in sessions),
        "first_day": days[0],
        "last_day": days[-1],
        "findings": [finding for finding in findings if finding["state"] != "dismissed"],
        "dismissed": [finding for finding in findings if finding["state"] == "dismissed"],
        "sessions": list(zip(selection.sessions, sessions, strict=True)),
        "skipped": skipped_by_file(sessions),
        "most_stills": stills.MOST_FOR_A_FINDING,
        "most_stills_in_all": stills.MOST_IN_A_PACK,
        "files": files,
    }
    return render_to_string("reports/pack/pack.html", context)


def findings_in_full(selection: Selection) -> list[Data]:
    """Each with all that its page shows, in the order of play."""
    by_id = {finding["id"]: finding for finding in _printed_findings(selection)}
    return [by_id[case.finding_id] for case in selection.cases]


def _printed_findings(selection: Selection) -> Iterator[Data]:
    stored = {case.finding_id: case.finding for case in selection.cases}
    attached_events = selection.evidence.events.lines()  # one for each session that has a run
    for row, session in zip(selection.sessions, selection.evidence.sessions, strict=True):
        scenes = _scenes(row.run, next(attached_events), session["findings"], stored) if row.run else {}
        accounts = Accounts(session)
        payments = payment_rows([session])
        for finding in printed_findings([session], "findings", casino().currency):
            pk = finding["id"]
            left = abs(accounts.outstanding(pk))
            paid_on_it = {payment["id"] for payment in session["payments"] if payment["finding"] == pk}
            yield finding | {
                "stored": stored[pk],
                "session": row,
                "scene": scenes.get(pk),
                "payments": [payment for payment in payments if payment["id"] in paid_on_it],
                "outstanding": format_money(left) if left else None,
                "stills": selection.stills[pk],
            }


def _scenes(run: Run, events: bytes, attached: Sequence[Data], stored: dict[int, Finding]) -> dict[int, Scene]:
    """From the events and players as they are attached, which have the pseudonyms if the pack does."""
    findings = []
    for data in attached:
        finding = copy(stored[data["id"]])
        finding.player = data["player"]
        findings.append(finding)
    return scenes_of(run, Rounds(run, decode_session(events)), findings)
