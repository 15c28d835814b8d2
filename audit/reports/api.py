"""Reports, their certificates and the audit trail."""

from typing import Any

from django.db.models import Prefetch, QuerySet
from django.http import FileResponse
from drf_spectacular.utils import extend_schema, extend_schema_field, inline_serializer
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from audit.core.api.access import caller
from audit.core.api.describing import FILE, body_of, fields_of
from audit.core.api.fields import id_list, valid_data, valid_form
from audit.core.errors import ConflictError
from audit.core.fields import LARGEST_ID
from audit.core.models import Account, Finding, Session
from audit.core.roles import Right
from audit.core.selectors.sessions import visible_findings, visible_sessions
from audit.incidents.selectors.incidents import visible_incidents
from audit.reports import downloads, forms
from audit.reports.models import Delivery, Report
from audit.reports.selectors import sessions_behind, sessions_linked_to, to_check_again, visible_reports
from audit.reports.services import keys
from audit.reports.services.packets import ask_for_packet
from audit.reports.services.packs import ask_for_pack
from audit.reports.services.reporting import ask_for_report, record_delivery
from games.problems import listed


class DeliverySerializer(serializers.ModelSerializer[Delivery]):
    by = serializers.CharField(source="by.username")

    class Meta:
        model = Delivery
        fields = ["created", "by", "downloaded", "note"]


class ReportSerializer(serializers.ModelSerializer[Report]):
    table = serializers.CharField(source="table.code", allow_null=True)
    certificate = serializers.CharField(source="certificate.fingerprint", allow_null=True)
    sessions: serializers.PrimaryKeyRelatedField[Session] = serializers.PrimaryKeyRelatedField(
        many=True, read_only=True
    )
    deliveries = DeliverySerializer(many=True)
    findings = serializers.SerializerMethodField(help_text="Those of an evidence pack; null for an audit report")
    incident = serializers.SerializerMethodField(help_text="That of an incident's packet; otherwise null")

    class Meta:
        model = Report
        fields = [
            *("id", "status", "failure", "draft", "number", "made", "sha256", "sessions", "first_day", "last_day"),
            *("table", "pit", "pseudonyms", "paper", "supersedes", "certificate", "deliveries", "findings"),
            "incident",
        ]

    def get_incident(self, report: Report) -> int | None:
        return report.packet.incident_id if report.is_packet else None

    def get_findings(self, report: Report) -> list[int] | None:
        return [item.finding_id for item in report.pack.items.all()] if report.is_pack else None


class ToCheckAgain(serializers.Serializer[None]):
    session = serializers.IntegerField()
    why = serializers.CharField(help_text="`queued`, `rules` (they have changed) or `engine` (an older one checked it)")


class AskedReportSerializer(ReportSerializer):
    to_check_again = serializers.SerializerMethodField()

    class Meta(ReportSerializer.Meta):
        fields = [*ReportSerializer.Meta.fields, "to_check_again"]

    @extend_schema_field(ToCheckAgain(many=True))
    def get_to_check_again(self, report: Report) -> list[dict[str, object]]:
        sessions = sessions_behind(report.pack) if report.is_pack else report.sessions.all()
        if report.is_packet and report.asked_by:
            sessions = sessions_linked_to(report.packet, report.asked_by)
        waiting = to_check_again(sessions)
        return [{"session": session, "why": why} for session, why in waiting.items()]


class ReportRequest(serializers.Serializer[None]):
    sessions = id_list()
    findings = id_list()
    incident = serializers.IntegerField(required=False, min_value=1, max_value=LARGEST_ID)
    draft = serializers.BooleanField(default=False)


def _chosen_sessions(request: Request, ids: set[int]) -> list[Session]:
    sessions = list(visible_sessions(caller(request)).filter(pk__in=ids))
    unknown = ids - {session.pk for session in sessions}
    if unknown:
        raise serializers.ValidationError({"sessions": [f"There is no session {listed(sorted(unknown), 'or')}."]})
    if _gives_a_period(request):
        raise serializers.ValidationError({"sessions": ["Give either sessions or a period, not both."]})
    return sessions


def _chosen_findings(request: Request, ids: set[int]) -> list[Finding]:
    if "sessions" in request.data or _gives_a_period(request):
        raise serializers.ValidationError({"findings": ["Give findings alone, with no sessions and no period."]})
    findings = list(visible_findings(caller(request), earlier_runs=True).filter(pk__in=ids))
    unknown = ids - {finding.pk for finding in findings}
    if unknown:
        raise serializers.ValidationError({"findings": [f"There is no finding {listed(sorted(unknown), 'or')}."]})
    return findings


