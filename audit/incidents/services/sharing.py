"""Counting what was paid on an incident against its linked findings, so that it is not owed or paid again there.

A share is a payment in the finding's session that is carried from the incident's. Whenever either side changes, shares
are added or taken back until each finding has as much as it has room for.
"""

from collections import Counter, defaultdict

from audit.core.models import Session
from audit.core.trail import chain
from audit.incidents.models import Incident
from audit.incidents.selectors.findings import Mistake, linked_mistakes
from audit.incidents.selectors.money import incidents_on, kinds_that_count, money_of, own_payments
from audit.review.models import ApprovalAnswer, Case, Payment, PaymentStep
from audit.review.selectors.authority import WAITING
from audit.review.selectors.payments import Entry, Ledger, entries_of, total
from audit.review.services.authority import append_answer
from audit.review.services.totals import save_with_totals

Place = tuple[int | None, Case | None]  # the id of an incident's payment, and the finding that it counts against


def settle_up(incident: Incident) -> None:
    """After its payments or links have changed."""
    _save_totals(_share_out(incident))
    lapse_overtaken(incident)


def follow(session: Session) -> None:
    """After its findings or their money have changed. The caller saves this session's own totals."""
    has_shares = Payment.objects.filter(session=session, incident__isnull=False).values_list("incident", flat=True)
    ids = {*incidents_on(session).values_list("pk", flat=True), *has_shares}
    incidents = list(Incident.objects.select_for_update().filter(pk__in=ids).order_by("id"))
    touched: set[int] = set()
    # What one incident takes back may leave room for another's.
    while changed := {session_id for incident in incidents for session_id in _share_out(incident)}:
        touched |= changed
    _save_totals(touched - {session.pk})
    for incident in incidents:
        lapse_overtaken(incident)


def _save_totals(session_ids: set[int]) -> None:
    for session_id in sorted(session_ids):
        save_with_totals(Session.objects.select_for_update().get(pk=session_id))


def _share_out(incident: Incident) -> set[int]:
    """Gives the sessions whose shares have changed."""
    own = entries_of(own_payments().filter(incident=incident))
    if not own:
        return set()
    mistakes = [mistake for alike in linked_mistakes([incident])[incident.pk] for mistake in alike]
    with_shares = Payment.objects.filter(incident=incident).exclude(session=None).values_list("session", flat=True)
    ledger = Ledger({*with_shares, *(mistake.linked.session_id for mistake in mistakes)})
    wanted = _wanted(incident, own, mistakes, ledger)

    changed = set()
    for share in ledger.entries:
        if share.payment.incident_id == incident.pk and share.case:
            place = (share.payment.carried_from_id, share.case)
            kept = min(share.left, wanted[place])
            wanted[place] -= kept
            if kept < share.left:
                _take_back(share, share.left - kept)
                changed.add(share.case.session_id)
    payments: dict[int | None, Payment] = {entry.payment.pk: entry.payment for entry in own}
    for (payment_id, case), amount in wanted.items():
        if amount and case:
            _add_share(payments[payment_id], case, amount)
            changed.add(case.session_id)
    return changed


def _wanted(incident: Incident, own: list[Entry], mistakes: list[Mistake], ledger: Ledger) -> Counter[Place]:
    """The first payment goes to the finding that was linked first. What was recorded on a finding itself comes before.

    A copy is never added up with its original, so it has the whole of each payment to itself.
    """
    pools: dict[int | None, dict[int, int]] = defaultdict(lambda: {entry.payment.pk: entry.left for entry in own})
    in_a_copy = {mistake.now: mistake.in_a_copy for mistake in mistakes if mistake.now}
    wanted = Counter[Place]()
    for case, is_copied in in_a_copy.items():
        unshared = pools[case.session_id if is_copied else None]
        recorded = total(entry for entry in ledger.on(case) if entry.payment.incident_id != incident.pk)
        room = max(0, abs(case.finding.effect) - recorded)
        for payment in (entry.payment for entry in own):
            if payment.kind in kinds_that_count(case):
                amount = min(room, unshared[payment.pk])
                wanted[payment.pk, case] = amount
                unshared[payment.pk] -= amount
                room -= amount
    return wanted


def _add_share(payment: Payment, case: Case, amount: int) -> None:
    """It names the player as the finding does, for the incident's words may be confidential."""
    share = Payment.objects.create(
        session_id=case.session_id,
        case=case,
        incident_id=payment.incident_id,
        carried_from=payment,
        player=case.finding.player,
        patron=case.finding.patron,
        kind=payment.kind,
        amount=amount,
        date=payment.date,
        slip=payment.slip,
        by=payment.by,
    )
    chain.seal("payment shared", None, share, kind="incident_payment")


def _take_back(share: Entry, amount: int) -> None:
    reason = "This much no longer counts against the finding."
    step = PaymentStep.objects.create(payment=share.payment, act=PaymentStep.Act.REVERSED, amount=amount, reason=reason)
    chain.seal("share taken back", None, step)


def lapse_overtaken(incident: Incident) -> None:
    """Nobody may approve a payment on facts that have changed since it was asked for."""
    for approval in incident.approvals.filter(WAITING).select_related("by"):
        money = money_of(incident, approval.by)
        if money.award != approval.stated:
            append_answer(approval, None, ApprovalAnswer.Outcome.LAPSED, "The outcome has changed.")
        elif money.given_up != approval.put_right:
            append_answer(approval, None, ApprovalAnswer.Outcome.LAPSED, "The money recorded on it has changed.")
