"""The custody log: steps, their entries, and what witnesses said of them."""

from django.db import models

from audit.core.models.evidence import Evidence


class Known(models.TextChoices):
    """How a name in an entry is known."""

    SIGNED_IN = "signed_in", "Signed in"
    TYPED = "typed", "Typed"
    IMPORTED = "imported", "Imported"
    DENIED = "denied", "Denied"  # never an entry's own: it comes of the witness's answer


class CustodyStep(Evidence):
    """One act, over however many sets, or some hundreds of a file's rows. Its entries are sealed with it."""

    by = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")
    file = models.ForeignKey("CustodyFile", on_delete=models.PROTECT, null=True, related_name="steps")
    reason = models.TextField(blank=True)  # of a correction
    awaits = models.TextField(blank=True, db_index=True)  # the key of a witness whose name was only typed

    def __str__(self) -> str:
        return f"Custody step {self.pk}"


class CustodyEntry(Evidence):
    """One row of the log. It stands until another corrects it."""

    step = models.ForeignKey(CustodyStep, on_delete=models.PROTECT, related_name="entries")
    time = models.DateTimeField()
    time_known = models.CharField(max_length=5, blank=True)  # as in the checker's ``Entry``
    event = models.CharField(max_length=10)
    set_id = models.TextField(blank=True)  # a count has none
    set_key = models.TextField(blank=True)
    kind = models.CharField(max_length=10, blank=True)
    table = models.TextField(blank=True)
    count = models.PositiveIntegerField(null=True)
    note = models.TextField(blank=True)
    staff = models.TextField(blank=True)
    staff_known = models.CharField(max_length=10, choices=Known, blank=True)
    witness = models.TextField(blank=True)
    witness_known = models.CharField(max_length=10, choices=Known, blank=True)  # as it was entered
    line = models.PositiveIntegerField(null=True)  # in its file
    corrects = models.OneToOneField("self", on_delete=models.PROTECT, null=True, related_name="correction")
    # The first in its chain of corrections, whose place among entries of the same time it takes.
    origin = models.ForeignKey("self", on_delete=models.PROTECT, null=True, related_name="+")
    struck_out = models.BooleanField(default=False)  # it repeats what it corrects, only to say that it never happened

    class Meta:
        verbose_name_plural = "custody entries"
        indexes = [
            models.Index(fields=["set_key"]),
            models.Index(fields=["time", "id"]),
            models.Index(fields=["event", "time"]),
        ]

    def __str__(self) -> str:
        return f"Entry {self.pk}"

    @property
    def place(self) -> int:
        return self.origin_id or self.pk


class Witnessing(Evidence):
    """A named witness confirms or denies, under their own sign-in. Their latest answer counts."""

    step = models.ForeignKey(CustodyStep, on_delete=models.PROTECT, related_name="answers")
    entry = models.ForeignKey(CustodyEntry, on_delete=models.PROTECT, null=True, related_name="+")  # or the whole step
    agrees = models.BooleanField()
    note = models.TextField(blank=True)
    by = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"{'Confirmed' if self.agrees else 'Denied'} by {self.by}"
