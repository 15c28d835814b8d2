"""Where an incident stands now."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone

from audit.review.models.cases import VIDEO_WARNING
from games.jurisdictions.model import Jurisdiction
from games.log.cells import LONGEST_ID
from games.money import format_money

# What people state, and may correct, with its name on a page.
FACTS = {
    "kind": "Kind",
    "occurred": "When it happened",
    "notified": "When the casino was told",
    "table": "Table",
    "game": "Game",
    "summary": "What happened",
    "amount": "Amount claimed",
    "patron": "Patron",
    "contact": "How to reach the patron",
    "staff": "Staff involved",
    "witnesses": "Witnesses",
    "attempt": "Attempt to resolve it",
}
FACTS_THAT_SET_DEADLINES = frozenset(("kind", "occurred", "notified", "amount"))
# What its deadlines are worked out by. A later change of the casino's settings leaves these alone.
PINNED = ("jurisdiction_version_id", "time_zone", "video_days")


class Incident(models.Model):
    """All of it can be worked out from its entries, which are the evidence."""

    class Kind(models.TextChoices):
        DISPUTE = "dispute"
        CHEATING = "cheating"
        DISCREPANCY = "discrepancy"
        OTHER = "other"

    created = models.DateTimeField(default=timezone.now, editable=False)
    opened_by = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")

    kind = models.CharField(max_length=12, choices=Kind)
    occurred = models.DateTimeField(db_index=True)
    notified = models.DateTimeField()
    table = models.CharField(max_length=LONGEST_ID)  # as text, for it need not be a table that we know
    game = models.CharField(max_length=60, blank=True)
    summary = models.TextField()
    amount = models.BigIntegerField(null=True)  # claimed, not owed
    patron = models.CharField(max_length=150, blank=True)
    contact = models.TextField(blank=True)
    staff = models.JSONField(default=list)  # ids or names
    witnesses = models.TextField(blank=True)
    attempt = models.TextField(blank=True)
    edition = models.PositiveIntegerField(default=1)  # of its facts, so that one correction does not undo another

    jurisdiction_version = models.ForeignKey("JurisdictionVersion", on_delete=models.PROTECT, related_name="+")
    time_zone = models.CharField(max_length=60)
    video_days = models.PositiveIntegerField()  # after which the casino's recorder overwrites

    confidential = models.BooleanField(default=False)
    # The session that it was opened from. Its words came from there, so it is a secret whenever that is.
    follows = models.ForeignKey("Session", on_delete=models.PROTECT, null=True, related_name="+")
    with_regulator = models.BooleanField(default=False)  # a packet has been issued
    outcome = models.OneToOneField("IncidentOutcome", on_delete=models.PROTECT, null=True, related_name="+")
    video_until = models.DateField(null=True)
    video_saved = models.BooleanField(default=False)
    video_released = models.BooleanField(default=False)
    words = models.TextField(blank=True)  # for searching

    def __str__(self) -> str:
        return f"Incident {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("incident", args=[self.pk])

    @property
    def number(self) -> str:
        return f"I-{self.pk}"

    @property
    def state(self) -> str:
        return "resolved" if self.outcome_id else "unresolved"

    @property
    def award(self) -> int | None:
        """None until it is decided: a claim is not money owed."""
        return self.outcome.awarded if self.outcome else None

    def falls_short(self, awarded: int) -> bool:
        return awarded < (self.amount or 0)

    @property
    def outcome_warning(self) -> str:
        """An award that is possible, but is not what its result and the claim lead one to expect."""
        if not (self.outcome and self.amount and self.kind == self.Kind.DISPUTE):
            return ""
        if self.outcome.awarded > self.amount:
            return f"More is awarded than the {format_money(self.amount)} that was claimed."
        if self.outcome.result == "partly_upheld" and self.outcome.awarded == self.amount:
            return "It is upheld only in part, but the whole claim is awarded."
        if self.outcome.result == "partly_upheld" and not self.outcome.awarded:
            return "It is upheld in part, but nothing is awarded."
        return ""

    @property
    def is_confidential(self) -> bool:
        return self.confidential or bool(self.follows and self.follows.confidential)

    @property
    def jurisdiction(self) -> Jurisdiction:
        return self.jurisdiction_version.jurisdiction

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    @property
    def video_overwritten(self) -> datetime:
        return self.occurred.astimezone(UTC) + timedelta(days=self.video_days)

    @property
    def video_warning(self) -> str:
        """``expiring`` or ``expired`` while its video has been neither saved nor released."""
        left = self.video_overwritten - timezone.now()
        if self.video_saved or self.video_released or left > VIDEO_WARNING:
            return ""
        return "expiring" if left > timedelta() else "expired"
