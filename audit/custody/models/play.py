"""The sets that sessions name. All of it can be worked out again from their records."""

from django.db import models


class SetsRead(models.Model):
    """Marks a session whose sets have been listed, though it may name none."""

    session = models.OneToOneField("Session", on_delete=models.PROTECT, primary_key=True, related_name="sets_read")

    def __str__(self) -> str:
        return f"Sets of session {self.session_id}"


class NamedSet(models.Model):
    """One use of a set, as a session's latest record tells it."""

    session = models.ForeignKey("Session", on_delete=models.PROTECT, related_name="named_sets")
    set_id = models.TextField()
    set_key = models.TextField(db_index=True)
    kind = models.CharField(max_length=10)
    table = models.TextField(blank=True)
    line = models.PositiveIntegerField()
    time = models.DateTimeField(null=True, db_index=True)  # when it was named
    first = models.DateTimeField(null=True)  # round with it
    last = models.DateTimeField(null=True)
    not_checked = models.TextField(blank=True)  # why it could not be held against the custody log

    def __str__(self) -> str:
        return f"{self.set_id} in session {self.session_id}"
