import django_filters
from django.db.models import QuerySet
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from audit.api.access import caller
from audit.api.fields import Money
from audit.models import RulebookSnapshot, Run, Session
from audit.models.runs import VERDICTS
from audit.roles import Right
from audit.selectors.rulebooks import outdated
from audit.selectors.sessions import runs_of, visible_sessions
from audit.services.checking import check_again


class RulebookIdentity(serializers.ModelSerializer[RulebookSnapshot]):
    class Meta:
        model = RulebookSnapshot
        fields = ["name", "version", "digest"]


class SessionSerializer(serializers.ModelSerializer[Session]):
    """What comes from the run is null until the session is checked."""

    table = serializers.CharField(source="table.code", allow_null=True)
    verdict = serializers.ChoiceField(list(VERDICTS), source="run.verdict", allow_null=True)
    rulebook = RulebookIdentity(source="run.rules", allow_null=True)
    engine = serializers.CharField(source="run.engine", allow_null=True)
    rolls = serializers.IntegerField(source="run.rolls", allow_null=True)
    finding_count = serializers.IntegerField(source="run.finding_count", allow_null=True)
    owed_to_players = Money(source="run.owed_to_players", allow_null=True)
    overpaid = Money(source="run.overpaid", allow_null=True)
    remark = serializers.CharField(source="run.remark", allow_null=True)
    not_checked = serializers.JSONField(source="run.not_checked", allow_null=True)

    class Meta:
        model = Session
        fields = [
            *("id", "table", "game", "opened", "ended", "status", "failure", "run", "verdict", "rulebook", "engine"),
            *("rolls", "finding_count", "owed_to_players", "overpaid", "not_checked", "remark"),
        ]


class RunSerializer(serializers.ModelSerializer[Run]):
    rulebook = RulebookIdentity(source="rules")
    revision = serializers.IntegerField(source="record.revision")
    owed_to_players = Money()
    overpaid = Money()

    class Meta:
        model = Run
        fields = [
            *("id", "created", "revision", "rulebook", "engine", "verdict", "rolls", "finding_count"),
            *("owed_to_players", "overpaid", "not_checked", "remark"),
        ]


class SessionFilter(django_filters.FilterSet):  # type: ignore[misc]
    table = django_filters.CharFilter("table__code")
    status = django_filters.ChoiceFilter(choices=Session.Status.choices)
    verdict = django_filters.ChoiceFilter("run__verdict", choices=list(VERDICTS.items()))
    outdated = django_filters.BooleanFilter(method="only_outdated")

    def only_outdated(self, sessions: QuerySet[Session], name: str, wanted: bool) -> QuerySet[Session]:
        behind = [session.pk for session in outdated(sessions)]
        return sessions.filter(pk__in=behind) if wanted else sessions.exclude(pk__in=behind)


class SessionViewSet(viewsets.ReadOnlyModelViewSet[Session]):
    to_read = Right.LIST_SESSIONS
    to_write = Right.REVIEW
    serializer_class = SessionSerializer
    filterset_class = SessionFilter

    def get_queryset(self) -> QuerySet[Session]:
        return visible_sessions(caller(self.request))

    @action(["post"], detail=True)
    def check(self, request: Request, pk: str) -> Response:
        check_again(self.get_object())
        return Response(SessionSerializer(self.get_object()).data, status.HTTP_202_ACCEPTED)

    @action(["get"], detail=True)
    def runs(self, request: Request, pk: str) -> Response:
        runs = RunSerializer(runs_of(self.get_object()).order_by("id"), many=True)
        return Response({"results": runs.data, "next": None})
