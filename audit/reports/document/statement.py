"""The figures of page one that ``verify`` cannot work out from the events. They are attached as the casino's word."""

from audit.core.selectors.staff import StaffNames
from audit.reports.document.coaching import coaching_in
from audit.reports.document.controls import Controls
from audit.reports.document.error_rate import last_period, rate_in
from audit.reports.document.plan import against_plan, picks_in
from audit.reports.models import Report
from audit.verifying.bundle import Data

_NOTE = "The casino's own statement, from its records when the report was made. Verifying does not work it out again."


def statement_of(report: Report, names: StaffNames, controls: Controls) -> Data:
    """What is left out is null.

    The pit may read a report that has no patterns. Such a report says nothing of play outside its own sessions, which
    may be confidential or be made so later.
    """
    sessions = report.sessions.all()
    own_rate = rate_in(sessions)
    statement: Data = {
        "note": _NOTE,
        "error_rate": own_rate,
        "last_period": None,
        "plan": None,
        "picks": None,
        "coaching": coaching_in(report, names),
        **controls.statement,
    }
    first_day = report.first_day
    last_day = report.last_day
    if report.patterns and first_day and last_day:
        statement["last_period"] = last_period(report, first_day, last_day, own_rate)
        statement["plan"] = against_plan(report, first_day, last_day, names)
        statement["picks"] = picks_in(report, first_day, last_day, names)
    return statement
