"""Answering what waits for a second person."""

from django.core.exceptions import PermissionDenied

from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account, Session
from audit.core.services import reviewers
from audit.core.trail import chain
from audit.review.claims import claims
from audit.review.models import Approval, ApprovalAnswer, Case
from audit.review.selectors.authority import visible_approvals, why_not_to_answer
from audit.review.services import deciding
from audit.review.services.authority import KIND_OF_ACT, append_answer
from audit.review.services.money import carrying, paying
from audit.review.services.totals import save_with_totals

Act = Approval.Act
Outcome = ApprovalAnswer.Outcome


@chain.audited()
def approve(approval: Approval, by: Account, reason: str = "") -> None:
    """The act is then done in the asker's name, and is tested again as things now stand."""
    approval = _to_answer(approval, by)
    append_answer(approval, by, Outcome.APPROVED, reason)
    try:
        _carry_out(approval, by)
    except PermissionDenied:
        raise ConflictError(
            f"{approval.by} may no longer do this. Refuse the request, and do it yourself if it is right."
        ) from None


@chain.audited()
def refuse(approval: Approval, by: Account, reason: str) -> None:
    approval = _to_answer(approval, by)
    if not reason.strip():
        raise RefusedError("Say why it is refused.")
    append_answer(approval, by, Outcome.REFUSED, reason)
    if approval.session:
        save_with_totals(approval.session)


@chain.audited()
def withdraw(approval: Approval, by: Account, reason: str = "") -> None:
    """The asker may, even if a revision has since named them in the session."""
    session = Session.objects.select_for_update().filter(approvals=approval).first()
    if not visible_approvals(by).filter(pk=approval.pk, by=by).exists():
        raise PermissionDenied("Only whoever asked for it may withdraw it.")
    approval = _still_waiting(approval)
    append_answer(approval, by, Outcome.WITHDRAWN, reason)
    if session:
        save_with_totals(session)


def _to_answer(approval: Approval, by: Account) -> Approval:
    if approval.session:
        claims().lock_play(approval.session.pk)
        reviewers.lock_for_review(approval.session, by)
    else:
        claims().lock(approval.incident, by)
    approval = _still_waiting(approval)
    barred = why_not_to_answer(by, approval)
    if barred:
        raise PermissionDenied(barred)
    return approval


def _still_waiting(approval: Approval) -> Approval:
    """As it stands, once it is locked."""
    Approval.objects.select_for_update().get(pk=approval.pk)
    approval = Approval.objects.select_related("session", "case__finding", "by", "answer__by").get(pk=approval.pk)
    if approval.state != "waiting":
        raise ConflictError(f"It waits no longer. {approval.answer}.")
    return approval


def _carry_out(approval: Approval, approver: Account) -> None:
    if approval.incident:
        claims().pay_as_approved(approval, approver)
    elif approval.payment:
        to = approval.case if approval.act == Act.MOVE else None
        paying.settle(approval.payment, approval.by, reason=approval.reason, to=to, approved=True)
    elif approval.case:
        _carry_out_on(approval.case, approval, approver)


def _carry_out_on(case: Case, approval: Approval, approver: Account) -> None:
    kind = KIND_OF_ACT.get(approval.act, "")
    if kind:  # the approver may know of money on a confidential original or incident, where the asker could not
        carrying.require_not_moved_already(case, approver, kind, approval.amount)
        claims().require_not_on_an_incident(case, approver, kind)
    if approval.outcome:
        judgement = deciding.Judgement(
            outcome=approval.outcome, reason=approval.reason, remedy=kind, amount=approval.stated
        )
        deciding.decide(case, approval.by, judgement, approval.decision_id, approved=True)
    else:
        paying.pay(
            case, approval.by, kind=kind, amount=approval.amount, slip=approval.slip, date=approval.date, approved=True
        )
