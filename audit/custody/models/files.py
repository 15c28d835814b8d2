"""A custody log that came as a file."""

from django.db import models

from audit.core.models.evidence import Evidence


class CustodyFile(Evidence):
    """Its bytes as they came. One that was refused is not kept."""

    name = models.CharField(max_length=255)
    content = models.BinaryField()
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64, db_index=True)  # bytes that were struck out may come again
    sent_by = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")
    read_with = models.JSONField()  # time zone, date order and encoding
    remarks = models.JSONField(default=list)  # the reader's, such as on rows that were skipped
    row_count = models.PositiveIntegerField()
    first_time = models.DateTimeField()
    last_time = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class FileStriking(Evidence):
    """All that a file added is to be struck out. Each entry then gets a correction of its own."""

    file = models.OneToOneField(CustodyFile, on_delete=models.PROTECT, related_name="striking")
    reason = models.TextField()
    by = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"Struck out by {self.by}"


class FileProgress(models.Model):
    """How far a file has come. It is saved with each turn of the work, so the work can go on after a kill."""

    class State(models.TextChoices):
        STORING = "storing"  # none of its rows counts yet
        JUDGING = "judging"  # all count, but not every set has been judged with them
        CLOSING = "closing"  # sessions are being held against them
        CHECKED = "checked"
        STRIKING = "striking"  # only some of its rows are struck out yet. It is then closed again.

    file = models.OneToOneField(CustodyFile, on_delete=models.PROTECT, primary_key=True, related_name="progress")
    state = models.CharField(max_length=10, choices=State, default=State.STORING, db_index=True)
    failure = models.TextField(blank=True)
    added = models.PositiveIntegerField(default=0)
    repeated = models.PositiveIntegerField(default=0)  # rows that the log had already
    differing = models.JSONField(default=list)  # the first lines of those, where the log names other people
    sets_judged = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.file}: {self.state}"

    @property
    def rows_done(self) -> int:
        return self.added + self.repeated
