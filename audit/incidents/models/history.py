"""What was done about an incident."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db import models
from django.utils import timezone

from audit.core.models import Session
from audit.core.models.evidence import Evidence
from audit.incidents.models.incidents import FACTS, Incident
from audit.patterns.models import PatternAlert
from audit.review.models import Case, Note
from games.jurisdictions.deadlines import TITLES
from games.money import format_money

Target = Session | Case | PatternAlert


class IncidentOutcome(Evidence):
    """What was found, and what is awarded. A later one supersedes it."""

    class Result(models.TextChoices):
        UPHELD = "upheld", "Upheld"
        PARTLY_UPHELD = "partly_upheld", "Upheld in part"
        NOT_UPHELD = "not_upheld", "Not upheld"
        WITHDRAWN = "withdrawn", "Withdrawn"

    incident = models.ForeignKey(Incident, on_delete=models.PROTECT, related_name="outcomes")
    result = models.CharField(max_length=20, choices=Result)
    found = models.TextField()
    awarded = models.BigIntegerField()
    accepted = models.BooleanField()  # by the patron. Until then the duties to them and the regulator stand.
    decided = models.DateTimeField()
    supersedes = models.OneToOneField("self", on_delete=models.PROTECT, null=True, related_name="+")
    by = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"{self.get_result_display()} by {self.by}"


class IncidentLink(Evidence):
    """To a session, a finding's review (with its session) or a pattern alert. An entry can end it."""

    incident = models.ForeignKey(Incident, on_delete=models.PROTECT, related_name="links")
    session = models.ForeignKey("Session", on_delete=models.PROTECT, null=True, related_name="+")
    case = models.ForeignKey("Case", on_delete=models.PROTECT, null=True, related_name="+")
    alert = models.ForeignKey("PatternAlert", on_delete=models.PROTECT, null=True, related_name="+")
    by = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"Finding {self.case.short_number}" if self.case else str(self.target)

    @property
    def target(self) -> Target:
        target = self.case or self.session or self.alert
        assert target is not None
        return target


class Change(NamedTuple):
    """Of one fact, in words."""

    name: str
    before: str
    after: str


class IncidentEntry(Evidence):
    """One line of an incident's history. ``done`` is when it was done, and ``created`` when it was recorded."""

    class Act(models.TextChoices):
        OPENED = "opened", "Opened"
        CORRECTED = "corrected", "Corrected"
        COMMENTED = "commented", "Note"
        LINKED = "linked", "Linked"
        UNLINKED = "unlinked", "Unlinked"
        MET = "met", "Done"
        GIVEN_UP = "given_up", "Can no longer be done"
        TAKEN_BACK = "taken_back", "Not done after all"
        DEADLINE_CHANGED = "deadline_changed", "Deadline changed"
        DEADLINE_DROPPED = "deadline_dropped", "No longer applies"
        DECIDED = "decided", "Outcome"
        REOPENED = "reopened", "Reopened"
        VIDEO_HELD = "video_held", "Video held"
        VIDEO_RELEASED = "video_released", "Video released"
        HIDDEN = "hidden", "Made confidential"
        SHOWN = "shown", "No longer confidential"
        LETTER = "letter", "Letter issued"
        PACKET = "packet", "Packet issued"
        PAYMENT = "payment", "Payment"
        OTHER_MONEY = "other_money", "Other money"

    Audience = Note.Audience

    incident = models.ForeignKey(Incident, on_delete=models.PROTECT, related_name="entries")
    act = models.CharField(max_length=20, choices=Act)
    text = models.TextField(blank=True)
    done = models.DateTimeField(default=timezone.now)
    audience = models.CharField(max_length=20, choices=Note.Audience, default=Note.Audience.EVERYONE)
    duty = models.CharField(max_length=40, blank=True)  # a deadline's name
    until = models.DateField(null=True)  # of a hold on the video
    detail = models.JSONField(default=dict)
    attachment = models.ForeignKey("Attachment", on_delete=models.PROTECT, null=True, related_name="+")
    link = models.ForeignKey(IncidentLink, on_delete=models.PROTECT, null=True, related_name="entries")
    outcome = models.ForeignKey(IncidentOutcome, on_delete=models.PROTECT, null=True, related_name="+")
    by = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.title} by {self.by}"

    @property
    def title(self) -> str:
        if self.act == self.Act.OTHER_MONEY:
            return f"{self.get_act_display()}: finding {self.detail['finding']} is not this matter"
        about = TITLES[self.duty] if self.duty else self.link
        return f"{self.get_act_display()}: {about}" if about else self.get_act_display()

    @property
    def changes(self) -> list[Change]:
        """What a correction changed."""
        before = self.detail.get("before", {})
        return [
            Change(label, _in_words(name, before[name]), _in_words(name, self.detail["facts"][name]))
            for name, label in FACTS.items()
            if name in before
        ]


def _in_words(name: str, value: Any) -> str:
    if value in (None, "", []):
        return "not given"
    if name in ("occurred", "notified"):
        return f"{timezone.localtime(datetime.fromisoformat(value)):%Y-%m-%d %H:%M}"
    if name == "amount":
        return format_money(value)
    return ", ".join(value) if name == "staff" else str(value)
