"""Breaches of custody, and their review."""

from django.db import models
from django.urls import reverse

from audit.core.models.evidence import Evidence
from games.custody.breaches import ALL_CODES


class Judging(Evidence):
    """Breaches that were found at one time. They are sealed with it."""

    step = models.ForeignKey("CustodyStep", on_delete=models.PROTECT, null=True, related_name="+")  # that led to it

    def __str__(self) -> str:
        return f"Judging {self.pk}"


class Breach(Evidence):
    """As it was first found, with the rule and basis of that time."""

    judging = models.ForeignKey(Judging, on_delete=models.PROTECT, related_name="breaches")
    identity = models.CharField(max_length=64, unique=True)  # the same whenever it is found again
    code = models.CharField(max_length=40)
    severity = models.CharField(max_length=10)
    set_id = models.TextField(blank=True)
    set_key = models.TextField(blank=True, db_index=True)
    kind = models.CharField(max_length=10, blank=True)
    table = models.TextField(blank=True)
    time = models.DateTimeField(db_index=True)  # when it became a breach
    entry = models.ForeignKey("CustodyEntry", on_delete=models.PROTECT, null=True, related_name="breaches")
    session = models.ForeignKey("Session", on_delete=models.PROTECT, null=True, related_name="+")
    staff = models.TextField(blank=True)
    witness = models.TextField(blank=True)
    message = models.TextField()
    rule = models.TextField(blank=True)
    basis = models.CharField(max_length=20)
    jurisdiction = models.TextField()
    version = models.ForeignKey("JurisdictionVersion", on_delete=models.PROTECT, related_name="+")

    class Meta:
        verbose_name_plural = "breaches"

    def __str__(self) -> str:
        return f"Breach {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("custody-breach", args=[self.pk])

    @property
    def title(self) -> str:
        return ALL_CODES[self.code].title


class BreachCase(models.Model):
    """Where the review of a breach stands. All of it can be worked out from the notes, which are the evidence."""

    class State(models.TextChoices):
        OPEN = "open"
        CONFIRMED = "confirmed"
        DISMISSED = "dismissed"

    breach = models.OneToOneField(Breach, on_delete=models.PROTECT, primary_key=True, related_name="case")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    decision = models.OneToOneField("BreachNote", on_delete=models.PROTECT, null=True, related_name="+")
    current = models.BooleanField(default=True)  # the log as it stands still gives it
    removed_by_named = models.BooleanField(default=False)  # it is no longer found, by the act of someone whom it names
    removed_by_entry = models.BooleanField(default=False)  # by a later file or entry, which gives no reason
    waits = models.BooleanField(default=True, db_index=True)  # for a reviewer

    def __str__(self) -> str:
        return f"Review of breach {self.breach_id}"

    @property
    def can_be_decided(self) -> bool:
        return self.current or self.removed_by_named or self.removed_by_entry

    def follow(self, note: "BreachNote") -> None:
        """Move on by one note."""
        if note.act in BreachNote.DECISIONS:
            self.state = note.act
            self.decision = note
            self.waits = False
        elif note.act in BreachNote.LOSSES:
            self.current = False
            self.removed_by_named = note.act == BreachNote.Act.LOST_BY_NAMED
            self.removed_by_entry = note.act == BreachNote.Act.LOST_BY_ENTRY
            self.waits = self.removed_by_named or (self.removed_by_entry and self.state != self.State.DISMISSED)
        elif note.act == BreachNote.Act.FOUND_AGAIN:
            self.current = True
            self.removed_by_named = False
            self.removed_by_entry = False
            self.waits = self.state == self.State.OPEN


class BreachNote(Evidence):
    """Whatever became of a breach after it was found. A later decision supersedes an earlier one."""

    class Act(models.TextChoices):
        COMMENT = "comment"
        CONFIRMED = "confirmed"
        DISMISSED = "dismissed"
        LOST = "lost", "No longer found"
        LOST_BY_NAMED = "lost_by_named", "Removed by someone whom it names"
        LOST_BY_ENTRY = "lost_by_entry", "Removed by a later entry"
        FOUND_AGAIN = "found_again", "Found again"

    DECISIONS = (Act.CONFIRMED, Act.DISMISSED)
    LOSSES = (Act.LOST, Act.LOST_BY_NAMED, Act.LOST_BY_ENTRY)

    breach = models.ForeignKey(Breach, on_delete=models.PROTECT, related_name="notes")
    act = models.CharField(max_length=20, choices=Act)
    text = models.TextField(blank=True)
    supersedes = models.OneToOneField("self", on_delete=models.PROTECT, null=True, related_name="+")
    step = models.ForeignKey("CustodyStep", on_delete=models.PROTECT, null=True, related_name="+")  # that caused it
    by = models.ForeignKey("Account", on_delete=models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.get_act_display()} by {self.by}" if self.by else self.get_act_display()
