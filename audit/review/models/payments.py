"""Money that moved, and what was done about a dealer. Both outlive the decision and the finding that led to them."""

from django.db import models
from django.urls import reverse

from audit.core.models.evidence import Evidence


class Payment(Evidence):
    """Money paid to a player, recovered from one, or written off.

    It belongs to a session or to an incident. One that has both is a share: no more money, but the part of an
    incident's payment that counts against a linked finding.
    """

    class Kind(models.TextChoices):
        PLAYER_PAID = "player_paid", "Player paid"
        MONEY_RECOVERED = "money_recovered", "Money recovered"
        WRITTEN_OFF = "written_off", "Written off"

    session = models.ForeignKey("Session", on_delete=models.PROTECT, null=True, related_name="payments")
    incident = models.ForeignKey("Incident", on_delete=models.PROTECT, null=True, related_name="payments")
    # What it was made for. A step may since have moved it to another finding.
    case = models.ForeignKey("Case", on_delete=models.PROTECT, null=True, related_name="+")
    decision = models.ForeignKey("Decision", on_delete=models.PROTECT, null=True, related_name="+")  # that stated it
    # The same money as it was recorded on a copy of this session, or on an incident.
    carried_from = models.ForeignKey("self", on_delete=models.PROTECT, null=True, related_name="+")
    player = models.TextField(null=True)
    patron = models.TextField(null=True)
    kind = models.CharField(max_length=20, choices=Kind)
    amount = models.BigIntegerField()
    date = models.DateField()
    slip = models.CharField(max_length=60, blank=True)
    by = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(amount__gt=0), name="payment_is_positive"),
            models.CheckConstraint(condition=~models.Q(session=None, incident=None), name="payment_has_a_subject"),
        ]

    def __str__(self) -> str:
        return f"Payment {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("payment", args=[self.pk])

    @property
    def is_share(self) -> bool:
        return self.session_id is not None and self.incident_id is not None


class PaymentStep(Evidence):
    """What became of a payment afterwards."""

    class Act(models.TextChoices):
        REVERSED = "reversed", "Reversed"
        MOVED = "moved", "Moved to another finding"
        LET_STAND = "let_stand", "Left to stand with no finding"

    payment = models.ForeignKey(Payment, on_delete=models.PROTECT, related_name="steps")
    act = models.CharField(max_length=20, choices=Act)
    amount = models.BigIntegerField(null=True)  # how much was reversed, or left to stand
    case = models.ForeignKey("Case", on_delete=models.PROTECT, null=True, related_name="+")  # where it was moved to
    decision = models.ForeignKey("Decision", on_delete=models.PROTECT, null=True, related_name="+")  # that stated it
    reason = models.TextField()
    by = models.ForeignKey("Account", on_delete=models.PROTECT, null=True, related_name="+")  # none: a new run

    def __str__(self) -> str:
        return self.get_act_display() + (f" by {self.by}" if self.by else "")


class DealerAction(Evidence):
    """What was done about the dealer. It moves no money."""

    class Kind(models.TextChoices):
        COACHED = "dealer_coached", "Dealer coached"
        WARNED = "dealer_warned", "Dealer warned"
        RETRAINED = "dealer_retrained", "Dealer retrained"

    case = models.ForeignKey("Case", on_delete=models.PROTECT, related_name="dealer_actions")
    decision = models.OneToOneField("Decision", on_delete=models.PROTECT, null=True, related_name="dealer_action")
    staff = models.TextField(null=True)
    kind = models.CharField(max_length=20, choices=Kind)
    note = models.TextField(blank=True)
    by = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"{self.get_kind_display()} by {self.by}"
