from django.db import models


class Dealing(models.Model):
    """One dealer's part of a session's latest run, kept for error rates. It can be worked out again.

    A run that has been counted always has a row for no dealer, even if that has no settlement.
    """

    session = models.ForeignKey("Session", on_delete=models.CASCADE, related_name="dealings", db_index=False)
    run = models.ForeignKey("Run", on_delete=models.CASCADE, related_name="+")
    dealer = models.TextField(blank=True)  # the key of their id; blank where the log names none
    day = models.DateField(db_index=True)  # the session's
    settlements = models.PositiveIntegerField()  # that were checked
    mistakes = models.PositiveIntegerField(default=0)  # wrong settlements, not counting those dismissed
    winners_only = models.BooleanField(db_default=False)  # the record leaves out the losers

    class Meta:
        constraints = [models.UniqueConstraint("session", "dealer", name="dealing_once")]
        # With the counts in it, every dealer's are added up from the index alone.
        indexes = [models.Index(fields=["dealer", "day", "mistakes", "settlements"], name="dealings_by_dealer")]

    def __str__(self) -> str:
        return f"Dealing in session {self.session_id}"
