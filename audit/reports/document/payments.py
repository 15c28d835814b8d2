"""A report's payments and what was done about dealers: as its attachments hold them, and as its pages show them."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from django.utils import timezone

from audit.core.models import Session
from audit.core.models.evidence import Evidence
from audit.review.models import DealerAction, Payment, PaymentStep
from audit.review.selectors.approvers import Approvers
from audit.review.selectors.payments import Entry, Ledger
from audit.verifying.bundle import Data
from audit.verifying.money import Accounts
from games.money import format_money, parse_money


def payments_by_session(sessions: Sequence[Session], approvers: Approvers) -> dict[int | None, list[Data]]:
    payments = defaultdict(list)
    for entry in Ledger([session.pk for session in sessions]).entries:
        payments[entry.payment.session_id].append(attached_payment(entry, approvers))
    return payments


def dealer_actions_by_case(sessions: Sequence[Session]) -> dict[int, list[Data]]:
    actions = defaultdict(list)
    for action in DealerAction.objects.filter(case__session__in=sessions).select_related("by").order_by("id"):
        actions[action.case_id].append(_dealer_action(action))
    return actions


def remedies_of(finding: Data, accounts: Accounts) -> Data:
    """What is printed under its decision. ``accounts`` are those of its session."""
    totals: dict[str, int] = defaultdict(int)
    for payment in accounts.sums[finding["id"]].values():
        totals[Payment.Kind(payment.kind).label] += payment.amount
    money = [(label, format_money(cents)) for label, cents in totals.items() if cents]
    left = abs(accounts.outstanding(finding["id"]))
    dealer_actions = [DealerAction.Kind(action["kind"]).label for action in finding["dealer_actions"]]
    return {
        "money": money,
        "left": format_money(left) if money and left else None,
        "dealer": list(dict.fromkeys(dealer_actions)),
    }


def payment_rows(sessions: Sequence[Data]) -> list[Data]:
    rows = []
    for session in sessions:
        accounts = Accounts(session)
        findings = {finding["id"]: finding for finding in (*session["findings"], *session["earlier_findings"])}
        for payment in session["payments"]:
            unsettled = accounts.unsettled[payment["id"]]
            shown = {
                "session": session["id"],
                "table": session["table"],
                "label": Payment.Kind(payment["kind"]).label,
                "date": date.fromisoformat(payment["date"]),
                "finding": findings.get(payment["finding"]),
                "unsettled": format_money(unsettled) if unsettled else None,
                "steps": [step | {"label": PaymentStep.Act(step["act"]).label} for step in payment["steps"]],
            }
            rows.append(payment | shown)
    return rows


def is_wholly_reversed(payment: Data) -> bool:
    reversals = [step for step in payment["steps"] if step["act"] == PaymentStep.Act.REVERSED]
    return sum(parse_money(step["amount"]) for step in reversals) == parse_money(payment["amount"])


def dealer_action_rows(findings: Sequence[Data]) -> list[Data]:
    rows = []
    for finding in findings:
        for action in finding["dealer_actions"]:
            rows.append(action | {"label": DealerAction.Kind(action["kind"]).label, "finding": finding})
    return rows


def attached_payment(entry: Entry, approvers: Approvers) -> Data:
    """A share is given as what it now comes to: its steps moved no money."""
    payment = entry.payment
    steps = [] if payment.is_share else entry.steps
    return {
        "id": payment.pk,
        "kind": payment.kind,
        "amount": format_money(entry.shown_amount),
        "date": payment.date.isoformat(),
        "slip": payment.slip or None,
        "player": payment.player,
        "patron": payment.patron,
        "finding": entry.case and entry.case.finding_id,
        "by": str(payment.by),
        "approved_by": approvers.of_payment(payment),
        "time": _time_of(payment),
        "steps": [_step(step, approvers) for step in steps],
    }


def _step(step: PaymentStep, approvers: Approvers) -> Data:
    return {
        "act": step.act,
        "amount": None if step.amount is None else format_money(step.amount),
        "reason": step.reason,
        "by": step.by and str(step.by),
        "approved_by": approvers.of_step(step),
        "time": _time_of(step),
    }


def _dealer_action(action: DealerAction) -> Data:
    return {
        "kind": action.kind,
        "staff": action.staff,
        "note": action.note,
        "by": str(action.by),
        "time": _time_of(action),
    }


def _time_of(row: Evidence) -> str:
    return timezone.localtime(row.created).isoformat()
