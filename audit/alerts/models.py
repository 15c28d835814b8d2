import secrets

from django.db import models
from django.utils import timezone

from audit.alerts import addresses
from games.findings import SEVERITIES

MAIL_SERVER = "mail"  # as a job's destination
GONE = "The webhook answered 410, that it wants no more calls, so it was turned off."


def new_message_id() -> str:
    """Random, as a restored database gives its rows' numbers out again."""
    return "alert_" + secrets.token_hex(16)


class AlertRule(models.Model):
    """Who is told of what: an account by e-mail, or a program by webhook."""

    account = models.ForeignKey("Account", on_delete=models.PROTECT, null=True, related_name="+")
    url = models.URLField(max_length=500, blank=True)
    secret = models.CharField(max_length=100, blank=True)
    severity = models.CharField(max_length=10, blank=True, choices=[(name, name) for name in SEVERITIES])
    amount = models.BigIntegerField(null=True)
    failed_checks = models.BooleanField(default=True)
    deadlines = models.BooleanField(default=False, db_default=False)  # of incidents
    confidential = models.BooleanField(default=False)  # a webhook's; an account gets what its role may see
    active = models.BooleanField(default=True)
    turned_off = models.DateTimeField(null=True)  # when the webhook answered that it was gone
    made_by = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return str(self.account or addresses.without_credentials(self.url))

    @property
    def destination(self) -> str:
        return MAIL_SERVER if self.account_id else f"webhook {self.pk}"

    @property
    def has_credentials(self) -> bool:
        return bool(addresses.credentials(self.url))

    @property
    def would_expose_credentials(self) -> bool:
        return addresses.would_expose_credentials(self.url)

    def wants(self, severity: str, effect: int) -> bool:
        severe_enough = bool(self.severity) and SEVERITIES.index(severity) <= SEVERITIES.index(self.severity)
        large_enough = self.amount is not None and abs(effect) >= self.amount
        return severe_enough or large_enough


class OnATopic(models.Model):
    """A message that may be about one thing of a later subject's. See ``audit.alerts.topics``."""

    topic = models.CharField(max_length=20, blank=True, default="", db_default="")
    about = models.PositiveBigIntegerField(null=True)

    class Meta:
        abstract = True


class Alert(OnATopic):
    """One message: a session's new findings, its failed check or, for a webhook, an event on a topic."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        SENT = "sent"
        WITHHELD = "withheld"
        FAILED = "failed"

    rule = models.ForeignKey(AlertRule, on_delete=models.PROTECT, related_name="alerts")
    session = models.ForeignKey("Session", on_delete=models.PROTECT, null=True, related_name="+")
    event = models.JSONField(null=True)  # its type, title and data, where it has no session
    message_id = models.CharField(max_length=40, default=new_message_id)
    findings = models.JSONField(default=list)  # their ids
    provisional = models.BooleanField(default=False)  # the ids are those of a live feed's findings
    check_failure = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    failure = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Alert {self.pk}"


class Notice(OnATopic):
    """An e-mail to one person about something other than a session, such as a scheduled draft."""

    account = models.ForeignKey("Account", on_delete=models.PROTECT, related_name="+")
    subject = models.TextField()
    body = models.TextField()
    created = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=10, choices=Alert.Status, default=Alert.Status.QUEUED)
    failure = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Notice {self.pk}"
