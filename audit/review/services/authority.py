"""Setting limits of authority, and holding back an act that is beyond one."""

from django.core.exceptions import PermissionDenied
from django.forms.models import model_to_dict

from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account, Session
from audit.core.roles import Right
from audit.core.trail import chain
from audit.review.models import Approval, ApprovalAnswer, AuthorityLimit, Case, Payment
from audit.review.selectors.authority import WAITING, covers, limit_of
from audit.review.selectors.payments import Ledger, stands, total

Act = Approval.Act

# A recovery brings money in, so it needs no second person.
ACT_OF_KIND: dict[str, str] = {Payment.Kind.PLAYER_PAID: Act.PAY, Payment.Kind.WRITTEN_OFF: Act.WRITE_OFF}
KIND_OF_ACT = {act: kind for kind, act in ACT_OF_KIND.items()}
_WHAT_WAS_ASKED = ("by", "act", "amount", "outcome", "stated", "reason", "slip", "date", "payment")


@chain.audited()
def set_limits(by: Account, amounts: dict[str, int | None], reason: str) -> None:
    """By role, where None is no limit. What waits already goes on waiting."""
    if not by.may(Right.SIGN_OFF):
        raise PermissionDenied
    if not reason.strip():
        raise RefusedError("Give the reason.")
    changed = {role: amount for role, amount in amounts.items() if amount != limit_of(role)}
    if not changed:
        raise RefusedError("These are the limits that are in force already.")
    for role, amount in changed.items():
        limit = AuthorityLimit.objects.create(role=role, amount=amount, reason=reason, by=by)
        chain.seal("limit set", by, limit)


def hold_if_beyond_limit(asked: Approval) -> Approval | None:
    """Gives the request that now waits, or None if the act may go ahead. Its session or incident is locked.

    ``asked`` is unsaved, and describes an act that has passed every other test.
    """
    limit = limit_of(asked.by.role)
    if limit is None:
        return None
    waiting = _waiting_in_the_way(asked)
    if waiting and model_to_dict(waiting, _WHAT_WAS_ASKED) == model_to_dict(asked, _WHAT_WAS_ASKED):
        beyond_still = not covers(limit, asked.total)
        return waiting if beyond_still else None
    if waiting and not covers(limit, max(asked.total, waiting.total)):
        raise ConflictError(
            f"A request by {waiting.by} waits for a second person. It must be answered or withdrawn first."
        )
    if covers(limit, asked.total):
        return None
    asked.limit = limit
    if asked.case:
        asked.finding = asked.case.finding
        asked.decision_id = asked.case.decision_id
        asked.put_right = asked.case.paid + asked.case.recovered + asked.case.written_off
    asked.save()
    chain.seal("approval asked", asked.by, asked, kind="incident_approval" if asked.incident_id else "approval")
    return asked


def _waiting_in_the_way(asked: Approval) -> Approval | None:
    """A finding or an incident has one request at a time, so that several cannot add up unseen."""
    if asked.incident_id:
        return Approval.objects.filter(WAITING, incident=asked.incident_id).first()
    waiting = Approval.objects.filter(WAITING, session=asked.session_id)
    on_same_finding = waiting.filter(case=asked.case).first() if asked.case else None
    on_same_payment = waiting.filter(payment=asked.payment).first() if asked.payment else None
    return on_same_finding or on_same_payment


def append_answer(approval: Approval, by: Account | None, outcome: str, reason: str) -> None:
    answer = ApprovalAnswer.objects.create(approval=approval, outcome=outcome, reason=reason, by=by)
    chain.seal(f"request {outcome}", by, answer)


def lapse_overtaken(session: Session, ledger: Ledger) -> None:
    """Nobody may approve an act on facts that have changed since it was asked for."""
    for approval in session.approvals.filter(WAITING).select_related("case__finding", "finding", "payment"):
        change = _change_since(approval, ledger)
        if change:
            append_answer(approval, None, ApprovalAnswer.Outcome.LAPSED, change)


def _change_since(approval: Approval, ledger: Ledger) -> str:
    if approval.payment:
        entry = ledger.entry(approval.payment)
        with_no_finding = entry.unsettled if approval.act == Act.LET_STAND else entry.excess
        if with_no_finding != approval.amount:
            return "The money with no finding has changed."
    if approval.case and approval.act != Act.LET_STAND:
        return _change_in_finding(approval, approval.case, ledger)
    return ""


def _change_in_finding(approval: Approval, case: Case, ledger: Ledger) -> str:
    then = approval.finding or case.finding
    now = case.finding
    if not case.current or (then.effect, then.corrected) != (now.effect, now.corrected):
        return "The session was checked again, and the finding is no longer the same."
    if approval.outcome and case.decision_id != approval.decision_id:
        return "The finding was decided meanwhile."
    if not approval.outcome and not stands(case):
        return "The finding was dismissed meanwhile."
    if total(ledger.on(case)) != approval.put_right:
        return "The money recorded on the finding has changed."
    return ""
