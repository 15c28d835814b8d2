"""Money that is recorded on a copy of a session is entered on its original too, for that is the one which counts.

Nothing goes the other way, where the pit would see it. Nor does a write-off or a decision go over: no money moves in
them, and the pit has no say in a confidential review.
"""

from audit.core.errors import RefusedError
from audit.core.models import Account, Finding, Session
from audit.core.selectors.sessions import originals_of
from audit.core.trail import chain
from audit.review.models import Case, Payment, PaymentStep
from audit.review.selectors.originals import original_ids, same_case
from audit.review.selectors.payments import Ledger
from audit.review.services.totals import save_with_totals

_CARRIED = ("player", "patron", "kind", "amount", "date", "slip", "by")


def require_not_moved_already(case: Case, by: Account, kind: str, amount: int) -> None:
    """A copy does not show its original's payments, so someone who may know of them is stopped from repeating one."""
    if kind == Payment.Kind.WRITTEN_OFF or amount <= 0:
        return
    for original in originals_of(by, case.session):
        same = same_case(case.finding, original)
        if same is None or not same.finding.effect:
            continue
        money_has_moved = same.paid or same.recovered
        if money_has_moved and amount > abs(same.outstanding):
            raise RefusedError(
                f"This is the same play as {str(original).lower()}, where money is recorded on this finding already."
            )


def carry_payment(payment: Payment, finding: Finding) -> None:
    if payment.kind == Payment.Kind.WRITTEN_OFF:
        return
    facts = {name: getattr(payment, name) for name in _CARRIED}
    for original in _locked_originals(payment.session_id):
        case = same_case(finding, original)
        carried = Payment.objects.create(session=original, case=case, carried_from=payment, **facts)
        chain.seal("payment carried", payment.by, carried)
        save_with_totals(original)


def carry_reversal(step: PaymentStep) -> None:
    for carried in Payment.objects.filter(carried_from=step.payment).order_by("-session"):
        original = Session.objects.select_for_update().get(payments=carried)
        left = Ledger([original.pk]).entry(carried).left
        amount = min(step.amount or 0, left)
        if amount:
            same = PaymentStep.objects.create(
                payment=carried, act=step.act, amount=amount, reason=step.reason, by=step.by
            )
            chain.seal("payment reversed", step.by, same)
            save_with_totals(original)


def _locked_originals(session_id: int | None) -> list[Session]:
    """The latest first."""
    return list(Session.objects.select_for_update().filter(pk__in=original_ids(session_id)).order_by("-id"))
