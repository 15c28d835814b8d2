"""A report's lists for a spreadsheet. They follow from findings.json alone, so verifying writes them again."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from audit.verifying.money import Accounts, state_of, sum_of
from audit.verifying.spreadsheet import as_csv, kept_as_text
from games.money import format_money

Data = dict[str, Any]

# Any change to a column needs a new edition, and the old ones must stay. Edition 2 says where each wager lay.
EDITION = 2
FINDINGS = "findings.csv"
PAYMENTS = "payments.csv"
SESSIONS = "sessions.csv"
NOT_CHECKED = "not-checked.csv"
REVISIONS = "revisions.csv"
DEALER_ACTIONS = "dealer-actions.csv"


class Sheet(NamedTuple):
    description: str
    columns: str  # after those that name the session
    rows_of: Callable[[Data], Iterable[Data]]  # of one session


def edition_for(sessions: Sequence[Data]) -> int:
    """The earliest that can say all that they hold, so that as many releases as possible can verify it."""
    has_spots = any("spot" in finding for session in sessions for finding in _every_finding(session))
    return 2 if has_spots else 1


def list_of(name: str, sessions: Sequence[Data], edition: int | None = None) -> bytes:
    sheet = SHEETS[name]
    if name == FINDINGS and (edition or edition_for(sessions)) >= 2:
        sheet = sheet._replace(columns=f"{sheet.columns} spot wagers")
    return as_csv(_cells(sheet, sessions))


def _cells(sheet: Sheet, sessions: Sequence[Data]) -> Iterator[list[object]]:
    columns = sheet.columns.split()
    yield ["session", "table", "gaming_day", *columns]
    for session in sessions:
        for row in sheet.rows_of(session):
            yield [session["id"], session["table"], session["day"], *(row[column] for column in columns)]


def _findings(session: Data) -> Iterator[Data]:
    accounts = Accounts(session)
    for check, key in (("latest", "findings"), ("earlier", "earlier_findings")):
        for finding in session[key]:
            decision = finding["decisions"][-1] if finding["decisions"] else {}
            yield finding | {
                "finding": finding["short_number"],
                "check": check,
                "spot": kept_as_text(finding.get("spot")),
                "wagers": ", ".join(finding["wagers"]),
                "state": state_of(finding) if finding["current"] else "superseded",
                "expected": _figure(finding["expected"]),
                "recorded": _figure(finding["recorded"]),
                "effect": _figure(finding["effect"]),
                "outstanding": _money(accounts.outstanding(finding["id"])),
                "corrected": _yes_or_no(finding["corrected"]),
                "decided_by": decision.get("by"),
                "approved_by": decision.get("approved_by"),
                "decided": decision.get("time"),
                "reason": decision.get("reason"),
            }


def _payments(session: Data) -> Iterator[Data]:
    accounts = Accounts(session)
    numbers = {finding["id"]: finding["short_number"] for finding in _every_finding(session)}
    for payment in session["payments"]:
        yield payment | {
            "finding": numbers.get(payment["finding"]),
            "amount": _figure(payment["amount"]),
            "less_reversals": _money(sum_of(payment).amount),
            "unsettled": _money(accounts.unsettled[payment["id"]]),
            "since_then": "; ".join(map(_step_in_words, payment["steps"])),
        }


def _step_in_words(step: Data) -> str:
    parts = (step["act"].replace("_", " "), step["amount"], step["by"], step["time"], step["reason"])
    return ", ".join(part for part in parts if part)


def _session(session: Data) -> Iterator[Data]:
    states = [state_of(finding) for finding in session["findings"]]
    rulebook = session["rulebook"] or {}
    row = session | {
        "verdict": session["verdict"] or "not checked",
        "not_checked": ", ".join(entry["check"] for entry in session["not_checked"]),
        "open": states.count("open"),
        "confirmed": states.count("confirmed"),
        "dismissed": states.count("dismissed"),
        "rulebook": rulebook.get("name"),
        "rulebook_version": rulebook.get("version"),
        "sent_back": _yes_or_no(session["sent_back"]),
        "revisions": len(session["revisions"]),
    }
    if session.get("emptied"):
        row |= {"verdict": "emptied", "review": "emptied", "not_checked": ""}
    yield row


def _not_checked(session: Data) -> Iterator[Data]:
    if session.get("emptied"):
        return
    if session["verdict"] is None:
        yield {"check": "everything", "count": None, "reason": session["failure"]}
    yield from session["not_checked"]


def _revisions(session: Data) -> list[Data]:
    revisions: list[Data] = session["revisions"]
    return revisions if len(revisions) > 1 else []


def _dealer_actions(session: Data) -> Iterator[Data]:
    for finding in _every_finding(session):
        for action in finding["dealer_actions"]:
            yield action | {"finding": finding["short_number"]}


def _every_finding(session: Data) -> list[Data]:
    return [*session["findings"], *session["earlier_findings"]]


def _figure(amount: str | None) -> Decimal | None:
    """As text, a negative amount would be taken for a formula."""
    return None if amount is None else Decimal(amount)


def _money(cents: int) -> Decimal:
    return Decimal(format_money(cents))


def _yes_or_no(fact: bool) -> str:
    return "yes" if fact else "no"


SHEETS = {
    FINDINGS: Sheet(
        "Every finding, for a spreadsheet",
        "finding time line check state severity code message expected recorded effect outstanding corrected "
        "player patron staff staff_name wager number rule basis reference note added_by "
        "decided_by approved_by decided reason",
        _findings,
    ),
    PAYMENTS: Sheet(
        "Every payment and write-off, for a spreadsheet",
        "finding date kind amount less_reversals unsettled player patron slip by approved_by since_then",
        _payments,
    ),
    SESSIONS: Sheet(
        "Every session, for a spreadsheet",
        "game opened ended verdict failure not_checked rolls open confirmed dismissed rulebook rulebook_version "
        "engine outdated remark review completed_by signed_off_by sent_back revisions",
        _session,
    ),
    NOT_CHECKED: Sheet("All that was not checked, for a spreadsheet", "check count reason", _not_checked),
    REVISIONS: Sheet(
        "Every revision of a revised log, for a spreadsheet",
        "revision time by reason log log_sha256 finding_count",
        _revisions,
    ),
    DEALER_ACTIONS: Sheet(
        "Every action on a dealer that a finding notes, for a spreadsheet",
        "finding time kind staff by note",
        _dealer_actions,
    ),
}
