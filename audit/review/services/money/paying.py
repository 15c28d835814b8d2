"""Recording a payment, reversing it, and settling one that has no finding.

None of these changes a decision, so each may be done after the sign-off, and leaves it standing.
"""

import datetime
from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account, Session
from audit.core.roles import Right
from audit.core.services import reviewers
from audit.core.trail import chain
from audit.review.claims import claims
from audit.review.models import Approval, Case, Payment, PaymentStep
from audit.review.selectors.payments import Entry, Ledger, given_up, kinds_for, stands
from audit.review.services.authority import ACT_OF_KIND, hold_if_beyond_limit
from audit.review.services.money import carrying
from audit.review.services.totals import save_with_totals
from games.money import format_money

Act = PaymentStep.Act


@chain.audited()
def pay(
    case: Case,
    by: Account,
    *,
    kind: str,
    amount: int,
    slip: str = "",
    date: datetime.date | None = None,
    approved: bool = False,
) -> Payment | Approval:
    """Beyond their limit it gives the request that waits, unless a second person has ``approved`` it."""
    session = _lock_checked(case.session, by)
    case = Case.objects.select_related("finding").get(pk=case.pk)
    _require_takes_payment(case, by, kind)
    require_positive(amount)
    if case.finding.effect and amount > abs(case.outstanding):
        left = format_money(abs(case.outstanding))
        raise RefusedError(f"Only {left} is outstanding on this finding, and {format_money(amount)} is more than that.")
    carrying.require_not_moved_already(case, by, kind, amount)
    claims().require_not_on_an_incident(case, by, kind)
    if date:
        _require_possible_date(date, session)
    if kind in ACT_OF_KIND and not approved:
        in_all = case.paid + case.written_off + amount
        asked = Approval(
            session=session, case=case, by=by, act=ACT_OF_KIND[kind], amount=amount, total=in_all, slip=slip, date=date
        )
        waiting = hold_if_beyond_limit(asked)
        if waiting:
            return waiting
    payment = append_payment(case, by, kind=kind, amount=amount, slip=slip, date=date or timezone.localdate())
    save_with_totals(session)
    return payment


@chain.audited()
def reverse(payment: Payment, by: Account, *, reason: str, amount: int | None = None) -> None:
    """It was entered in error, or the money went back. With no amount, all that is left of it is reversed."""
    if payment.session is None:
        claims().reverse(payment, by, reason, amount)
        return
    session = _lock_checked(payment.session, by)
    entry = _entry_to_change(payment, by, reason)
    append_step(payment, by, Act.REVERSED, amount=to_reverse(entry, amount), reason=reason)
    save_with_totals(session)


def to_reverse(entry: Entry, amount: int | None) -> int:
    if amount is None:
        return entry.left
    require_positive(amount)
    if amount > entry.left:
        raise RefusedError(f"Only {format_money(entry.left)} of it is left to reverse.")
    return amount


def require_changeable(entry: Entry, reason: str) -> None:
    if entry.payment.is_share:
        raise RefusedError("It was recorded on a linked incident, so it is changed there.")
    if not reason.strip():
        raise RefusedError("Give the reason.")
    if not entry.left:
        raise ConflictError("It has been reversed already.")


@chain.audited()
def settle(
    payment: Payment, by: Account, *, reason: str, to: Case | None = None, approved: bool = False
) -> Approval | None:
    """Put money that has no finding against the finding ``to``, or else accept that it stays as it is.

    Beyond their limit it gives the request that waits, unless a second person has ``approved`` it.
    """
    if payment.session is None:
        raise RefusedError("It was made on an incident, and needs no finding. To count it against one, link the two.")
    session = _lock_checked(payment.session, by)
    entry = _entry_to_change(payment, by, reason)
    if to:
        to = Case.objects.select_related("finding").get(pk=to.pk)
        _require_movable(entry, to, by)
    elif not entry.unsettled:
        raise ConflictError("Nothing of it is left to settle.")
    waiting = None if approved else _hold_settlement(entry, to, by, reason)
    if waiting:
        return waiting
    if to:
        append_step(payment, by, Act.MOVED, case=to, reason=reason)
    else:
        append_step(payment, by, Act.LET_STAND, amount=entry.unsettled, reason=reason)
    save_with_totals(session)
    return None


