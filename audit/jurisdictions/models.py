"""Versions of jurisdictions, their approval, and the casino's choice among them."""

from datetime import datetime
from functools import lru_cache

from django.db import models
from django.urls import reverse
from django.utils import timezone

from audit.core.models.evidence import Evidence
from games.jurisdictions.model import Jurisdiction
from games.jurisdictions.parsing import parse

_parsed = lru_cache(maxsize=64)(parse)


class JurisdictionVersion(models.Model):
    """The YAML of one version, and its approval. A shipped one is stored as it was when it was first used.

    A confidential incident may be that first use. So no page or route shows a shipped one's id, or that it is stored.
    """

    fixed_when = "OLD.state = 'approved'"

    class State(models.TextChoices):
        DRAFT = "draft"
        SUBMITTED = "submitted"
        APPROVED = "approved"
        DISCARDED = "discarded"

    name = models.CharField(max_length=60)
    shipped = models.BooleanField(default=False)
    number = models.PositiveIntegerField()
    source = models.TextField()
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    # Raised at every change, so that an act on a version that someone has not seen is refused.
    edition = models.PositiveIntegerField(default=1)
    created = models.DateTimeField(default=timezone.now)
    author = models.ForeignKey("Account", on_delete=models.PROTECT, null=True, related_name="+")
    reason = models.TextField(blank=True)
    reference = models.CharField(max_length=200, blank=True)
    document = models.ForeignKey("Attachment", on_delete=models.PROTECT, null=True, related_name="+")
    in_force_from = models.DateTimeField(null=True)  # as its author asked; none is from its approval
    approver = models.ForeignKey("Account", on_delete=models.PROTECT, null=True, related_name="+")
    approved = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("name", "shipped", "number", name="jurisdiction_number_once"),
            models.CheckConstraint(
                condition=~models.Q(approver=models.F("author")), name="jurisdiction_approver_is_not_author"
            ),
        ]

    def __str__(self) -> str:
        if self.shipped and self.number == 1:
            return self.jurisdiction.title
        return f"{self.jurisdiction.title}, version {self.number}"

    def get_absolute_url(self) -> str:
        if self.shipped:
            return reverse("jurisdiction-shipped", args=[self.name]) + f"?version={self.number}"
        return reverse("jurisdiction-version", args=[self.pk])

    @property
    def jurisdiction(self) -> Jurisdiction:
        return _parsed(self.source)

    @property
    def starts(self) -> datetime:
        """Of an approved one. It is never before the approval, so that no deadline or breach of the past can move."""
        approved = self.approved or self.created
        return max(approved, self.in_force_from or approved)


class JurisdictionStep(Evidence):
    """Who did what to a version."""

    version = models.ForeignKey(JurisdictionVersion, on_delete=models.PROTECT, related_name="steps")
    act = models.CharField(max_length=20)
    by = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")
    note = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.act} by {self.by}"


class JurisdictionChoice(Evidence):
    """The casino's jurisdiction from the moment of this row. The first row holds for all earlier time too.

    A shipped one stays at this version. One of the casino's own moves on to each later version as it starts.
    """

    edition = models.PositiveIntegerField(unique=True)  # so that two who choose at once cannot both be next
    version = models.ForeignKey(JurisdictionVersion, on_delete=models.PROTECT, related_name="+")
    by = models.ForeignKey("Account", on_delete=models.PROTECT, null=True, related_name="+")  # none: the variable

    class Meta:
        ordering = ["edition"]

    def __str__(self) -> str:
        return f"Choice {self.edition} of a jurisdiction"
