"""The columns of an exported list, each with how its cell is read from a row."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import partial
from typing import Any

from audit.core.models import Account, Finding, Session
from audit.core.roles import Right
from audit.core.selectors.staff import StaffNames
from games.money import format_money

Columns = Mapping[str, Callable[[Any], object]]


def _money(cents: int | None) -> Decimal | None:
    return None if cents is None else Decimal(format_money(cents))


def _of_decision(finding: Finding, field: str) -> Any:
    return getattr(finding.case.decision, field, None)


def _not_checked(session: Session) -> str:
    if session.emptied:
        return ""
    if session.run is None:
        return "everything"
    return ", ".join(entry["check"] for entry in session.run.not_checked)


def _dealer_actions(finding: Finding) -> str:
    return ", ".join(sorted({action.kind for action in finding.case.dealer_actions.all()}))


SESSION_COLUMNS: dict[str, Callable[[Session], object]] = {
    "session": lambda session: session.pk,
    "table": lambda session: session.table,
    "pit": lambda session: session.table and session.table.pit,
    "game": lambda session: session.game,
    "gaming_day": lambda session: session.day,
    "shift": lambda session: session.shift,
    "opened": lambda session: session.opened,
    "ended": lambda session: session.ended,
    "status": lambda session: session.status,
    "verdict": lambda session: "emptied" if session.emptied else session.run and session.run.verdict,
    "not_checked": _not_checked,
    "rulebook": lambda session: session.run and session.run.rules,
    "rolls": lambda session: session.run and session.run.rolls,
    "findings": lambda session: session.finding_count,
    "open": lambda session: session.open_count,
    "dismissed": lambda session: session.dismissed_count,
    "still_owed": lambda session: _money(session.still_owed),
    "still_overpaid": lambda session: _money(session.still_overpaid),
    "review": lambda session: "emptied" if session.emptied else session.review,
    "paid_with_no_finding": lambda session: _money(session.paid_with_no_finding),
    "recovered_with_no_finding": lambda session: _money(session.recovered_with_no_finding),
    "copy_of": lambda session: getattr(session, "copy_of", None),
}
# What the check found is for those who may read findings. They alone get a column that is not listed here.
_SENDERS_COLUMNS = (
    *("session", "table", "pit", "game", "gaming_day", "shift", "opened", "ended"),
    *("status", "not_checked", "rulebook", "rolls", "review", "copy_of"),
)
_SUMMED_COLUMNS = (
    *("rolls", "findings", "open", "dismissed", "still_owed", "still_overpaid"),
    *("paid_with_no_finding", "recovered_with_no_finding"),
)

_FINDING_COLUMNS: dict[str, Callable[[Finding], object]] = {
    "finding": lambda finding: finding.pk,
    "session": lambda finding: finding.session_id,
    "table": lambda finding: finding.session.table,
    "gaming_day": lambda finding: finding.session.day,
    "shift": lambda finding: finding.session.shift,
    "time": lambda finding: finding.time,
    "line": lambda finding: finding.line,
    "code": lambda finding: finding.code,
    "severity": lambda finding: finding.severity,
    "player": lambda finding: finding.player,
    "patron": lambda finding: finding.patron,
    "dealer": lambda finding: finding.staff,
    "wagers": lambda finding: ", ".join(finding.wagers),
    "expected": lambda finding: _money(finding.expected),
    "recorded": lambda finding: _money(finding.recorded),
    "effect": lambda finding: _money(finding.effect),
    "corrected": lambda finding: "yes" if finding.corrected else "no",
    "outstanding": lambda finding: _money(finding.case.outstanding),
    "rule": lambda finding: finding.rule,
    "basis": lambda finding: finding.basis,
    "reference": lambda finding: finding.reference,
    "message": lambda finding: finding.message,
    "note": lambda finding: finding.note,
    "camera": lambda finding: finding.case.camera,
    "time_code": lambda finding: finding.case.time_code,
    "state": lambda finding: finding.case.state,
    "reason": lambda finding: _of_decision(finding, "reason"),
    "remedy": lambda finding: _of_decision(finding, "remedy"),
    "remedy_amount": lambda finding: _money(_of_decision(finding, "amount")),
    "decided_by": lambda finding: _of_decision(finding, "by"),
    "decided": lambda finding: _of_decision(finding, "created"),
    "paid": lambda finding: _money(finding.case.paid),
    "recovered": lambda finding: _money(finding.case.recovered),
    "written_off": lambda finding: _money(finding.case.written_off),
    "dealer_actions": _dealer_actions,
    "short_number": lambda finding: finding.short_number,
}


def finding_columns() -> Columns:
    names = StaffNames()
    return {
        **_FINDING_COLUMNS,
        "dealer_name": lambda finding: names.of(finding.staff),
        "game": lambda finding: finding.session.game,
    }


def session_columns(account: Account) -> Columns:
    """A copy's figures are blank, so that a sum down a column counts its play once."""

    def cell(name: str, session: Session) -> object:
        withheld = name not in _SENDERS_COLUMNS and not account.may(Right.READ_FINDINGS)
        counted_elsewhere = name in _SUMMED_COLUMNS and getattr(session, "copy_of", None)
        return None if withheld or counted_elsewhere else SESSION_COLUMNS[name](session)

    return {name: partial(cell, name) for name in SESSION_COLUMNS}
