"""What an audit report's pages say, worked out from its evidence."""

from collections import Counter
from collections.abc import Sequence

from cryptography import x509
from django.conf import settings
from django.template.loader import render_to_string

from audit.core.casino import casino
from audit.reports.document import charts
from audit.reports.document.coaching import dealers_acted_on
from audit.reports.document.coverage import coverage
from audit.reports.document.drawings import drawings_of
from audit.reports.document.evidence import Evidence
from audit.reports.document.excerpts import excerpts_of, sheets_for
from audit.reports.document.findings import (
    by_basis,
    grave_with_no_amount,
    largest,
    moved_beyond_findings,
    printed_findings,
    printed_totals,
)
from audit.reports.document.payments import dealer_action_rows, is_wholly_reversed, payment_rows
from audit.reports.document.rules import rulebook_summary, rules_judged_by
from audit.reports.document.skipped_rows import skipped_by_file
from audit.reports.models import Report
from audit.review.selectors.words import result_name, round_name
from audit.verifying.attachments import Deflated
from audit.verifying.bundle import Data, with_play

_FEW = 10  # sessions; up to here each one's digests are printed, and beyond they are only attached


class Pages:
    def __init__(self, report: Report, evidence: Evidence, patterns: Data | None, statement: Data) -> None:
        self._report = report
        self._sessions = evidence.sessions
        self._content = _content(report, evidence, patterns, statement)
        self._printed = excerpts_of(self._content)

    def sheets(self) -> list[Deflated]:
        """The lists to attach."""
        return sheets_for(self._printed, self._content, self._sessions, draft=self._report.draft)

    def html(self, files: Sequence[Deflated]) -> str:
        """An issued report must have its number by now."""
        context = self._content | {
            "printed": self._printed,
            "cut_short": sorted(self._printed.cut_short),
            "signer": _signer(self._report),
            "files": [] if self._report.draft else files,
        }
        return render_to_string("reports/document/report.html", context)


def _content(report: Report, evidence: Evidence, patterns: Data | None, statement: Data) -> Data:
    """Its lists are whole, and every count and total comes from them."""
    house = casino()
    sessions = evidence.sessions
    played = with_play(sessions)
    findings = printed_findings(sessions, "findings", house.currency)
    standing = [finding for finding in findings if finding["state"] != "dismissed"]
    earlier_findings = printed_findings(sessions, "earlier_findings", house.currency)
    totals = printed_totals(sessions)
    covered = coverage(report, sessions)
    games_played = {session["game"] for session in sessions}
    rulebooks = [rulebook_summary(book, played, house.currency) for book in evidence.rulebooks.values()]
    rulebooks = [used for used in rulebooks if used["sessions"]]
    dealer_actions = dealer_action_rows([*findings, *earlier_findings])
    payments = payment_rows(sessions)
    reversed_payments = sum(map(is_wholly_reversed, payments))
    outdated = _count_by(played, "outdated")
    beyond_findings = moved_beyond_findings(totals)
    emptied = [session["id"] for session in sessions if session["emptied"]]
    alerts = _standing_alerts(patterns)
    # Each is a notice more on page one.
    crowded = bool(
        report.supersedes or outdated or beyond_findings or emptied or alerts or _tells_of_controls(statement)
    )
    most_errors = 3 if crowded else 5
    if grave_with_no_amount(standing, largest(standing, most_errors)):
        most_errors -= 1  # to make room for them
    largest_errors = largest(standing, most_errors)
    return covered | {
        "report": report,
        "casino": house,
        "sample_data": settings.SAMPLE_DATA,
        "paper": report.paper,
        "staff_names": evidence.staff_names,
        "round_name": round_name(games_played),
        "result_name": result_name(games_played),
        "statement": statement,
        "plan_reaches_beyond": any(quota["reaches_beyond"] for quota in statement["plan"] or []),
        "other_findings": len(standing) - statement["error_rate"]["mistakes"],
        "totals": totals,
        "beyond_findings": beyond_findings,
        "crowded": crowded,
        "verdict": _verdict(findings, covered, totals),
        "bases": dict(by_basis(standing)),
        "outdated": outdated,
        "completers": _count_by(sessions, "completed_by").most_common(),
        "signers": _count_by(sessions, "signed_off_by").most_common(),
        "rules": rules_judged_by(evidence, standing),
        "by_code": charts.by_title(standing),
        "by_day": charts.by_day(report, sessions),
        "largest": largest_errors,
        "also_grave": grave_with_no_amount(standing, largest_errors),
        "standing": standing,
        "drawings": drawings_of(standing, sessions),
        "dismissed": [finding for finding in findings if finding["state"] == "dismissed"],
        "earlier_findings": earlier_findings,
        "of_failed_checks": sum(finding["current"] for finding in earlier_findings),
        "patterns": patterns,
        "standing_alerts": alerts,
        "payments": payments,
        "standing_payments": len(payments) - reversed_payments,
        "reversed_payments": reversed_payments,
        "dealers_acted_on": dealers_acted_on(statement["coaching"], dealer_actions),
        "dealer_actions": dealer_actions,
        "sessions": [session | {"totals": printed_totals([session])} for session in sessions],
        "emptied": emptied,
        "skipped": skipped_by_file(sessions),
        "few": len(sessions) <= _FEW,
        "revised": [session for session in sessions if len(session["revisions"]) > 1],
        "rulebooks": rulebooks,
        "assumed_values": any(used["assumed"] for used in rulebooks),
        "checks_off": any(used["checks_off"] for used in rulebooks),
    }


def _tells_of_controls(statement: Data) -> bool:
    """Whether page one has more than a line on incidents and custody."""
    return statement["incidents"] is not None and bool(
        statement["incidents"]["count"] or statement["custody"]["standing"]
    )


def _standing_alerts(patterns: Data | None) -> list[Data]:
    """Those that are confirmed come first."""
    alerts = [alert for alert in patterns["alerts"] if alert["state"] != "dismissed"] if patterns else []
    return sorted(alerts, key=lambda alert: alert["state"] != "confirmed")


def _verdict(findings: list[Data], covered: Data, totals: Data) -> str:
    if findings:
        return "findings"
    something_unchecked = covered["gaps"] or covered["unrecorded_tables"] or totals["not_checked"]
    if something_unchecked or not totals["sessions"]:
        return "incomplete"
    return "compliant"


def _signer(report: Report) -> str:
    """Whom its certificate names, without the notation in which that is stored."""
    if report.certificate is None:
        return ""
    subject = x509.load_pem_x509_certificate(report.certificate.pem.encode()).subject
    return ", ".join(str(part.value) for part in subject)


def _count_by(sessions: Sequence[Data], key: str) -> Counter[str]:
    return Counter(session[key] for session in sessions if session[key])
