from django.db import models
from django.urls import reverse

from audit.core.models.evidence import Evidence


class Wording(Evidence):
    """A letter's words, as staff left them."""

    to = models.TextField(blank=True)  # the patron's name and address
    text = models.TextField()
    appeal = models.TextField()
    signed = models.TextField()
    facts = models.CharField(max_length=64)  # a digest of what the words were written from
    number = models.PositiveIntegerField()  # among its incident's letters
    by = models.ForeignKey("audit.Account", on_delete=models.PROTECT, related_name="+")

    class Meta:
        abstract = True


class LetterDraft(Wording):
    """Each saving is a row. The last one is the draft, until the letter with its number is issued."""

    incident = models.ForeignKey("Incident", on_delete=models.PROTECT, related_name="letter_drafts")

    def __str__(self) -> str:
        return f"Draft of letter {self.number}"


class Letter(Wording):
    """A letter to the patron, as it was issued."""

    incident = models.ForeignKey("Incident", on_delete=models.PROTECT, related_name="letters")
    interim = models.BooleanField(default=False)  # it gives no outcome
    pdf = models.BinaryField()
    sha256 = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint("incident", "number", name="letter_once")]

    def __str__(self) -> str:
        return f"Letter {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("incident-letter-pdf", args=[self.incident_id, self.number])

    @property
    def file_name(self) -> str:
        return f"{self.incident.number}-letter-{self.number}.pdf"
