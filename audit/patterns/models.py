"""Censuses, studies, and the alerts that studies raise."""

from operator import attrgetter
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from audit.core.models.evidence import Evidence
from audit.verifying.links import digest_of
from games.log.vocabulary import id_key

_TITLES = {
    "dealer_player": "Dealer and player",
    "dealer_lean": "Mistakes lean one way",
    "late_bets": "Late bets",
    "record_repeats": "Repeats in the record",
}


def title_of(alert: dict[str, Any]) -> str:
    """An alert on a randomiser has its name."""
    kind: str = alert["kind"]
    return _TITLES.get(kind) or kind.removesuffix("_bias").capitalize()


def subject_of(alert: dict[str, Any]) -> str:
    """A randomiser's set is the same set at whatever table, and a patron the same with whatever set."""
    player = _key_of(alert["player"])
    place: list[str] | str | None
    if player:
        place = None
    elif alert["dice_set"]:
        place = ["set", alert["dice_set"]]
    else:
        place = _key_of(alert["table"])
    return digest_of([alert["kind"], _key_of(alert["staff"]), player, place])


def _key_of(name: str | None) -> str | None:
    return id_key(name) if name else name


class Census(models.Model):
    """What a run adds to a study. It is kept only to save replaying it again."""

    run = models.OneToOneField("Run", on_delete=models.PROTECT, primary_key=True, related_name="+")
    format = models.PositiveSmallIntegerField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Census of run {self.run_id}"


class Study(models.Model):
    """The patterns of some gaming days, as they stood when it was made."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        DONE = "done"
        FAILED = "failed"

    created = models.DateTimeField(default=timezone.now)
    asked_by = models.ForeignKey("Account", on_delete=models.PROTECT, null=True, related_name="+")  # none: nightly
    first_day = models.DateField()
    last_day = models.DateField()
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    failure = models.TextField(blank=True)
    result = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint("last_day", condition=models.Q(asked_by=None), name="one_study_a_night")]

    def __str__(self) -> str:
        return f"Study {self.pk}"


class PatternAlert(Evidence):
    """An alert as it was raised. Its state is in its notes."""

    subject = models.CharField(max_length=64)  # the same for the same kind, people and set
    turn = models.PositiveIntegerField()  # how many have been raised on that subject, with this one
    last_session = models.PositiveBigIntegerField()  # only later ones can raise another
    first_day = models.DateField()
    last_day = models.DateField()
    found = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint("subject", "turn", name="pattern_raised_once")]

    def __str__(self) -> str:
        names = [self.found[key] for key in ("staff", "player", "dice_set", "table") if self.found[key]]
        about = ", ".join(names) or "not named"
        return f"{title_of(self.found)}: {about}"

    def get_absolute_url(self) -> str:
        return reverse("pattern", args=[self.pk])

    @property
    def decision(self) -> "PatternNote | None":
        decisions = [note for note in self.notes.all() if note.outcome]
        return max(decisions, key=attrgetter("pk"), default=None)

    @property
    def state(self) -> str:
        decision = self.decision
        return decision.outcome if decision else "open"


class PatternNote(Evidence):
    """A comment on an alert or, with an ``outcome``, a decision. A later decision supersedes it."""

    OUTCOMES = {"confirmed": "Confirmed", "dismissed": "Dismissed"}

    alert = models.ForeignKey(PatternAlert, on_delete=models.PROTECT, related_name="notes")
    outcome = models.CharField(max_length=10, choices=OUTCOMES, blank=True)
    text = models.TextField(blank=True)
    attachment = models.ForeignKey("Attachment", on_delete=models.PROTECT, null=True, related_name="+")
    by = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.get_outcome_display() or 'Comment'} by {self.by}"
