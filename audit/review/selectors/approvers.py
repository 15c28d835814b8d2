"""Who approved an act that was beyond a limit of authority. The act itself is recorded in the asker's name."""

from collections.abc import Collection

from django.db.models import Q

from audit.review.models import Approval, ApprovalAnswer, Decision, Payment, PaymentStep

_STEP_OF_ACT: dict[str, str] = {
    Approval.Act.MOVE: PaymentStep.Act.MOVED,
    Approval.Act.LET_STAND: PaymentStep.Act.LET_STAND,
}


class Approvers:
    """Their names, for the acts of some sessions and incidents. The caller sees to who may see those.

    A request is carried out as it is approved, with its session locked. So its act is the first such after the answer.
    """

    def __init__(self, session_ids: Collection[int | None], incident_ids: Collection[int | None] = ()) -> None:
        self._of_decisions: dict[tuple[int | None, int | None], str] = {}  # by case, and the decision superseded
        self._of_payments: dict[int | None, str] = {}
        self._of_steps: dict[int, str] = {}
        carried = Payment.objects.filter(session__in=session_ids, carried_from__isnull=False)
        here_or_on_a_copy = Q(session__in=session_ids) | Q(session__in=carried.values("carried_from__session"))
        on_an_incident = Q(incident__in=incident_ids) | Q(incident__in=carried.values("incident"))
        asked = Approval.objects.filter(here_or_on_a_copy | on_an_incident)
        approved = asked.filter(answer__outcome=ApprovalAnswer.Outcome.APPROVED)
        for approval in approved.select_related("answer__by"):
            self._add(approval)

    def of_decision(self, decision: Decision) -> str | None:
        return self._of_decisions.get((decision.case_id, decision.supersedes_id))

    def of_payment(self, payment: Payment) -> str | None:
        return self._of_payments.get(payment.carried_from_id or payment.pk)

    def of_step(self, step: PaymentStep) -> str | None:
        return self._of_steps.get(step.pk)

    def _add(self, approval: Approval) -> None:
        name = str(approval.answer.by)
        by_the_asker_since = Q(by=approval.by_id, created__gte=approval.answer.created)
        if approval.act in _STEP_OF_ACT:
            steps = PaymentStep.objects.filter(payment=approval.payment_id, act=_STEP_OF_ACT[approval.act])
            step = steps.filter(by_the_asker_since).order_by("id").first()
            if step:
                self._of_steps[step.pk] = name
            return
        if approval.outcome:
            self._of_decisions[approval.case_id, approval.decision_id] = name
        if approval.act != Approval.Act.DISMISS:
            payments = Payment.objects.filter(
                case=approval.case_id, incident=approval.incident_id, amount=approval.amount
            )
            payment = payments.filter(by_the_asker_since).order_by("id").first()
            if payment:
                self._of_payments[payment.pk] = name
