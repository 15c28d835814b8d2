"""Where each set is, and has been. All of it can be worked out again from the log."""

from django.db import models


class CustodySet(models.Model):
    key = models.TextField(primary_key=True)
    name = models.TextField()
    kind = models.CharField(max_length=10, blank=True)
    place = models.CharField(max_length=10, blank=True)  # one of the checker's states
    table = models.TextField(blank=True)
    since = models.DateTimeField(null=True)
    on_hold = models.BooleanField(default=False)
    used = models.BooleanField(default=False)  # it may not be played with again
    next_due = models.DateTimeField(null=True)  # after it, time alone makes a breach
    due_code = models.CharField(max_length=40, blank=True)
    due_basis = models.CharField(max_length=20, blank=True)
    imported = models.BooleanField(default=False)  # its last step is a file's, so its clock runs only as far as the log
    not_checked = models.TextField(blank=True)  # the reasons, one on each line

    class Meta:
        indexes = [
            models.Index(fields=["place", "kind", "on_hold", "since"]),
            models.Index(fields=["next_due"]),
            models.Index(fields=["since"], condition=models.Q(on_hold=True), name="sets_on_hold"),
            models.Index(fields=["not_checked", "since"]),
        ]

    def __str__(self) -> str:
        return self.name


class Stay(models.Model):
    """A time for which a set was in play on one table."""

    set_key = models.TextField(db_index=True)
    table = models.TextField(blank=True)
    since = models.DateTimeField()
    until = models.DateTimeField(null=True)
    is_rough = models.BooleanField(default=False)  # an end of it is known only by its day

    def __str__(self) -> str:
        return f"{self.set_key} on {self.table}"


class StoreMove(models.Model):
    """A set came into the store, or left it."""

    set_key = models.TextField(db_index=True)
    kind = models.CharField(max_length=10, blank=True)
    time = models.DateTimeField()
    place = models.PositiveBigIntegerField()  # among entries of the same time
    change = models.SmallIntegerField()

    class Meta:
        indexes = [models.Index(fields=["kind", "time", "place", "change"])]

    def __str__(self) -> str:
        return f"{self.set_key} {self.change:+}"


class StockCount(models.Model):
    """A count that stands, with what the log says should have been found."""

    entry = models.OneToOneField("CustodyEntry", on_delete=models.PROTECT, primary_key=True, related_name="stock_count")
    expected = models.IntegerField()
    of_unknown_kind = models.IntegerField()  # that were in the store besides
    not_checked = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Count in entry {self.entry_id}"

    @property
    def differs(self) -> bool:
        """It may be no breach, if the count before differed by as much."""
        return not self.not_checked and self.entry.count != self.expected
