"""Audit reports: what was asked for, what was issued and signed, and its delivery."""

from datetime import date

from django.db import models
from django.urls import reverse
from django.utils import timezone

from audit.core.models.evidence import Evidence
from audit.core.models.play import Session


def _in_words(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


class Certificate(Evidence):
    """One with which reports were or are signed. The latest is the current one."""

    pem = models.TextField()
    fingerprint = models.CharField(max_length=64)
    subject = models.TextField()

    def __str__(self) -> str:
        return self.subject


class Schedule(models.Model):
    class Every(models.TextChoices):
        DAY = "day", "Gaming day"
        MONTH = "month", "Month"

    every = models.CharField(max_length=10, choices=Every)
    pit = models.CharField(max_length=60, blank=True)
    pseudonyms = models.BooleanField(default=False)
    next_day = models.DateField()  # the first day of the next period to be drafted
    active = models.BooleanField(default=True)
    made_by = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"Every {self.get_every_display().lower()}" + (f", pit {self.pit}" if self.pit else "")


class Report(models.Model):
    """A request for an audit PDF. Once the PDF is made, the row never changes."""

    fixed_when = "OLD.status IN ('issued', 'draft')"

    class Status(models.TextChoices):
        QUEUED = "queued"
        ISSUED = "issued"
        DRAFT = "draft"
        FAILED = "failed"

    created = models.DateTimeField(default=timezone.now)
    asked_by = models.ForeignKey("Account", on_delete=models.PROTECT, null=True, related_name="+")
    schedule = models.ForeignKey(Schedule, on_delete=models.PROTECT, null=True, related_name="+")
    draft = models.BooleanField()
    sessions = models.ManyToManyField(Session, related_name="reports")
    first_day = models.DateField(null=True)
    last_day = models.DateField(null=True)
    table = models.ForeignKey("Table", on_delete=models.PROTECT, null=True, related_name="+")
    pit = models.CharField(max_length=60, blank=True)
    pseudonyms = models.BooleanField(default=False)
    patterns = models.BooleanField(default=False)  # it has that section, and so the pit may not read it
    paper = models.CharField(max_length=10, default="A4")
    supersedes = models.ForeignKey("self", on_delete=models.PROTECT, null=True, related_name="corrections")
    reason = models.TextField(blank=True)  # for a correction
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    failure = models.TextField(blank=True)
    number = models.PositiveIntegerField(null=True, unique=True)
    made = models.DateTimeField(null=True)
    sha256 = models.CharField(max_length=64, blank=True)
    certificate = models.ForeignKey(Certificate, on_delete=models.PROTECT, null=True, related_name="+")
    trail_number = models.PositiveBigIntegerField(default=0)
    trail_hash = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("supersedes", condition=models.Q(status="issued"), name="superseded_once")
        ]

    def __str__(self) -> str:
        if self.number:
            return f"{self.kind.capitalize()} {self.number}"
        return f"Draft {self.kind}" if self.draft else f"{self.kind.capitalize()} (not yet issued)"

    def get_absolute_url(self) -> str:
        return reverse("report", args=[self.pk])

    @property
    def is_pack(self) -> bool:
        return hasattr(self, "pack")

    @property
    def is_packet(self) -> bool:
        return hasattr(self, "packet")

    @property
    def kind(self) -> str:
        if self.is_packet:
            return "incident packet"
        return "evidence pack" if self.is_pack else "report"

    @property
    def ready(self) -> bool:
        return self.status in (self.Status.ISSUED, self.Status.DRAFT)

    @property
    def period(self) -> str:
        """What it covers, in words; blank for a report on chosen sessions."""
        if not (self.first_day and self.last_day):
            return ""
        days = _in_words(self.first_day)
        if self.last_day != self.first_day:
            days += f" to {_in_words(self.last_day)}"
        if self.table_id:
            return f"{days}, table {self.table}"
        return f"{days}, pit {self.pit}" if self.pit else days

    @property
    def file_name(self) -> str:
        stem = "audit-report" if self.kind == "report" else self.kind.replace(" ", "-")
        return f"{stem}-{self.number}.pdf" if self.number else f"draft-{stem}-{self.pk}.pdf"


class Pack(Evidence):
    """It makes a report an evidence pack: one of chosen findings, which covers no session and no period."""

    report = models.OneToOneField(Report, on_delete=models.PROTECT, related_name="pack")
    title = models.CharField(max_length=200, blank=True)
    chosen_by = models.TextField(blank=True)  # the list's filter, in words
    all_stills = models.BooleanField(default=False)  # also those not meant for the regulator; the pit may not read it

    def __str__(self) -> str:
        return f"The choice of findings for {str(self.report).lower()}"


class PackItem(Evidence):
    pack = models.ForeignKey(Pack, on_delete=models.PROTECT, related_name="items")
    case = models.ForeignKey("Case", on_delete=models.PROTECT, related_name="pack_items")
    finding = models.ForeignKey("Finding", on_delete=models.PROTECT, related_name="+")  # the case's, when it was chosen

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Item {self.pk} of a pack"


class Packet(Evidence):
    """It makes a report the regulator's packet of one incident."""

    report = models.OneToOneField(Report, on_delete=models.PROTECT, related_name="packet")
    incident = models.ForeignKey("Incident", on_delete=models.PROTECT, related_name="packets")
    # Also those to alerts and confidential play. The pit may not read it, or being refused would tell of them.
    all_links = models.BooleanField()

    def __str__(self) -> str:
        return f"The choice of an incident for {str(self.report).lower()}"


class Mention(Evidence):
    """A session or an incident of which a PDF tells. If it is made confidential, the pit can no longer read the PDF."""

    report = models.ForeignKey(Report, on_delete=models.PROTECT, related_name="mentions")
    session = models.ForeignKey("Session", on_delete=models.PROTECT, null=True, related_name="+")
    incident = models.ForeignKey("Incident", on_delete=models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Mention {self.pk} in {self.report}"


class ReportEntry(Evidence):
    """A session in a finished report, with the run that the report shows; none if it was not checked."""

    report = models.ForeignKey(Report, on_delete=models.PROTECT, related_name="entries")
    session = models.ForeignKey("Session", on_delete=models.PROTECT, related_name="report_entries")
    run = models.ForeignKey("Run", on_delete=models.PROTECT, null=True, related_name="report_entries")

    def __str__(self) -> str:
        return f"Session {self.session_id} in {self.report}"


class ReportFile(Evidence):
    report = models.OneToOneField(Report, on_delete=models.PROTECT, related_name="file")
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.report.file_name


class Delivery(Evidence):
    """An issued report reached the regulator: they downloaded it, or compliance says how it went."""

    report = models.ForeignKey(Report, on_delete=models.PROTECT, related_name="deliveries")
    by = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")
    downloaded = models.BooleanField()
    note = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Delivery of {self.report}"
