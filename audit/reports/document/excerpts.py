"""What is printed of each list that grows with the casino. A list that is cut short is attached whole."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from audit.reports.document import stated_lists
from audit.reports.document.findings import largest
from audit.review.models import DealerAction
from audit.verifying import lists
from audit.verifying.attachments import Deflated, deflated
from audit.verifying.bundle import Data, with_play
from games.findings import SEVERITIES
from games.money import format_money, parse_money

MOST_STANDING = 200
MOST_ROWS = 100  # of most other lists
MOST_ASIDE = 50  # of those that count for nothing, or whose rows are long
MOST_QUOTAS = 12
MOST_SHORT = 10  # who are named as short of audits, in each of a quota's periods

Rank = Callable[[Data], Any]  # the least is the most serious


@dataclass
class Excerpt:
    rows: list[Data]  # in the order of the whole list
    left_out: list[Data]
    file: str  # that has them all
    chosen: str  # how, in words

    @property
    def total(self) -> int:
        return len(self.rows) + len(self.left_out)


@dataclass
class Printed:
    lists: dict[str, Any] = field(default_factory=dict)
    cut_short: set[str] = field(default_factory=set)  # the files of those that are

    def __getitem__(self, name: str) -> Any:
        return self.lists[name]

    def excerpt(self, rows: Sequence[Data], most: int, rank: Rank, file: str, chosen: str) -> Excerpt:
        places = sorted(range(len(rows)), key=lambda place: rank(rows[place]))
        kept = [rows[place] for place in sorted(places[:most])]
        left_out = [rows[place] for place in places[most:]]
        if left_out:
            self.cut_short.add(file)
        return Excerpt(kept, left_out, file, chosen)


def excerpts_of(content: Data) -> Printed:
    printed = Printed()
    _add_findings(printed, content)
    _add_sessions(printed, content)
    _add_what_was_done(printed, content)
    _add_plan(printed, content["statement"])
    if content["patterns"]:
        add_patterns(printed, content["patterns"])
    return printed


def sheets_for(printed: Printed, content: Data, sessions: Sequence[Data], *, draft: bool) -> list[Deflated]:
    """An issued report has its findings for a spreadsheet, however few they are."""
    names = printed.cut_short if draft else printed.cut_short | {lists.FINDINGS}
    sheets = []
    for name, sheet in lists.SHEETS.items():
        if name in names:
            sheets.append(deflated(name, lists.list_of(name, sessions), sheet.description))
            sheets[-1].require_readable()
    for name, stated in stated_lists.SHEETS.items():
        if name in names:
            sheets.append(deflated(name, stated_lists.list_of(name, content), stated.description))
    return sheets


def _add_findings(printed: Printed, content: Data) -> None:
    chosen = "the most serious by severity and then amount, with the largest amounts and the worst of each kind"
    for name, most in (("standing", MOST_STANDING), ("dismissed", MOST_ASIDE), ("earlier_findings", MOST_ASIDE)):
        rank = rank_among(content[name], most)
        printed.lists[name] = printed.excerpt(content[name], most, rank, lists.FINDINGS, chosen)
    printed.lists["not_printed"] = _in_summary(printed["standing"].left_out)


def rank_among(findings: Sequence[Data], most: int) -> Rank:
    """Many small payouts of high severity must crowd out neither a large sum nor a fault that has no amount."""
    worst_of_kind: dict[str, Data] = {}
    for finding in sorted(findings, key=_seriousness):
        worst_of_kind.setdefault(finding["code"], finding)
    always = {finding["id"] for finding in (*largest(findings, most // 10), *worst_of_kind.values())}
    return lambda finding: (not finding["current"], finding["id"] not in always, _seriousness(finding))


def _seriousness(finding: Data) -> tuple[int, int]:
    return SEVERITIES.index(finding["severity"]), -_size(finding["effect"])


def _in_summary(findings: Sequence[Data]) -> Data:
    by_severity = Counter(finding["severity"] for finding in findings)
    most = max((_size(finding["effect"]) for finding in findings), default=0)
    return {
        "by_severity": [(severity, by_severity[severity]) for severity in SEVERITIES if by_severity[severity]],
        "largest": format_money(most) if most else None,
    }


def _add_sessions(printed: Printed, content: Data) -> None:
    sessions = content["sessions"]
    unchecked = [session for session in with_play(sessions) if not session["verdict"]]
    printed.lists |= {
        "sessions": printed.excerpt(
            sessions,
            MOST_ROWS,
            _rank_of_session,
            lists.SESSIONS,
            "first those not checked or waiting to be checked again, then those with the most findings",
        ),
        "unchecked": printed.excerpt(unchecked, MOST_ASIDE, _in_order, lists.NOT_CHECKED, "the earliest"),
        "gaps": printed.excerpt(
            content["gaps"], MOST_ASIDE, _in_order, lists.NOT_CHECKED, "those in the most sessions"
        ),
        "revised": printed.excerpt(
            content["revised"], MOST_ASIDE, _findings_gone, lists.REVISIONS, "those whose revisions took most findings"
        ),
        "coverage": printed.excerpt(
            content["coverage"],
            MOST_ROWS,
            lambda table: (bool(table["sessions"]), -table["totals"]["standing"]),
            stated_lists.TABLES,
            "first those with no record, then those with the most findings",
        ),
    }


def _rank_of_session(session: Data) -> tuple[object, ...]:
    return (
        session["verdict"] is not None,
        not session["outdated"],
        -session["totals"]["standing"],
        session["emptied"] or not session["not_checked"],
        session["review"] == "signed_off",
    )


def _findings_gone(session: Data) -> int:
    counts: list[int] = [revision["finding_count"] or 0 for revision in session["revisions"]]
    return counts[-1] - max(counts)


def _add_what_was_done(printed: Printed, content: Data) -> None:
    printed.lists |= {
        "payments": printed.excerpt(
            content["payments"],
            MOST_ROWS,
            lambda payment: (not payment["unsettled"], -_size(payment["amount"])),
            lists.PAYMENTS,
            "first those not settled, then the largest",
        ),
        "dealer_actions": printed.excerpt(
            content["dealer_actions"],
            MOST_ASIDE,
            lambda action: (action["kind"] == DealerAction.Kind.COACHED, _seriousness(action["finding"])),
            lists.DEALER_ACTIONS,
            "first warnings and retraining, then those on the most serious findings",
        ),
        "coaching": printed.excerpt(
            content["statement"]["coaching"],
            MOST_ASIDE,
            lambda coaching: -len(coaching["findings"]),
            stated_lists.COACHING,
            "those on the most findings",
        ),
    }


def _add_plan(printed: Printed, statement: Data) -> None:
    def furthest_short(rows: Sequence[Data], most: int) -> Excerpt:
        return printed.excerpt(rows, most, lambda row: -row["needed"], stated_lists.PLAN, "those furthest short")

    def of_period(period: Data, *, alone: bool) -> Data:
        if alone:
            return period | {"printed": furthest_short(period["subjects"], MOST_ROWS)}
        short = [subject for subject in period["subjects"] if subject["needed"]]
        return period | {"printed": furthest_short(short, MOST_SHORT)}

    def of_quota(quota: Data) -> Data:
        periods = furthest_short(quota["periods"], MOST_ASIDE)
        periods.rows = [of_period(period, alone=periods.total == 1) for period in periods.rows]
        return quota | {"printed": periods}

    quotas = furthest_short(statement["plan"] or [], MOST_QUOTAS)
    quotas.rows = [of_quota(quota) for quota in quotas.rows]
    skips = statement["picks"]["skips"] if statement["picks"] else []
    printed.lists["plan"] = quotas
    printed.lists["skips"] = printed.excerpt(skips, MOST_ASIDE, _in_order, stated_lists.SKIPS, "the earliest")


def add_patterns(printed: Printed, patterns: Data) -> None:
    def of_section(section: Any) -> Excerpt:
        tests = [{"test": test, "p_value": test.figures["p_value"]} for test in section.tables]
        return printed.excerpt(tests, MOST_ROWS, lambda row: row["p_value"], stated_lists.FAIRNESS, "the least likely")

    printed.lists |= {
        "alerts": printed.excerpt(
            patterns["alerts"],
            MOST_ASIDE,
            lambda alert: (alert["state"] != "confirmed", alert["state"] == "dismissed"),
            stated_lists.ALERTS,
            "first those confirmed, then the least likely by chance",
        ),
        "dealers": printed.excerpt(
            patterns["dealers"],
            MOST_ROWS,
            lambda card: (-(card["low"] or 0), -card["mistakes"]),
            stated_lists.DEALERS,
            "those whose rates are most surely high",
        ),
        "sections": [(section, of_section(section)) for section in patterns["sections"]],
        "results": printed.excerpt(
            patterns["results"]["tables"],
            MOST_ROWS,
            lambda table: (not table["outside"], -_size(table["staked"])),
            stated_lists.RESULTS,
            "first those outside the range of luck, then the busiest",
        ),
    }


def _in_order(row: Data) -> int:
    """All rank alike, so the first are kept."""
    return 0


def _size(amount: str) -> int:
    return abs(parse_money(amount))
