"""A report's findings, as they are printed."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from audit.core.models.runs import finding_titles
from audit.reports.document.payments import remedies_of
from audit.reports.document.plain_words import citation, in_plain_words
from audit.verifying.bundle import Data, totals_of
from audit.verifying.money import Accounts, state_of
from games.findings import SEVERITIES
from games.money import format_money, parse_money
from games.rulebooks.model import BINDING


def printed_findings(sessions: Sequence[Data], key: str, currency: str) -> list[Data]:
    """Those under that key of every session."""
    rows = []
    for session in sessions:
        if session[key]:
            accounts = Accounts(session)
            rows += [_printed(session, finding, accounts, currency) for finding in session[key]]
    return rows


def _printed(session: Data, finding: Data, accounts: Accounts, currency: str) -> Data:
    effect = parse_money(finding["effect"])
    outstanding = abs(accounts.outstanding(finding["id"]))
    remedies = remedies_of(finding, accounts)
    return finding | {
        "session": session["id"],
        "table": session["table"],
        "day": date.fromisoformat(session["day"]),
        "title": finding_titles()[finding["code"]],
        "message": in_plain_words(finding, session["game"], currency),
        "citation": citation(finding),
        "state": state_of(finding),
        "size": format_money(abs(effect)) if effect else None,
        "favours_player": effect > 0,
        "progress": _progress(finding, effect, outstanding, remedies),
        "decision": finding["decisions"][-1] if finding["decisions"] else None,
        "remedies": remedies,
    }


def _progress(finding: Data, effect: int, outstanding: int, remedies: Data) -> str:
    """Where a finding that stands has got to, in a word or two."""
    if finding["corrected"]:
        return "Corrected at table"
    if state_of(finding) == "open":
        return "Still open"
    if not effect:
        return "Confirmed"
    if outstanding == abs(effect):
        return "Not recovered" if effect > 0 else "Still owed"
    if outstanding:
        return "Partly put right"
    labels: list[str] = [label for label, _ in remedies["money"]]
    return labels[0] if len(labels) == 1 else "Put right"


def printed_totals(sessions: Sequence[Data]) -> Data:
    """As on the desk, the findings that count are those which stand: the dismissed are counted apart."""
    totals = totals_of(sessions)
    return totals | {"standing": totals["open"] + totals["confirmed"]}


def largest(standing: Sequence[Data], most: int) -> list[Data]:
    """By amount, whichever way it went. Of those with none, the gravest come first."""

    def rank(finding: Data) -> tuple[int, int]:
        return -abs(parse_money(finding["effect"])), SEVERITIES.index(finding["severity"])

    return sorted(standing, key=rank)[:most]


def grave_with_no_amount(standing: Sequence[Data], shown: Sequence[Data]) -> list[list[Data]]:
    """Kind by kind, those of high severity that no ranking by amount would bring to page one."""
    by_title: dict[str, list[Data]] = {}
    shown_ids = {finding["id"] for finding in shown}
    for finding in standing:
        is_grave = finding["severity"] == SEVERITIES[0] and not parse_money(finding["effect"])
        if is_grave and finding["id"] not in shown_ids:
            by_title.setdefault(finding["title"], []).append(finding)
    return list(by_title.values())


def by_basis(standing: Sequence[Data]) -> Counter[str]:
    """Whatever the regulator's text is called, it is law."""
    return Counter("law" if finding["basis"] in BINDING else finding["basis"] for finding in standing)


def moved_beyond_findings(totals: Data) -> str | None:
    """What was paid, recovered or written off without lessening what is outstanding. With it, page one adds up."""

    def total(*names: str) -> int:
        return sum(parse_money(totals[name]) for name in names)

    put_right = total("owed_to_players", "overpaid") - total("still_owed", "still_overpaid")
    beyond = total("paid", "recovered", "written_off") - put_right
    return format_money(beyond) if beyond else None
