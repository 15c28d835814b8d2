"""Deciding findings, and adding one by hand."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.core.exceptions import PermissionDenied

from audit.alerts import services as alerting
from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account, Finding, Session
from audit.core.models.runs import BY_HAND
from audit.core.roles import Right
from audit.core.services import reviewers
from audit.core.trail import chain
from audit.core.turns import in_turns
from audit.review.claims import claims
from audit.review.models import Approval, Case, Decision
from audit.review.selectors.authority import WAITING
from audit.review.selectors.payments import Entry, Ledger, given_up, total
from audit.review.services.authority import ACT_OF_KIND, hold_if_beyond_limit
from audit.review.services.cases import new_case, outstanding
from audit.review.services.money import carrying, remedies
from audit.review.services.totals import save_with_totals

MOST_AT_ONCE = 2000


@dataclass(frozen=True, kw_only=True)
class Judgement:
    outcome: str
    reason: str
    remedy: str = ""
    amount: int | None = None  # the total so far; by default, the finding's whole effect


class DecidedMany(NamedTuple):
    done: int
    reasons_left: list[str]  # one for each finding that was not decided, those that wait among them
    waiting: list[Approval]


@chain.audited()
def decide(
    case: Case, by: Account, judgement: Judgement, supersedes: int | None, *, approved: bool = False
) -> Decision | Approval:
    """``supersedes`` is the decision that the reviewer saw, so that nobody overwrites one unawares.

    Beyond their limit it gives the request that waits, unless a second person has ``approved`` it.
    """
    claims().lock_play(case.session_id)
    session = reviewers.lock_for_review(case.session, by)
    case = Case.objects.select_related("finding", "decision__by").get(pk=case.pk)
    if case.decision_id != supersedes:
        if case.decision is None:
            raise ConflictError("It has no decision to supersede.")
        raise ConflictError(f"Someone decided this first ({case.decision}). Read that before you decide again.")
    outcome = _decide(session, case, by, judgement, Ledger([session.pk]), approved=approved)
    save_with_totals(session)
    return outcome


def decide_many(cases: Sequence[Case], by: Account, judgement: Judgement) -> DecidedMany:
    """Decide those that are still open. Each is held to the limit on its own."""
    if not 0 < len(cases) <= MOST_AT_ONCE:
        raise RefusedError(f"Choose from 1 to {MOST_AT_ONCE:,} findings.")
    lots: list[DecidedMany] = []
    in_order = sorted(cases, key=lambda case: (case.session_id, case.pk))
    in_turns(in_order, lambda lot: lots.append(_decide_lot(lot, by, judgement)))
    return DecidedMany(
        sum(done for done, _, _ in lots),
        [reason for _, reasons_left, _ in lots for reason in reasons_left],
        [approval for _, _, waiting in lots for approval in waiting],
    )


def _decide_lot(cases: Sequence[Case], by: Account, judgement: Judgement) -> DecidedMany:
    by_session = defaultdict(list)
    for case in cases:
        by_session[case.session_id].append(case.pk)
    done = 0
    reasons_left = []
    waiting = []
    for session_id, chosen in sorted(by_session.items()):  # locks are always taken in one order
        claims().lock_play(session_id)
        try:
            session = reviewers.lock_for_review(Session(pk=session_id), by)
        except PermissionDenied as error:
            reasons_left += [str(error) or "It is no longer yours to see."] * len(chosen)
            continue
        ledger = Ledger([session_id])
        asked_about = set(session.approvals.filter(WAITING).exclude(by=by).values_list("case", flat=True))
        for case in Case.objects.filter(pk__in=chosen).select_related("finding"):
            try:
                if case.decision_id:
                    raise ConflictError("It already has a decision.")
                if case.pk in asked_about:  # or it would lapse unseen
                    raise ConflictError("A request about it waits for a second person. Answer that on its own page.")
                outcome = _decide(session, case, by, judgement, ledger)
            except (RefusedError, PermissionDenied) as error:
                reasons_left.append(str(error))
                continue
            if isinstance(outcome, Approval):
                waiting.append(outcome)
                reasons_left.append("What is beyond your limit waits for a second person.")
            else:
                done += 1
        save_with_totals(session)
    return DecidedMany(done, reasons_left, waiting)


def _require_decidable(session: Session, case: Case, by: Account, judgement: Judgement) -> None:
    if not case.current or session.pending:
        raise ConflictError("The session has been or is being checked again. Decide on the findings of its new run.")
    if session.review == Session.Review.SIGNED_OFF:
        raise ConflictError("The session is signed off. Compliance must send it back before a decision can change.")
    if case.escalated and not by.may(Right.OVERSEE):
        raise PermissionDenied("It was escalated, so surveillance or compliance decides it.")
    if not judgement.reason.strip():
        raise RefusedError("A decision needs its reason.")
    if judgement.remedy and judgement.outcome == Case.State.DISMISSED:
        raise RefusedError("A dismissed finding has no remedy.")


def _hold(case: Case, by: Account, judgement: Judgement, stated: int | None, payments: list[Entry]) -> Approval | None:
    """Only what a decision newly dismisses, pays or writes off is held to a limit."""
    asked = Approval(
        session_id=case.session_id, case=case, by=by, outcome=judgement.outcome, reason=judgement.reason, stated=stated
    )
    if judgement.outcome == Case.State.DISMISSED and case.state != Case.State.DISMISSED:
        asked.act = Approval.Act.DISMISS
        asked.amount = abs(case.finding.effect)
        # A finding with no effect of its own is worth what was put right on it.
        asked.total = max(asked.amount, total(payments))
        return hold_if_beyond_limit(asked)
    if stated is None or judgement.remedy not in ACT_OF_KIND:
        return None
    change = remedies.change_for(case.finding, judgement.remedy, stated, payments)
    if not change.to_add:
        return None
    asked.act = ACT_OF_KIND[judgement.remedy]
    asked.amount = change.to_add
    asked.total = given_up(payments) - change.to_reverse + change.to_add
    return hold_if_beyond_limit(asked)


def _decide(
    session: Session, case: Case, by: Account, judgement: Judgement, ledger: Ledger, *, approved: bool = False
) -> Decision | Approval:
    _require_decidable(session, case, by, judgement)
    payments = ledger.on(case)
    stated = remedies.total_stated(case, judgement.remedy, judgement.amount, payments)
    newly_moved = (stated or 0) - total(payments)
    carrying.require_not_moved_already(case, by, judgement.remedy, newly_moved)
    if stated is not None and remedies.change_for(case.finding, judgement.remedy, stated, payments).to_add:
        claims().require_not_on_an_incident(case, by, judgement.remedy)
    waiting = None if approved else _hold(case, by, judgement, stated, payments)
    if waiting:
        return waiting
    decision = Decision.objects.create(
        case=case,
        finding=case.finding,
        supersedes_id=case.decision_id,
        outcome=judgement.outcome,
        reason=judgement.reason,
        remedy=judgement.remedy,
        amount=stated,
        by=by,
    )
    chain.seal(decision.outcome, by, decision)
    case.decision = decision
    remedies.apply_remedy(decision, payments)
    case.state = decision.outcome
    case.outstanding = outstanding(case.finding, decision)
    case.copy_for_lists(session)
    case.save()
    reviewers.reopen(session, by, "A decision was changed.")
    return decision


@chain.audited()
def add_by_hand(
    session: Session,
    by: Account,
    *,
    message: str,
    severity: str,
    effect: int | None = None,
    player: str = "",
    staff: str = "",
    rule: str = "",
    time: datetime | None = None,
    camera: str = "",
) -> Case:
    """A finding for what no log shows. Whatever rule it cites, its basis is the reviewer's word."""
    session = reviewers.lock_for_review(session, by)
    finding = Finding.objects.create(
        session=session,
        added_by=by,
        code=BY_HAND,
        basis=BY_HAND,
        message=message,
        severity=severity,
        effect=effect or 0,
        player=player or None,
        staff=staff or None,
        rule=rule,
        time=time,
    )
    chain.seal("finding added", by, finding)
    case = new_case(finding, camera)
    case.save()
    reviewers.reopen(session, by, "A finding was added by hand.")
    save_with_totals(session)
    alerting.raise_alerts(session, [finding])
    return case