def _hold_settlement(entry: Entry, to: Case | None, by: Account, reason: str) -> Approval | None:
    """Moving a payment pays its new finding, and letting one stand writes it off."""
    payment = entry.payment
    if to and payment.kind not in ACT_OF_KIND:
        return None
    ledger = Ledger([payment.session_id])
    asked = Approval(session_id=payment.session_id, payment=payment, by=by, reason=reason)
    if to:
        asked.act = Approval.Act.MOVE
        asked.case = to
        asked.amount = entry.left
        asked.total = given_up(ledger.on(to)) + entry.left
    else:
        on_its_finding = ledger.on(entry.case) if entry.case else [entry]
        standing_already = sum(other.excess - other.unsettled for other in on_its_finding)
        asked.act = Approval.Act.LET_STAND
        asked.case = entry.case
        asked.amount = entry.unsettled
        asked.total = standing_already + entry.unsettled
    return hold_if_beyond_limit(asked)


def append_payment(case: Case, by: Account, **facts: Any) -> Payment:
    finding = case.finding
    payment = Payment.objects.create(
        session_id=case.session_id, case=case, player=finding.player, patron=finding.patron, by=by, **facts
    )
    chain.seal(payment.get_kind_display().lower(), by, payment)
    carrying.carry_payment(payment, finding)
    return payment


def append_step(payment: Payment, by: Account | None, act: PaymentStep.Act, **facts: Any) -> None:
    step = PaymentStep.objects.create(payment=payment, act=act, by=by, **facts)
    chain.seal(f"payment {act.replace('_', ' ')}", by, step)
    if act == Act.REVERSED:
        carrying.carry_reversal(step)


def require_right_way(kind: str, effect: int) -> None:
    if kind not in kinds_for(effect):
        gained_or_lost = "gained" if effect > 0 else "lost"
        raise RefusedError(f"The player {gained_or_lost} by it, so that remedy goes the wrong way.")


def _lock_checked(session: Session, by: Account) -> Session:
    claims().lock_play(session.pk)
    session = reviewers.lock_for_review(session, by)
    if session.pending:
        raise ConflictError("The session is being checked again, which may change what is owed. Try again in a moment.")
    return session


def _require_movable(entry: Entry, to: Case, by: Account) -> None:
    if to.session_id != entry.payment.session_id:
        raise RefusedError("A payment can be put only against a finding of its own session.")
    if entry.excess != entry.left:
        raise ConflictError("Some or all of it is for its own finding. Reverse the rest, and record that on the other.")
    _require_takes_payment(to, by, entry.payment.kind)


def _entry_to_change(payment: Payment, by: Account, reason: str) -> Entry:
    entry = Ledger([payment.session_id]).entry(payment)
    if entry.case:
        _require_overseer_if_escalated(entry.case, by)
    require_changeable(entry, reason)
    return entry


def _require_takes_payment(case: Case, by: Account, kind: str) -> None:
    _require_overseer_if_escalated(case, by)
    if not case.current:
        raise ConflictError("The session's latest run no longer finds this. Record it on a finding of that run.")
    if not stands(case):
        why = "corrected at the table" if case.finding.corrected else "dismissed"
        raise RefusedError(f"The finding was {why}, so nothing is outstanding on it.")
    require_right_way(kind, case.finding.effect)
    if case.finding.effect and not case.outstanding:
        raise RefusedError("Nothing is outstanding on this finding. If an earlier entry was wrong, reverse it first.")


def _require_overseer_if_escalated(case: Case, by: Account) -> None:
    if case.escalated and not by.may(Right.OVERSEE):
        raise PermissionDenied("It was escalated, so surveillance or compliance records its money.")


def require_positive(amount: int) -> None:
    if amount <= 0:
        raise RefusedError("The amount must be more than nothing.")


def require_date_has_come(date: datetime.date) -> None:
    if date > timezone.localdate():
        raise RefusedError("That date has not come yet. Record the money once it has moved.")


def _require_possible_date(date: datetime.date, session: Session) -> None:
    require_date_has_come(date)
    if session.opened and date < session.day:
        raise RefusedError(f"That date is before the play, which was on {session.day:%d %B %Y}.")
