"""An incident as programs read it. Times have the casino's offset."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from audit.core.api.access import caller
from audit.core.api.fields import Money
from audit.incidents.models import Deadline, Incident, IncidentEntry, IncidentLink, IncidentOutcome
from audit.incidents.selectors.incidents import visible_links


class DeadlineSerializer(serializers.ModelSerializer[Deadline]):
    title = serializers.CharField()
    state = serializers.ChoiceField(Deadline.State.values)
    met = serializers.BooleanField(help_text="Done, and in time")
    missed = serializers.BooleanField()
    recorded_late = serializers.BooleanField(help_text="In time by its author's word, but recorded afterwards")
    interim = serializers.BooleanField(help_text="Done by a letter that gave no outcome")
    done = serializers.DateTimeField(source="met_by.done", allow_null=True)
    recorded = serializers.DateTimeField(source="met_by.created", allow_null=True)

    class Meta:
        model = Deadline
        fields = [
            *("name", "title", "party", "due", "act_by", "at_once", "rule", "basis", "notes"),
            *("state", "met", "missed", "done", "recorded", "recorded_late", "interim"),
        ]


class IncidentOutcomeSerializer(serializers.ModelSerializer[IncidentOutcome]):
    awarded = Money()
    by = serializers.CharField(source="by.username")

    class Meta:
        model = IncidentOutcome
        fields = ["id", "result", "found", "awarded", "accepted", "decided", "created", "supersedes", "by"]


class IncidentLinkSerializer(serializers.ModelSerializer[IncidentLink]):
    finding = serializers.IntegerField(source="case.finding_id", allow_null=True, help_text="As it was last found")

    class Meta:
        model = IncidentLink
        fields = ["id", "session", "finding", "alert"]


class IncidentEntrySerializer(serializers.ModelSerializer[IncidentEntry]):
    by = serializers.CharField(source="by.username")
    recorded = serializers.DateTimeField(source="created")
    changes = serializers.SerializerMethodField()
    attachment = serializers.CharField(source="attachment.name", allow_null=True)
    link = IncidentLinkSerializer(allow_null=True)
    outcome = IncidentOutcomeSerializer(allow_null=True)

    class Meta:
        model = IncidentEntry
        fields = [
            *("id", "act", "text", "by", "done", "recorded", "audience"),
            *("duty", "until", "changes", "attachment", "link", "outcome"),
        ]

    def get_changes(self, entry: IncidentEntry) -> list[dict[str, str]]:
        return [change._asdict() for change in entry.changes]


class IncidentSerializer(serializers.ModelSerializer[Incident]):
    """It takes incidents that have been through ``with_deadlines``."""

    number = serializers.CharField()
    state = serializers.ChoiceField(["unresolved", "resolved"])
    amount = Money(allow_null=True, help_text="Claimed, not owed")
    staff = serializers.ListField(child=serializers.CharField())
    confidential = serializers.BooleanField(source="is_confidential")
    opened_by = serializers.CharField(source="opened_by.username")
    jurisdiction = serializers.CharField(source="jurisdiction_version.name")
    outcome = IncidentOutcomeSerializer(allow_null=True)
    outcome_warning = serializers.CharField(allow_blank=True, help_text="If the award is at odds with the claim")
    deadlines = serializers.SerializerMethodField()
    not_set = serializers.SerializerMethodField(help_text="Duties for which the jurisdiction has no figure")
    missed_before_correction = serializers.SerializerMethodField()
    video_overwritten = serializers.DateTimeField()

    class Meta:
        model = Incident
        fields = [
            *("id", "number", "state", "edition", "kind", "occurred", "notified", "table", "game", "summary"),
            *("amount", "patron", "contact", "staff", "witnesses", "attempt", "confidential", "opened_by", "created"),
            *("jurisdiction", "deadlines", "not_set", "missed_before_correction", "outcome", "outcome_warning"),
            *("video_until", "video_overwritten", "video_saved", "video_released"),
        ]

    @extend_schema_field(DeadlineSerializer(many=True))
    def get_deadlines(self, incident: Any) -> Any:
        current = [deadline for deadline in incident.shown_deadlines if deadline.due and not deadline.replaced_by_id]
        return DeadlineSerializer(current, many=True).data

    def get_not_set(self, incident: Any) -> list[str]:
        return [deadline.name for deadline in incident.shown_deadlines if deadline.due is None]

    @extend_schema_field(DeadlineSerializer(many=True))
    def get_missed_before_correction(self, incident: Any) -> Any:
        replaced = [deadline for deadline in incident.shown_deadlines if deadline.replaced_by_id]
        return DeadlineSerializer(replaced, many=True).data


class IncidentDetailSerializer(IncidentSerializer):
    links = serializers.SerializerMethodField()

    class Meta(IncidentSerializer.Meta):
        fields = [*IncidentSerializer.Meta.fields, "links"]

    @extend_schema_field(IncidentLinkSerializer(many=True))
    def get_links(self, incident: Incident) -> Any:
        links = visible_links(caller(self.context["request"]), incident)
        return IncidentLinkSerializer(links, many=True).data
