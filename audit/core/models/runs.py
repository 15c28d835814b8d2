import json
from dataclasses import asdict, fields, replace
from functools import lru_cache

import msgspec
from django.db import models
from django.db.models.functions import Abs, Upper
from django.urls import reverse

import games
from audit.core.models.evidence import Evidence
from audit.core.models.table_settings import PinnedSettings
from games.findings import SETTLEMENT_CODES, place_of
from games.log.events import NO_LIMITS, TableLimits
from games.registry import finding_codes

VERDICTS = {"findings": "Findings", "incomplete": "Incomplete", "compliant": "Compliant"}
BY_HAND = "by_hand"  # the code and the basis of a finding that a reviewer added


def finding_titles() -> dict[str, str]:
    """By code, for the games that are registered now."""
    titles = {name: code.title for name, code in finding_codes().items()}
    return titles | {BY_HAND: "Added by hand"}


def short_number(origin_id: int) -> str:
    """What people quote a finding by. It is made of the id that it had when first found, so it outlasts its run."""
    return f"F-{origin_id}"


class RulebookSnapshot(Evidence):
    """The exact values by which a run was judged, with everything that they extend worked in."""

    name = models.CharField(max_length=60)
    version = models.CharField(max_length=20)
    digest = models.CharField(max_length=64, unique=True)
    document = models.TextField()  # JSON, kept as text so that its order is kept

    def __str__(self) -> str:
        return f"{self.name}, version {self.version}"

    @property
    def rulebook(self) -> games.Rulebook:
        return _rulebook(self.document)


@lru_cache(maxsize=32)
def _rulebook(document: str) -> games.Rulebook:
    return games.Rulebook.from_snapshot(json.loads(document))


class Run(Evidence):
    """One replay of one record under one rulebook, by one version of the engine."""

    session = models.ForeignKey("Session", on_delete=models.PROTECT, related_name="runs")
    record = models.ForeignKey("Record", on_delete=models.PROTECT, related_name="runs")
    rules = models.ForeignKey(RulebookSnapshot, on_delete=models.PROTECT, related_name="runs")
    engine = models.CharField(max_length=20)
    verdict = models.CharField(max_length=12, choices=VERDICTS)
    rolls = models.PositiveIntegerField()
    finding_count = models.PositiveIntegerField()
    owed_to_players = models.BigIntegerField()
    overpaid = models.BigIntegerField()
    not_checked = models.JSONField()
    tally = models.JSONField()  # by rule: tested and not checked
    remark = models.TextField(blank=True)  # on the choice of rules, such as a change before the session ended

    def __str__(self) -> str:
        return f"Run {self.pk}"

    @property
    def table_settings(self) -> PinnedSettings | None:
        return getattr(self, "pinned", None)

    @property
    def table_limits(self) -> TableLimits:
        pinned = self.table_settings
        return pinned.limits if pinned else NO_LIMITS

    @property
    def has_only_results(self) -> bool:
        return bool(self.rolls) and any(entry["check"] == "wagers" for entry in self.not_checked)

    def unpack(self) -> games.Session:
        """Its record's events, with the limits that it took from the table. Replay this, not the record's own."""
        return replace(self.record.unpack(), table_limits=self.table_limits)


class Finding(Evidence):
    """What the engine found, or a reviewer added. It has the fields of ``games.Finding``; money is in cents."""

    session = models.ForeignKey("Session", on_delete=models.PROTECT, related_name="findings")
    run = models.ForeignKey(Run, on_delete=models.PROTECT, null=True, related_name="findings")
    added_by = models.ForeignKey("Account", on_delete=models.PROTECT, null=True, related_name="+")
    identity = models.CharField(max_length=64, blank=True)  # the same for the same mistake in another run
    origin = models.ForeignKey("self", on_delete=models.PROTECT, null=True, related_name="+")  # where first found
    code = models.CharField(max_length=40)
    line = models.PositiveIntegerField(null=True)
    severity = models.CharField(max_length=10)
    rule = models.TextField()
    basis = models.CharField(max_length=20)
    reference = models.TextField(null=True)
    message = models.TextField()
    player = models.TextField(null=True)
    patron = models.TextField(null=True)
    staff = models.TextField(null=True)
    wager = models.TextField(null=True)
    number = models.PositiveSmallIntegerField(null=True)
    spot = models.TextField(null=True)
    wagers = models.JSONField(default=list)
    expected = models.BigIntegerField(null=True)
    recorded = models.BigIntegerField(null=True)
    effect = models.BigIntegerField()
    corrected = models.BooleanField(default=False)
    time = models.DateTimeField(null=True)
    note = models.TextField(null=True)
    roll = models.PositiveIntegerField(default=0)
    throw_line = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["id"]  # a run's findings are stored by line
        indexes = [
            models.Index(fields=["code", "-id"]),
            models.Index(fields=["severity"]),
            models.Index(fields=["staff", "-id"]),
            models.Index(fields=["player"]),
            models.Index(fields=["patron"]),
            models.Index(Upper("staff"), name="findings_by_dealer"),
            models.Index(Abs("effect"), "id", name="findings_by_size"),
        ]

    def __str__(self) -> str:
        return f"Finding {self.short_number}"

    def get_absolute_url(self) -> str:
        return reverse("finding", args=[self.pk])

    @property
    def short_number(self) -> str:
        return short_number(self.origin_id or self.pk)

    @property
    def title(self) -> str:
        return finding_titles()[self.code]

    @property
    def is_settlement(self) -> bool:
        return self.code in SETTLEMENT_CODES

    def as_found(self) -> games.Finding:
        return games.Finding(**{field.name: getattr(self, field.name) for field in fields(games.Finding)})


class Forecast(models.Model):
    """Whether a run's findings would be the same under other rules or another engine. It can be worked out again."""

    run = models.ForeignKey(Run, on_delete=models.CASCADE, related_name="+")
    rules_digest = models.CharField(max_length=64)
    engine = models.CharField(max_length=20)
    same_findings = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint("run", "rules_digest", "engine", name="forecast_once")]

    def __str__(self) -> str:
        return f"Forecast for run {self.run_id}"


class LiveFinding(models.Model):
    """What an open session shows so far. The run at its close is what counts."""

    session = models.ForeignKey("Session", on_delete=models.PROTECT, related_name="live_findings")
    key = models.TextField()
    found = models.JSONField()
    withdrawn = models.BooleanField(default=False)  # by a later row

    def __str__(self) -> str:
        return self.key

    @staticmethod
    def key_of(finding: games.Finding | Finding) -> str:
        return repr((finding.line, finding.code, finding.player, *place_of(finding), finding.effect))

    @property
    def finding(self) -> Finding:
        """Unsaved, for what shows findings. Its id is this row's."""
        fields = asdict(msgspec.convert(self.found, games.Finding))
        return Finding(pk=self.pk, session_id=self.session_id, **fields)
