"""The review of a finding: where it stands, what was decided, and what was noted."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from audit.core.folding import folded
from audit.core.models.evidence import Evidence
from audit.core.models.play import Session
from audit.core.models.runs import short_number

VIDEO_WARNING = timedelta(days=2)


class Case(models.Model):
    """Where the review of one finding stands. It follows the finding from run to run, while that stays the same.

    All of it can be worked out from the decisions, payments and notes, which are the evidence.
    """

    class State(models.TextChoices):
        OPEN = "open"
        CONFIRMED = "confirmed"
        DISMISSED = "dismissed"

    session = models.ForeignKey("Session", on_delete=models.PROTECT, related_name="cases")
    origin = models.OneToOneField("Finding", on_delete=models.PROTECT, related_name="+")
    finding = models.OneToOneField("Finding", on_delete=models.PROTECT, related_name="case")
    current = models.BooleanField(default=True)  # the latest run still finds it, or it was added by hand
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    decision = models.OneToOneField("Decision", on_delete=models.PROTECT, null=True, related_name="+")
    outstanding = models.BigIntegerField()  # of its effect, what nothing has yet put right
    # The sums of the payments that now stand against it, less their reversals.
    paid = models.BigIntegerField(default=0, db_default=0)
    recovered = models.BigIntegerField(default=0, db_default=0)
    written_off = models.BigIntegerField(default=0, db_default=0)
    assignee = models.ForeignKey("Account", on_delete=models.PROTECT, null=True, related_name="+")
    escalated = models.BooleanField(default=False)
    happened = models.DateTimeField()
    camera = models.CharField(max_length=60, blank=True)
    time_code = models.CharField(max_length=60, blank=True)
    video_saved = models.BooleanField(default=False)
    # Copied here so that the list can be searched and sorted by an index.
    words = models.TextField(blank=True)
    table_code = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["state", "happened", "finding"]),
            models.Index(fields=["happened", "finding"]),
            models.Index(fields=["state"], condition=models.Q(escalated=True), name="escalated_cases"),
            models.Index(fields=["outstanding"]),
            models.Index(fields=["table_code", "-finding"]),
        ]

    def __str__(self) -> str:
        return f"Review of finding {self.short_number}"

    def get_absolute_url(self) -> str:
        return reverse("finding", args=[self.finding_id])

    def copy_for_lists(self, session: Session) -> None:
        found = self.finding
        reason = self.decision.reason if self.decision else None
        texts = [found.message, found.note, found.player, found.patron, found.staff, session.table, reason]
        if found.spot:  # not every message names the wager
            texts += found.wagers
        self.table_code = str(session.table or "")
        self.words = folded("\n".join(str(text) for text in texts if text))

    @property
    def short_number(self) -> str:
        return short_number(self.origin_id)

    @property
    def video_expires(self) -> datetime:
        return self.happened + timedelta(days=settings.VIDEO_DAYS)

    @property
    def video_lost(self) -> bool:
        """It has expired and was not saved, whatever has been decided."""
        return not self.video_saved and self.video_expires <= timezone.now()

    @property
    def video_warning(self) -> str:
        """``expiring`` or ``expired`` while it is open and its video has not been saved."""
        left = self.video_expires - timezone.now()
        if self.state != self.State.OPEN or self.video_saved or left > VIDEO_WARNING:
            return ""
        return "expiring" if left > timedelta() else "expired"


class Decision(Evidence):
    """A person's judgement of a finding. A later one supersedes it."""

    class Remedy(models.TextChoices):
        PLAYER_PAID = "player_paid", "Player paid"
        MONEY_RECOVERED = "money_recovered", "Money recovered"
        WRITTEN_OFF = "written_off", "Written off"
        DEALER_COACHED = "dealer_coached", "Dealer coached"
        DEALER_WARNED = "dealer_warned", "Dealer warned"
        DEALER_RETRAINED = "dealer_retrained", "Dealer retrained"

    OUTCOMES = {"confirmed": "Confirmed", "dismissed": "Dismissed"}

    case = models.ForeignKey(Case, on_delete=models.PROTECT, related_name="decisions")
    finding = models.ForeignKey("Finding", on_delete=models.PROTECT, related_name="+")  # as it stood then
    supersedes = models.OneToOneField("self", on_delete=models.PROTECT, null=True, related_name="+")
    outcome = models.CharField(max_length=10, choices=OUTCOMES)
    reason = models.TextField()
    remedy = models.CharField(max_length=20, choices=Remedy, blank=True)
    amount = models.BigIntegerField(null=True)
    by = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"{self.get_outcome_display()} by {self.by}"


class Note(Evidence):
    """Anything else that someone did about a finding: a comment, an attachment, an assignment, an escalation."""

    class Audience(models.TextChoices):
        SURVEILLANCE = "surveillance", "Surveillance and compliance only"
        REVIEWERS = "reviewers", "The pit too"
        EVERYONE = "everyone", "The pit and the regulator too"

    case = models.ForeignKey(Case, on_delete=models.PROTECT, related_name="notes")
    act = models.CharField(max_length=20)
    audience = models.CharField(max_length=20, choices=Audience, default=Audience.EVERYONE)  # blank in release 0.1.0
    text = models.TextField(blank=True)
    attachment = models.ForeignKey("Attachment", on_delete=models.PROTECT, null=True, related_name="+")
    by = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"{self.act} by {self.by}"
