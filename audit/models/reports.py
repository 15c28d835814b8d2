from django.db import models
from django.urls import reverse
from django.utils import timezone

from audit.models.evidence import Evidence
from audit.models.play import Session


class Report(models.Model):
    """A request for an audit PDF. Once the PDF is made, the row never changes."""

    fixed_when = "OLD.status IN ('issued', 'draft')"

    class Status(models.TextChoices):
        QUEUED = "queued"
        ISSUED = "issued"
        DRAFT = "draft"
        FAILED = "failed"

    created = models.DateTimeField(default=timezone.now)
    asked_by = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")
    draft = models.BooleanField()
    sessions = models.ManyToManyField(Session, related_name="reports")
    first_day = models.DateField(null=True)
    last_day = models.DateField(null=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    failure = models.TextField(blank=True)
    number = models.PositiveIntegerField(null=True, unique=True)
    made = models.DateTimeField(null=True)
    sha256 = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return f"Report {self.number}" if self.number else "Draft report" if self.draft else "Report (not yet issued)"

    def get_absolute_url(self) -> str:
        return reverse("report", args=[self.pk])

    @property
    def ready(self) -> bool:
        return self.status in (self.Status.ISSUED, self.Status.DRAFT)

    @property
    def file_name(self) -> str:
        return f"audit-report-{self.number}.pdf" if self.number else f"draft-audit-report-{self.pk}.pdf"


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
