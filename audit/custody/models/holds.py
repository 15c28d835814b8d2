from django.db import models

from audit.core.models.evidence import Evidence


class Hold(Evidence):
    """Why a set was put on hold. It is kept apart from the log's entry, which the pit reads."""

    entry = models.ForeignKey("CustodyEntry", on_delete=models.PROTECT, related_name="+")
    alert = models.ForeignKey("PatternAlert", on_delete=models.PROTECT, null=True, related_name="+")
    finding = models.ForeignKey("Finding", on_delete=models.PROTECT, null=True, related_name="+")
    reason = models.TextField(blank=True)
    by = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"Hold {self.pk}"
