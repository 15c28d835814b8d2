from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from audit.api.access import caller
from audit.api.fields import Day, id_list, valid_data
from audit.downloads import report_pdf
from audit.models import Report
from audit.roles import Right
from audit.selectors.reports import visible_reports
from audit.selectors.sessions import played_between, visible_sessions
from audit.services.reporting import ask_for_report
from games.problems import listed


class ReportSerializer(serializers.ModelSerializer[Report]):
    class Meta:
        model = Report
        fields = ["id", "status", "failure", "draft", "number", "made", "sha256", "sessions", "first_day", "last_day"]


class ReportRequest(serializers.Serializer[None]):
    sessions = id_list()
    first_day = Day(required=False)
    last_day = Day(required=False)
    draft = serializers.BooleanField(default=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if set(attrs) - {"draft"} not in ({"sessions"}, {"first_day", "last_day"}):
            raise serializers.ValidationError("Give either sessions, a list of ids, or both first_day and last_day.")
        if "first_day" in attrs and attrs["first_day"] > attrs["last_day"]:
            raise serializers.ValidationError("first_day is after last_day.")
        return attrs


class ReportViewSet(viewsets.ReadOnlyModelViewSet[Report]):
    to_read = Right.READ_REPORTS
    serializer_class = ReportSerializer

    @property
    def to_write(self) -> Right:
        data = self.request.data if self.request.user.is_authenticated else None
        return Right.REVIEW if isinstance(data, dict) and data.get("draft") else Right.ISSUE_REPORTS

    def get_queryset(self) -> QuerySet[Report]:
        return visible_reports(caller(self.request)).prefetch_related("sessions")

    def create(self, request: Request) -> Response:
        wanted, sessions, days = valid_data(ReportRequest, request), visible_sessions(caller(request)), None
        if "sessions" in wanted:
            sessions = sessions.filter(pk__in=wanted["sessions"])
            if unknown := set(wanted["sessions"]) - {session.pk for session in sessions}:
                raise serializers.ValidationError(
                    {"sessions": [f"There is no session {listed(sorted(unknown), 'or')}."]}
                )
        else:
            days = (wanted["first_day"], wanted["last_day"])
            sessions = played_between(sessions, *days)
        report = ask_for_report(caller(request), sessions, draft=wanted["draft"], days=days)
        return Response(ReportSerializer(report).data, status.HTTP_202_ACCEPTED)

    @action(["get"], detail=True)
    def pdf(self, request: Request, pk: str) -> FileResponse:
        return report_pdf(self.get_object())
