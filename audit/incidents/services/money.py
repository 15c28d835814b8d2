"""Recording money on an incident, and reversing it. The records and the limits are those of findings."""

import datetime

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from audit.core.errors import RefusedError
from audit.core.models import Account
from audit.core.roles import Right
from audit.core.trail import chain
from audit.incidents.models import Incident
from audit.incidents.selectors.money import IncidentMoney, money_of
from audit.incidents.services.entries import lock
from audit.incidents.services.locking import lock_play_of
from audit.incidents.services.other_money import require_not_on_a_finding
from audit.incidents.services.sharing import settle_up
from audit.review.models import Approval, Payment, PaymentStep
from audit.review.selectors.payments import as_they_stand
from audit.review.services.authority import ACT_OF_KIND, KIND_OF_ACT, hold_if_beyond_limit
from audit.review.services.money import paying
from games.money import format_money

Kind = Payment.Kind


@chain.audited()
def pay(
    incident: Incident,
    by: Account,
    *,
    kind: str,
    amount: int,
    slip: str = "",
    date: datetime.date | None = None,
    approved: bool = False,
) -> Payment | Approval:
    """Beyond their limit it gives the request that waits, unless a second person has ``approved`` it."""
    incident = lock_money(incident, by)
    money = money_of(incident, by)
    paying.require_positive(amount)
    _require_room(money, kind, amount)
    require_not_on_a_finding(money, by, kind, amount)
    if date:
        _require_possible_date(date, incident)
    if kind in ACT_OF_KIND and not approved:
        waiting = hold_if_beyond_limit(
            Approval(
                incident=incident,
                by=by,
                act=ACT_OF_KIND[kind],
                amount=amount,
                total=money.given_up + amount,
                slip=slip,
                date=date,
                stated=money.award,
                put_right=money.given_up,
            )
        )
        if waiting:
            return waiting
    payment = Payment.objects.create(
        incident=incident,
        patron=incident.patron or None,
        kind=kind,
        amount=amount,
        slip=slip,
        date=date or timezone.localdate(),
        by=by,
    )
    chain.seal(payment.get_kind_display().lower(), by, payment, kind="incident_payment")
    settle_up(incident)
    return payment


def pay_as_approved(approval: Approval, approver: Account) -> None:
    assert approval.incident is not None
    kind = KIND_OF_ACT[approval.act]
    # The approver may know of money on a confidential finding, where the asker could not.
    money = money_of(approval.incident, approver)
    _require_room(money, kind, approval.amount)
    require_not_on_a_finding(money, approver, kind, approval.amount)
    pay(
        approval.incident,
        approval.by,
        kind=kind,
        amount=approval.amount,
        slip=approval.slip,
        date=approval.date,
        approved=True,
    )


@chain.audited()
def reverse(payment: Payment, by: Account, reason: str, amount: int | None) -> None:
    assert payment.incident is not None
    incident = lock_money(payment.incident, by)
    (entry,) = as_they_stand([payment])
    paying.require_changeable(entry, reason)
    step = PaymentStep.objects.create(
        payment=payment, act=PaymentStep.Act.REVERSED, amount=paying.to_reverse(entry, amount), reason=reason, by=by
    )
    chain.seal("payment reversed", by, step)
    settle_up(incident)


def lock_money(incident: Incident, by: Account) -> Incident:
    """Its sessions are locked first, as they are when the money is recorded on a finding."""
    lock_play_of(incident)
    incident = lock(incident, by, deciding=True)
    if not by.may(Right.OVERSEE) and money_of(incident, by).is_escalated:
        raise PermissionDenied("A linked finding was escalated, so surveillance or compliance records its money.")
    return incident


def _require_room(money: IncidentMoney, kind: str, amount: int) -> None:
    if kind == Kind.MONEY_RECOVERED:
        _require_recoverable(money, amount)
        return
    if kind == Kind.WRITTEN_OFF and money.award is None:
        raise RefusedError("A claim is not owed until it is decided, so there is nothing to write off.")
    most = money.most_to_pay
    if most is None or money.given_up + amount <= most:
        return
    left = format_money(max(0, most - money.given_up))
    so_far = f" {format_money(money.given_up)} is recorded already, here or on a finding." if money.given_up else ""
    if money.award is None:
        raise RefusedError(f"Only {left} of the claim is left to pay.{so_far} To pay more, award it in the outcome.")
    raise RefusedError(f"Only {left} of the award is owed.{so_far} To pay more, change the outcome.")


def _require_recoverable(money: IncidentMoney, amount: int) -> None:
    """Only a linked finding says how much there is to recover."""
    overpaid = [case for case in money.cases if case.finding.effect > 0 and case.state != case.State.DISMISSED]
    most = max(sum(case.finding.effect for case in overpaid), money.incident.amount or 0)
    if overpaid and money.recovered + amount > most:
        left = format_money(max(0, most - money.recovered))
        raise RefusedError(f"Only {left} is left to recover. To recover more, correct the incident's amount.")


def _require_possible_date(date: datetime.date, incident: Incident) -> None:
    paying.require_date_has_come(date)
    day = incident.day_of(incident.occurred)
    if date < day:
        raise RefusedError(f"That date is before the incident, which was on {day:%d %B %Y}.")