def _gives_a_period(request: Request) -> bool:
    period_fields = forms.PeriodForm.declared_fields.keys() - forms.ReportOptions.declared_fields.keys()
    return not period_fields.isdisjoint(request.data)


def _ask_for_pack(request: Request, ids: set[int], *, draft: bool) -> Report:
    findings = _chosen_findings(request, ids)
    options = valid_form(forms.PackOptions, request).cleaned_data
    return ask_for_pack(caller(request), findings, draft=draft, **options)


def _ask_for_packet(request: Request, pk: int, *, draft: bool) -> Report:
    if "sessions" in request.data or "findings" in request.data or _gives_a_period(request):
        raise serializers.ValidationError({"incident": ["Give an incident alone: its packet has the linked play."]})
    incident = visible_incidents(caller(request)).filter(pk=pk).first()
    if incident is None:
        raise serializers.ValidationError({"incident": [f"There is no incident {pk}."]})
    options = valid_form(forms.PacketOptions, request).cleaned_data
    return ask_for_packet(caller(request), incident, draft=draft, **options)


def _ask_for_report(request: Request, ids: set[int], *, draft: bool) -> Report:
    sessions = _chosen_sessions(request, ids) if ids else []
    form_class = forms.ReportOptions if ids else forms.PeriodForm
    options = valid_form(form_class, request).cleaned_data
    return ask_for_report(caller(request), sessions, draft=draft, **options)


class ReportViewSet(viewsets.ReadOnlyModelViewSet[Report]):
    to_read = Right.READ_REPORTS
    serializer_class = ReportSerializer

    @property
    def to_write(self) -> Right:
        if self.action != "create" or not self.request.user.is_authenticated:
            return Right.ISSUE_REPORTS
        asks_for_draft = isinstance(self.request.data, dict) and self.request.data.get("draft")
        return Right.REVIEW if asks_for_draft else Right.ISSUE_REPORTS

    @staticmethod
    def may_replay(account: Account, answer: dict[str, Any], pk: str = "") -> bool:
        """A packet's draft is as secret as its incident."""
        incident = answer.get("incident")
        return not isinstance(incident, int) or visible_incidents(account).filter(pk=incident).exists()

    def get_queryset(self) -> QuerySet[Report]:
        sessions = Prefetch("sessions", Session.objects.order_by("id"))
        return visible_reports(caller(self.request)).prefetch_related(sessions, "deliveries__by", "pack__items")

    @extend_schema(
        request=inline_serializer(
            "AskForReport", fields_of(forms.PeriodForm) | fields_of(forms.PackOptions) | ReportRequest().get_fields()
        ),
        responses={202: AskedReportSerializer},
    )
    def create(self, request: Request) -> Response:
        """For `sessions`, or for a period. With `findings`, an evidence pack. With `incident`, its packet."""
        asked = valid_data(ReportRequest, request)
        if asked.get("incident"):
            report = _ask_for_packet(request, asked["incident"], draft=asked["draft"])
        elif asked.get("findings"):
            report = _ask_for_pack(request, set(asked["findings"]), draft=asked["draft"])
        else:
            report = _ask_for_report(request, set(asked.get("sessions", ())), draft=asked["draft"])
        return Response(AskedReportSerializer(report).data, status.HTTP_202_ACCEPTED)

    @extend_schema(responses=FILE)
    @action(["get"], detail=True)
    def pdf(self, request: Request, pk: str) -> FileResponse:
        return downloads.report_pdf(self.get_object(), caller(request))

    @extend_schema(responses=FILE)
    @action(["get"], detail=True)
    def certificate(self, request: Request, pk: str) -> FileResponse:
        certificate = self.get_object().certificate
        if certificate is None:
            raise ConflictError("Only an issued report is signed.")
        return downloads.certificate(certificate)

    @extend_schema(request=body_of(forms.DeliveryForm), responses={201: DeliverySerializer})
    @action(["post"], detail=True, url_path="deliveries")
    def deliver(self, request: Request, pk: str) -> Response:
        report = self.get_object()
        asked = valid_form(forms.DeliveryForm, request).cleaned_data
        delivery = record_delivery(report, caller(request), **asked)
        return Response(DeliverySerializer(delivery).data, status.HTTP_201_CREATED)


class CertificateView(APIView):
    to_read = Right.SIGN_IN

    @extend_schema(responses=FILE)
    def get(self, request: Request) -> FileResponse:
        return downloads.certificate(keys.current_certificate())


class TrailView(APIView):
    to_read = Right.READ_TRAIL

    @extend_schema(responses=FILE)
    def get(self, request: Request) -> FileResponse:
        return downloads.trail()
