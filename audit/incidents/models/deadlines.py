"""What must be done about an incident, and by when."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from audit.incidents.models.history import IncidentEntry
from audit.incidents.models.incidents import Incident
from games.jurisdictions.deadlines import GRACE, TITLES

KEEP_VIDEO = "keep_video"
WARNING = timedelta(days=2)  # before a deadline, when its alert goes out

NOT_ENDED = models.Q(ended=None, act_by__isnull=False)


class Deadline(models.Model):
    """Its terms are sealed, and a correction replaces it. How it stands can be worked out from the entries."""

    class State(models.TextChoices):
        NOT_SET = "not_set", "Not set"
        OPEN = "open", "Open"
        DUE_NOW = "due_now", "Due now"
        OVERDUE = "overdue", "Overdue"
        MET = "met", "Met"
        LATE = "late", "Missed, done late"
        MISSED = "missed", "Missed"
        FALLEN = "fallen", "Fell away"
        PASSED = "passed", "Passed"

    fixed_when = "OLD.replaced_by_id IS NOT NULL"

    created = models.DateTimeField(default=timezone.now, editable=False)
    incident = models.ForeignKey(Incident, on_delete=models.PROTECT, related_name="deadlines")
    name = models.CharField(max_length=40)
    party = models.CharField(max_length=10)  # whose it is: the casino's or the patron's
    due = models.DateTimeField(null=True)  # none if the jurisdiction has no figure. Video is kept until then.
    act_by = models.DateTimeField(null=True)  # none if the casino has nothing to do. Video is saved by then.
    missed_after = models.DateTimeField(null=True)  # none if the casino cannot miss it
    first_due = models.DateTimeField(null=True)  # if it had fallen away, and passed before the dispute was reopened
    at_once = models.BooleanField(default=False)
    falls_away = models.BooleanField(default=False)
    needs_approval = models.BooleanField(default=False)  # to destroy the video
    period = models.CharField(max_length=60, blank=True)
    rule = models.TextField(blank=True)
    basis = models.CharField(max_length=20, blank=True)
    notes = models.JSONField(default=list)

    met_by = models.ForeignKey(IncidentEntry, on_delete=models.PROTECT, null=True, related_name="+")
    fell = models.DateTimeField(null=True)
    fall_recorded = models.DateTimeField(null=True)
    ended = models.DateTimeField(null=True)  # when it stopped waiting, for whatever reason
    replaced_by = models.ForeignKey(IncidentEntry, on_delete=models.PROTECT, null=True, related_name="+")
    shown = models.BooleanField(default=True)  # one that was replaced is shown only if it had been missed
    alerted = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("incident", "name", condition=models.Q(replaced_by=None), name="deadline_once")
        ]
        indexes = [models.Index(fields=["act_by"], condition=NOT_ENDED, name="deadlines_not_ended")]

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        return TITLES[self.name]

    @property
    def is_advice(self) -> bool:
        """No rule needs the video saved, but the recorder will overwrite it."""
        return self.name == KEEP_VIDEO and self.missed_after is None

    @property
    def waiting(self) -> bool:
        if self.ended or not self.act_by:
            return False
        return not self.is_advice or timezone.now() <= self.act_by

    @property
    def missed(self) -> bool:
        return self.missed_after is not None and self.missed_after < (self.ended or timezone.now())

    @property
    def met(self) -> bool:
        """Done, and in time."""
        if self.met_by is None or self.due is None:
            return False
        return self.missed_after is None or self.met_by.done <= self.missed_after

    @property
    def interim(self) -> bool:
        """Done by a letter that gave no outcome."""
        return bool(self.met_by and self.met_by.detail.get("interim"))

    @property
    def lingers(self) -> bool:
        """It was best done on the spot, which is past, but no rule makes it late."""
        if not (self.waiting and self.at_once and self.due) or self.missed_after:
            return False
        return timezone.now() > self.due + GRACE

    @property
    def recorded_late(self) -> bool:
        """It is said to have been done or settled in time, but that was recorded only after the time had passed."""
        if self.missed_after is None or self.missed:
            return False
        records = [self.fall_recorded, self.met_by.created if self.met_by else None]
        first_record = min(filter(None, records), default=None)
        return first_record is not None and first_record > self.missed_after

    @property
    def state(self) -> str:
        if self.due is None:
            return self.State.NOT_SET
        if self.met:
            return self.State.MET
        if self.missed and self.met_by:
            return self.State.LATE
        if self.missed:
            return self.State.MISSED if self.ended else self.State.OVERDUE
        if self.fell:
            return self.State.FALLEN
        if self.at_once:
            return self.State.DUE_NOW
        return self.State.OPEN if timezone.now() <= self.due else self.State.PASSED

    @property
    def state_label(self) -> str:
        if self.replaced_by_id:
            return "Missed, before a correction"
        if self.lingers:
            return "Still to do"
        label = self.State(self.state).label
        if self.interim:
            label = f"{label}, by an interim letter"
        return f"{label}, recorded late" if self.recorded_late else label
