"""A decision's remedy, whose amount is the total so far, turned into the records that bring that total about."""

from typing import NamedTuple

from django.utils import timezone

from audit.core.errors import RefusedError
from audit.core.models import Account, Finding
from audit.core.services import reviewers
from audit.core.trail import chain
from audit.review.claims import claims
from audit.review.models import Case, DealerAction, Decision, Payment, PaymentStep
from audit.review.selectors.payments import Entry, total
from audit.review.services.money.paying import append_payment, append_step, require_right_way
from audit.review.services.totals import save_with_totals
from games.money import format_money

Kind = Payment.Kind


class Change(NamedTuple):
    """What brings a finding's payments to a stated total."""

    to_reverse: int
    to_add: int


def total_stated(case: Case, remedy: str, amount: int | None, entries: list[Entry]) -> int | None:
    """The amount that a new decision will hold. ``entries`` are the payments on its finding."""
    finding = case.finding
    if remedy not in Kind.values:
        if amount:
            raise RefusedError("An amount goes with a remedy that moves or writes off money.")
        return None
    require_right_way(remedy, finding.effect)
    _require_shares_kept(case, amount, entries)
    # More than the effect may have moved before a revision. Saying nothing of it must not reverse it.
    most = max(abs(finding.effect), total(entries))
    if amount is None:
        if finding.corrected or not finding.effect:
            raise RefusedError("No money is outstanding on it, so that remedy needs its amount stated.")
        return most
    if finding.effect and amount > most:
        size = format_money(abs(finding.effect))
        raise RefusedError(f"The finding is of {size}, and a remedy of {format_money(amount)} is more than that.")
    return amount


def _require_shares_kept(case: Case, amount: int | None, entries: list[Entry]) -> None:
    """What was paid on an incident counts only against a finding that stands, and no decision reverses it."""
    if case.state == Case.State.DISMISSED and claims().may_pay(case):
        raise RefusedError("It may have been paid already. Confirm it with no remedy, and see what is outstanding.")
    shared = total(entry for entry in entries if entry.payment.is_share)
    if amount is not None and amount < shared:
        raise RefusedError(f"{format_money(shared)} of its money was recorded on a linked incident. Reverse it there.")


def apply_remedy(decision: Decision, entries: list[Entry]) -> None:
    if decision.remedy in DealerAction.Kind.values:
        _append_action(decision.case, decision.by, kind=decision.remedy, decision=decision, created=decision.created)
    elif decision.amount is not None:
        _reach_total(decision, decision.amount, entries)


@chain.audited()
def act_on_dealer(case: Case, by: Account, *, kind: str, note: str = "") -> DealerAction:
    session = reviewers.lock_for_review(case.session, by)
    case = Case.objects.select_related("finding").get(pk=case.pk)
    if case.state == Case.State.DISMISSED:
        raise RefusedError("A dismissed finding has no remedy.")
    action = _append_action(case, by, kind=kind, note=note)
    save_with_totals(session)
    return action


def _append_action(case: Case, by: Account, **facts: object) -> DealerAction:
    action = DealerAction.objects.create(case=case, staff=case.finding.staff, by=by, **facts)
    chain.seal(action.get_kind_display().lower(), by, action)
    return action


def change_for(finding: Finding, remedy: str, wanted: int, entries: list[Entry]) -> Change:
    entries = _counted_for(finding, remedy, entries)
    so_far = total(entries)
    written_off = total(entries, Kind.WRITTEN_OFF)
    to_reverse = max(0, so_far - wanted)
    if remedy != Kind.WRITTEN_OFF and so_far - written_off < wanted <= so_far:
        to_reverse = written_off  # it says that money has moved which had been written off
    return Change(to_reverse, to_add=wanted - (so_far - to_reverse))


def _counted_for(finding: Finding, remedy: str, entries: list[Entry]) -> list[Entry]:
    if finding.effect:
        return entries
    # Money may have gone both ways on it, and the two are never netted.
    return [entry for entry in entries if entry.payment.kind == remedy]


def _reach_total(decision: Decision, wanted: int, entries: list[Entry]) -> None:
    change = change_for(decision.finding, decision.remedy, wanted, entries)
    _reverse(decision, change.to_reverse, _counted_for(decision.finding, decision.remedy, entries))
    if change.to_add:
        append_payment(
            decision.case,
            decision.by,
            kind=decision.remedy,
            amount=change.to_add,
            date=timezone.localdate(decision.created),
            decision=decision,
            created=decision.created,
        )


def _reverse(decision: Decision, amount: int, entries: list[Entry]) -> None:
    """Write-offs go first, as no money moved in them, and then the latest payments. Shares come last."""

    def order(entry: Entry) -> tuple[bool, bool, int]:
        payment = entry.payment
        return payment.kind != Kind.WRITTEN_OFF, payment.is_share, -payment.pk

    for entry in sorted(entries, key=order):
        part = min(amount, entry.left)
        amount -= part
        if part:
            append_step(
                entry.payment,
                decision.by,
                PaymentStep.Act.REVERSED,
                amount=part,
                reason=decision.reason,
                decision=decision,
                created=decision.created,
            )
