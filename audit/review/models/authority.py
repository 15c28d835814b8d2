"""Limits of authority, and the acts that wait for a second person because of them."""

from django.db import models
from django.urls import reverse

from audit.core.models.evidence import Evidence
from audit.core.roles import RIGHTS, ROLES, Right

LIMITED_ROLES = {role: title for role, title in ROLES.items() if Right.REVIEW in RIGHTS[role]}


class AuthorityLimit(Evidence):
    """The most that one person of a role may dismiss, pay or write off on a finding. A role's latest is in force."""

    role = models.CharField(max_length=20, choices=LIMITED_ROLES)
    amount = models.BigIntegerField(null=True)  # none: no limit
    reason = models.TextField()
    by = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"Limit {self.pk}"


class Approval(Evidence):
    """An act that was beyond the limit of whoever asked for it. Nothing of it is done until it is approved."""

    class Act(models.TextChoices):
        DISMISS = "dismiss", "Dismiss"
        PAY = "pay", "Pay the player"
        WRITE_OFF = "write_off", "Write off"
        # Of money that moved with no finding:
        MOVE = "move", "Put a payment against this finding"
        LET_STAND = "let_stand", "Let money stand with no finding"

    session = models.ForeignKey("Session", on_delete=models.PROTECT, null=True, related_name="approvals")
    # In place of a session
    incident = models.ForeignKey("Incident", on_delete=models.PROTECT, null=True, related_name="approvals")
    case = models.ForeignKey("Case", on_delete=models.PROTECT, null=True, related_name="approvals")
    act = models.CharField(max_length=20, choices=Act)
    amount = models.BigIntegerField()  # of this act
    total = models.BigIntegerField()  # with what went before on the finding; this is what a limit must cover
    limit = models.BigIntegerField()  # the asker's, at the time
    by = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")

    # The rest of what was asked.
    outcome = models.CharField(max_length=10, blank=True)  # if it came as a decision
    stated = models.BigIntegerField(null=True)  # that decision's total so far, or the incident's award
    reason = models.TextField(blank=True)
    slip = models.CharField(max_length=60, blank=True)
    date = models.DateField(null=True)
    payment = models.ForeignKey("Payment", on_delete=models.PROTECT, null=True, related_name="+")  # to be settled

    # How things stood. If they change, it lapses.
    finding = models.ForeignKey("Finding", on_delete=models.PROTECT, null=True, related_name="+")
    decision = models.ForeignKey("Decision", on_delete=models.PROTECT, null=True, related_name="+")
    put_right = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Request {self.pk}"

    def get_absolute_url(self) -> str:
        """The page on which it is answered."""
        if self.incident:
            return f"{self.incident.get_absolute_url()}#money"
        if self.case and self.act != self.Act.LET_STAND:
            return self.case.get_absolute_url()
        return reverse("payment", args=[self.payment_id])

    @property
    def state(self) -> str:
        return self.answer.outcome if hasattr(self, "answer") else "waiting"


class ApprovalAnswer(Evidence):
    """What ended the wait."""

    class Outcome(models.TextChoices):
        APPROVED = "approved"
        REFUSED = "refused"
        WITHDRAWN = "withdrawn"
        LAPSED = "lapsed"

    approval = models.OneToOneField(Approval, on_delete=models.PROTECT, related_name="answer")
    outcome = models.CharField(max_length=10, choices=Outcome)
    reason = models.TextField(blank=True)
    by = models.ForeignKey("Account", on_delete=models.PROTECT, null=True, related_name="+")  # none: it lapsed

    def __str__(self) -> str:
        return self.get_outcome_display() + (f" by {self.by}" if self.by else "")
