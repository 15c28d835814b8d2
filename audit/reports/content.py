"""What an audit report says."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from django.conf import settings
from django.template.loader import render_to_string

from audit.models import Finding, Record, Report, Session
from games.rulebooks.model import BASES


def report_html(report: Report, sessions: Sequence[Session]) -> str:
    runs = [session.run for session in sessions if session.run]
    findings = defaultdict(list)
    for finding in Finding.objects.filter(session__in=sessions, case__current=True).select_related(
        "case__decision__by"
    ):
        findings[finding.session_id].append(finding)
    records = (
        Record.objects.select_related("log").defer("events", "log__content").in_bulk([run.record_id for run in runs])
    )
    verdicts = Counter(session.run.verdict if session.run else "failed" for session in sessions)
    bases = Counter(finding.basis for each in findings.values() for finding in each)
    context = {
        "report": report,
        "casino": settings.CASINO_NAME,
        "sample_data": settings.SAMPLE_DATA,
        "paper": settings.PAPER,
        "time_zone": settings.TIME_ZONE,
        "verdict": next(each for each in ("findings", "failed", "incomplete", "compliant") if verdicts[each]),
        "verdicts": dict(verdicts),
        "bases": {basis: bases[basis] for basis in reversed(BASES) if bases[basis]},
        "totals": {
            name: sum(getattr(run, name) for run in runs)
            for name in ("rolls", "finding_count", "owed_to_players", "overpaid")
        },
        "with_gaps": sum(not session.run or bool(session.run.not_checked) for session in sessions),
        "sections": [
            {
                "session": session,
                "run": session.run,
                "record": records[session.run.record_id] if session.run else None,
                "findings": findings[session.pk],
            }
            for session in sessions
        ],
    }
    return render_to_string("reports/audit.html", context)
