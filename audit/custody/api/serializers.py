"""What custody's routes answer with."""

from typing import Any

from rest_framework import serializers

from audit.custody.models import Breach, BreachNote, CustodyFile, CustodySet, Known, NamedSet, Stay
from audit.custody.selectors.files import judged_under

_KNOWN = "How the name is known: " + ", ".join(Known.values) + ", or blank with no name"


class CustodyEntrySerializer(serializers.Serializer[Any]):
    """One row of the log, and what has become of it."""

    id = serializers.IntegerField(source="entry.pk")
    time = serializers.DateTimeField(source="entry.time")
    time_known = serializers.CharField(
        source="entry.time_known",
        help_text="Of a file's row with no time of its own: day (it gave only a date) or above. Otherwise blank.",
    )
    set = serializers.CharField(source="entry.set_id")
    event = serializers.CharField(source="entry.event")
    staff = serializers.CharField(source="entry.staff")
    staff_known = serializers.CharField(source="entry.staff_known", help_text=_KNOWN)
    witness = serializers.CharField(source="entry.witness")
    witness_known = serializers.CharField(help_text=_KNOWN)
    kind = serializers.CharField(source="entry.kind")
    table = serializers.CharField(source="entry.table")
    count = serializers.IntegerField(source="entry.count", allow_null=True)
    differs = serializers.BooleanField(
        source="entry.stock_count.differs", allow_null=True, help_text="Of a count: from the sets that the log has"
    )
    note = serializers.CharField(source="entry.note")
    created = serializers.DateTimeField(source="entry.created")
    by = serializers.CharField(source="entry.step.by.username")
    file = serializers.IntegerField(source="entry.step.file_id", allow_null=True)
    line = serializers.IntegerField(source="entry.line", allow_null=True)
    stands = serializers.BooleanField(help_text="False once it is corrected, and for one that only strikes out")
    corrects = serializers.IntegerField(source="entry.corrects_id", allow_null=True)
    struck_out = serializers.BooleanField(source="entry.struck_out")
    reason = serializers.CharField(source="entry.step.reason", help_text="Of a correction")


class BreachNoteSerializer(serializers.ModelSerializer[BreachNote]):
    by = serializers.CharField(source="by.username", allow_null=True)
    act = serializers.CharField()

    class Meta:
        model = BreachNote
        fields = ["id", "created", "by", "act", "text"]


class BreachSerializer(serializers.ModelSerializer[Breach]):
    set = serializers.CharField(source="set_id")
    state = serializers.CharField(source="case.state", help_text="open, confirmed or dismissed")
    current = serializers.BooleanField(source="case.current", help_text="The log as it stands still gives it")
    waits = serializers.BooleanField(source="case.waits", help_text="For a reviewer, even if it is no longer current")
    decision = BreachNoteSerializer(source="case.decision", allow_null=True)

    class Meta:
        model = Breach
        fields = [
            *("id", "created", "code", "severity", "set", "kind", "table", "time", "entry", "session"),
            *("staff", "witness", "message", "jurisdiction", "rule", "basis", "state", "current"),
            *("waits", "decision"),
        ]


class RecordedStepSerializer(serializers.Serializer[Any]):
    entries = CustodyEntrySerializer(many=True)
    breaches = BreachSerializer(many=True, help_text="Those that it led to, if this role may read findings")


class CustodySetSerializer(serializers.ModelSerializer[CustodySet]):
    set = serializers.CharField(source="name")
    state = serializers.CharField(source="place", help_text="Blank for a set that has only been held")
    due = serializers.DateTimeField(source="next_due", allow_null=True, help_text="After it, `due_code` is a breach")
    not_checked = serializers.SerializerMethodField()

    class Meta:
        model = CustodySet
        fields = [
            "set",
            "kind",
            "state",
            "table",
            "since",
            "on_hold",
            "used",
            "due",
            "due_code",
            "due_basis",
            "not_checked",
        ]

    def get_not_checked(self, found: CustodySet) -> list[str]:
        return found.not_checked.splitlines()


class StaySerializer(serializers.ModelSerializer[Stay]):
    class Meta:
        model = Stay
        fields = ["table", "since", "until"]


class NamedSetSerializer(serializers.ModelSerializer[NamedSet]):
    class Meta:
        model = NamedSet
        fields = ["session", "table", "line", "first", "last", "not_checked"]


class SeenHoldSerializer(serializers.Serializer[Any]):
    """All but the entry are null for a role that may know only that the set is held."""

    entry = serializers.IntegerField(source="entry.pk")
    by = serializers.CharField(source="hold.by.username", allow_null=True)
    reason = serializers.CharField(source="hold.reason", allow_null=True)
    alert = serializers.IntegerField(source="hold.alert_id", allow_null=True)
    finding = serializers.IntegerField(source="hold.finding_id", allow_null=True)


class LifeSerializer(CustodySetSerializer):
    """A set, with all that is known of it."""

    entries = CustodyEntrySerializer(many=True)
    stays = StaySerializer(many=True)
    sessions = NamedSetSerializer(many=True)
    holds = SeenHoldSerializer(many=True)
    breaches = BreachSerializer(many=True)

    class Meta(CustodySetSerializer.Meta):
        fields = [*CustodySetSerializer.Meta.fields, "entries", "stays", "sessions", "holds", "breaches"]


class CustodyFileSerializer(serializers.ModelSerializer[CustodyFile]):
    by = serializers.CharField(source="sent_by.username")
    rows = serializers.IntegerField(source="row_count")
    status = serializers.CharField(source="progress.state", help_text="storing, judging, striking, closing or checked")
    failure = serializers.CharField(source="progress.failure")
    added = serializers.IntegerField(source="progress.added")
    repeated = serializers.IntegerField(source="progress.repeated", help_text="Rows that the log had already")
    differing = serializers.ListField(
        source="progress.differing", child=serializers.IntegerField(), help_text="Lines of those that name others"
    )
    struck_out = serializers.CharField(source="striking.reason", allow_null=True, help_text="Why, if it was")
    jurisdictions = serializers.SerializerMethodField(help_text="Those in force from its first row to its last")

    class Meta:
        model = CustodyFile
        fields = [
            *("id", "created", "by", "name", "sha256", "rows", "first_time", "last_time", "read_with", "remarks"),
            *("status", "failure", "added", "repeated", "differing", "struck_out", "jurisdictions"),
        ]

    def get_jurisdictions(self, file: CustodyFile) -> list[str]:
        return list(dict.fromkeys(span.jurisdiction.name for span in judged_under(file)))


class CountDueSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField()
    last = serializers.DateTimeField(allow_null=True)
    due = serializers.DateTimeField(allow_null=True, help_text="Null if the interval is not set")
    overdue = serializers.BooleanField()


class StockSerializer(serializers.Serializer[Any]):
    totals = serializers.DictField(
        child=serializers.DictField(child=serializers.IntegerField()), help_text="By kind and state, less those on hold"
    )
    on_hold = serializers.IntegerField()
    counts_due = CountDueSerializer(many=True)
    not_checked = serializers.ListField(child=serializers.CharField())
    checking = CustodyFileSerializer(many=True, help_text="While there are any, no figure is final")
