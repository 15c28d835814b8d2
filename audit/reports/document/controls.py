"""What a period's report states of the duties that fall on every table, whether or not its play was recorded."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from django.utils import timezone

from audit.core.calendar import start_of
from audit.custody.selectors.summary import summary
from audit.jurisdictions.selectors import spans
from audit.reports.document.incidents import incident_figures, incidents_in
from audit.reports.models import Report
from audit.reports.selectors import table_codes_of
from audit.verifying.bundle import Data
from games.custody.breaches import ALL_CODES
from games.custody.entries import TITLES


@dataclass
class Controls:
    statement: Data = field(default_factory=lambda: {"jurisdictions": None, "incidents": None, "custody": None})
    # What the figures come from
    incident_ids: set[int] = field(default_factory=set)
    session_ids: set[int] = field(default_factory=set)


def controls_of(report: Report) -> Controls:
    """A report on chosen sessions has none."""
    first_day = report.first_day
    last_day = report.last_day
    if not (first_day and last_day):
        return Controls()
    moneys = incidents_in(report, first_day, last_day)
    statement = {
        "jurisdictions": _jurisdictions(start_of(first_day), start_of(last_day + timedelta(days=1))),
        "incidents": incident_figures(moneys),
        "custody": _custody(report, first_day, last_day),
    }
    return Controls(
        statement,
        incident_ids={money.incident.pk for money in moneys},
        session_ids={case.session_id for money in moneys for case in money.cases},
    )


def _jurisdictions(start: datetime, end: datetime) -> list[Data]:
    in_force = []
    for span in spans():
        is_over = span.end is not None and span.end <= start
        is_later = span.start is not None and span.start >= end
        if not (is_over or is_later):
            jurisdiction = span.jurisdiction
            began = span.start if span.start and span.start > start else None
            in_force.append(
                {
                    "name": jurisdiction.name,
                    "title": jurisdiction.title,
                    "version": span.version.number if span.version else None,
                    "from": timezone.localtime(began).isoformat() if began else None,
                    "figures": len(jurisdiction.figures),
                    "assumed": sum(figure.basis == "assumed" for figure in jurisdiction.figures),
                    "note": jurisdiction.note,
                }
            )
    return in_force


def _custody(report: Report, first_day: date, last_day: date) -> Data:
    reader = report.schedule.made_by if report.schedule else report.asked_by
    custody = summary(reader, first_day, last_day, tables=table_codes_of(report))
    breaches = [{"code": code, "title": ALL_CODES[code].title} | states for code, states in custody["breaches"].items()]
    events = custody["events"]
    return custody | {
        "steps": [{"event": event, "title": title, "count": events.get(event, 0)} for event, title in TITLES.items()],
        "breaches": breaches,
        "standing": sum(row["open"] + row["confirmed"] for row in breaches),
        "open": sum(row["open"] for row in breaches),
    }
