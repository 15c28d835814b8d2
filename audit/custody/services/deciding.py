"""Reviewing breaches."""

from collections.abc import Sequence
from typing import NamedTuple

from django.core.exceptions import PermissionDenied

from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account
from audit.core.roles import Right
from audit.core.trail import chain
from audit.core.turns import in_turns
from audit.custody.models import Breach, BreachNote
from audit.custody.selectors.breaches import is_above, is_named, visible_breaches
from audit.custody.services.locking import lock_for
from audit.review.services.deciding import MOST_AT_ONCE


class DecidedMany(NamedTuple):
    done: int
    reasons_left: list[str]  # one for each breach that was not decided


@chain.audited()
def decide(breach: Breach, by: Account, outcome: str, reason: str, supersedes: int | None = None) -> BreachNote:
    """``supersedes`` is the decision that the reviewer saw, so that nobody overwrites one unawares."""
    _require_judgement(outcome, reason)
    breach = _locked(breach, by)
    case = breach.case
    if case.decision_id != supersedes:
        if case.decision is None:
            raise ConflictError("It has no decision to supersede.")
        raise ConflictError(f"Someone decided this first ({case.decision}). Read that before you decide again.")
    return _decide(breach, by, outcome, reason)


def decide_many(breaches: Sequence[Breach], by: Account, outcome: str, reason: str) -> DecidedMany:
    """Decide those that are still open. A view that calls it needs ``takes_turns``."""
    if not by.may(Right.REVIEW):
        raise PermissionDenied
    _require_judgement(outcome, reason)
    if not 0 < len(breaches) <= MOST_AT_ONCE:
        raise RefusedError(f"Choose from 1 to {MOST_AT_ONCE:,} breaches.")
    reasons_left = []

    def decide_lot(lot: Sequence[Breach]) -> None:
        for chosen in lot:
            try:
                breach = _locked(chosen, by)
                if breach.case.decision_id:
                    raise ConflictError("It already has a decision.")
                _decide(breach, by, outcome, reason)
            except (RefusedError, PermissionDenied) as error:
                reasons_left.append(str(error))

    in_turns(list(breaches), decide_lot)
    return DecidedMany(len(breaches) - len(reasons_left), reasons_left)


@chain.audited()
def comment(breach: Breach, by: Account, text: str) -> BreachNote:
    breach = _locked(breach, by)
    if not text.strip():
        raise RefusedError("Write a comment first.")
    note = breach.notes.create(act=BreachNote.Act.COMMENT, text=text, by=by)
    chain.seal("breach commented on", by, note)
    return note


def _require_judgement(outcome: str, reason: str) -> None:
    if outcome not in BreachNote.DECISIONS:
        raise RefusedError("A breach is confirmed or dismissed.")
    if not reason.strip():
        raise RefusedError("A decision needs its reason.")


def _locked(breach: Breach, by: Account) -> Breach:
    lock_for(by, Right.REVIEW)
    fresh = visible_breaches(by).filter(pk=breach.pk).first()
    if fresh is None:
        raise PermissionDenied("It is no longer yours to see.")
    if is_named(fresh, by):
        raise PermissionDenied("You are named in this breach, so someone else must review it.")
    return fresh


def _decide(breach: Breach, by: Account, outcome: str, reason: str) -> BreachNote:
    if is_above(breach, by):
        raise PermissionDenied("Surveillance or compliance decides a breach of a hold.")
    case = breach.case
    if not case.can_be_decided:
        raise ConflictError("It is no longer found, so there is nothing to decide.")
    decision = breach.notes.create(act=outcome, text=reason, supersedes_id=case.decision_id, by=by)
    chain.seal(f"breach {outcome}", by, decision)
    case.follow(decision)
    case.save()
    return decision
