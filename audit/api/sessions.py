import django_filters
from django.db.models import QuerySet
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from audit.api.access import caller
from audit.api.fields import Money
from audit.models import RulebookSnapshot, Session
from audit.models.runs import VERDICTS
from audit.roles import Right
from audit.selectors.sessions import visible_sessions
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
    not_checked = serializers.JSONField(source="run.not_checked", allow_null=True)

    class Meta:
        model = Session
        fields = [
            *("id", "table", "game", "opened", "ended", "status", "failure", "run", "verdict", "rulebook", "engine"),
            *("rolls", "finding_count", "owed_to_players", "overpaid", "not_checked"),
        ]


class SessionFilter(django_filters.FilterSet):  # type: ignore[misc]
    table = django_filters.CharFilter("table__code")
    status = django_filters.ChoiceFilter(choices=Session.Status.choices)
    verdict = django_filters.ChoiceFilter("run__verdict", choices=list(VERDICTS.items()))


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
