"""This subject's seals and jobs."""

from django.db.models import Q

from audit.core import jobs
from audit.core.trail import seals
from audit.review.models import (
    Approval,
    ApprovalAnswer,
    AuthorityLimit,
    DealerAction,
    Decision,
    Note,
    Payment,
    PaymentStep,
)
from audit.review.services.checking import CheckSession
from audit.review.services.rereading import FinishRevising


def register() -> None:
    seals.register("decision", Decision, "created case finding supersedes outcome reason remedy amount by")
    payment = "created session case decision carried_from player patron kind amount date slip by"
    seals.register("incident_payment", Payment, f"{payment} incident", only=~Q(incident=None))
    seals.register("payment", Payment, payment, only=Q(incident=None))
    seals.register("payment_step", PaymentStep, "created payment act amount case decision reason by")
    seals.register("dealer_action", DealerAction, "created case decision staff kind note by")
    seals.register("authority_limit", AuthorityLimit, "created role amount reason by")
    approval = (
        "created session case act amount total limit by outcome stated reason slip date payment "
        "finding decision put_right"
    )
    seals.register("incident_approval", Approval, f"{approval} incident", only=~Q(incident=None))
    seals.register("approval", Approval, approval, only=Q(incident=None))
    seals.register("approval_answer", ApprovalAnswer, "created approval outcome reason by")
    # Release 0.1.0 wrote notes with no audience.
    seals.register("note", Note, "created case act text attachment by", only=Q(audience=""))
    seals.register("addressed_note", Note, "created case act audience text attachment by", only=~Q(audience=""))

    jobs.register("check", CheckSession, queue="checks")
    jobs.register("finish_revising", FinishRevising, queue="reports")
