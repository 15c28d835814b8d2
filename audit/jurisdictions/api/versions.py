"""Versions of a jurisdiction, from draft to approval."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.forms import CharField, Form
from django.http import FileResponse
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from audit.core.api.access import caller
from audit.core.api.describing import FILE, body_of
from audit.core.api.fields import valid_form
from audit.core.downloads import attachment
from audit.core.roles import Right
from audit.jurisdictions import downloads
from audit.jurisdictions.api.jurisdictions import JurisdictionSerializer
from audit.jurisdictions.forms.versions import SubmitForm
from audit.jurisdictions.models import JurisdictionStep, JurisdictionVersion
from audit.jurisdictions.selectors.cautions import cautions_before_approval, cautions_of
from audit.jurisdictions.selectors.in_force import Span, spans
from audit.jurisdictions.selectors.versions import baseline, standing, visible_versions
from audit.jurisdictions.services import versions as service
from audit.rulebooks.api.versions import EditForm, SendBackForm, VersionStepForm
from games.jurisdictions.describing import as_dict, diff


class JurisdictionStepSerializer(serializers.ModelSerializer[JurisdictionStep]):
    by = serializers.CharField(source="by.username")

    class Meta:
        model = JurisdictionStep
        fields = ["created", "act", "by", "note"]


class JurisdictionVersionSerializer(serializers.ModelSerializer[JurisdictionVersion]):
    state = serializers.SerializerMethodField()
    author = serializers.CharField(source="author.username", allow_null=True)
    approver = serializers.CharField(source="approver.username", allow_null=True)
    document = serializers.CharField(source="document.name", allow_null=True)

    class Meta:
        model = JurisdictionVersion
        fields = [
            "id", "name", "number", "state", "edition", "author", "reason", "reference", "document",
            "in_force_from", "approver", "approved",
        ]  # fmt: skip

    @cached_property
    def spans(self) -> list[Span]:
        return spans()

    def get_state(self, version: JurisdictionVersion) -> str:
        return standing(version, self.spans).replace(" ", "_")


class JurisdictionVersionDetailSerializer(JurisdictionVersionSerializer):
    jurisdiction = serializers.SerializerMethodField()
    changes = serializers.SerializerMethodField(help_text="From the version that it replaces")
    cautions = serializers.SerializerMethodField()
    history = serializers.SerializerMethodField()

    class Meta:
        model = JurisdictionVersion
        fields = [
            *JurisdictionVersionSerializer.Meta.fields,
            "source",
            "jurisdiction",
            "changes",
            "cautions",
            "history",
        ]

    @extend_schema_field(JurisdictionSerializer)
    def get_jurisdiction(self, version: JurisdictionVersion) -> dict[str, Any]:
        return as_dict(version.jurisdiction)

    def get_changes(self, version: JurisdictionVersion) -> list[dict[str, str]]:
        before = baseline(version)
        changes = diff(before.jurisdiction, version.jurisdiction) if before else []
        return [change._asdict() for change in changes]

    def get_cautions(self, version: JurisdictionVersion) -> list[str]:
        return cautions_before_approval(version) + cautions_of(version.jurisdiction)

    @extend_schema_field(JurisdictionStepSerializer(many=True))
    def get_history(self, version: JurisdictionVersion) -> Any:
        steps = version.steps.select_related("by").order_by("id")
        return JurisdictionStepSerializer(steps, many=True).data


class NewJurisdictionForm(Form):
    source = CharField(label="YAML", strip=False)


class SubmitJurisdictionForm(VersionStepForm, SubmitForm):
    pass


class JurisdictionVersionViewSet(viewsets.ReadOnlyModelViewSet[JurisdictionVersion]):
    to_read = Right.READ_RULEBOOKS
    to_write = Right.KEEP_RULEBOOKS
    filterset_fields = ["name"]

    def get_queryset(self) -> QuerySet[JurisdictionVersion]:
        return visible_versions(caller(self.request))

    def get_serializer_class(self) -> type[JurisdictionVersionSerializer]:
        return JurisdictionVersionSerializer if self.action == "list" else JurisdictionVersionDetailSerializer

    @extend_schema(request=body_of(NewJurisdictionForm), responses={201: JurisdictionVersionDetailSerializer})
    def create(self, request: Request) -> Response:
        asked = valid_form(NewJurisdictionForm, request).cleaned_data
        version = service.start(caller(request), **asked)
        return Response(JurisdictionVersionDetailSerializer(version).data, status.HTTP_201_CREATED)

    @extend_schema(request=body_of(EditForm))
    def partial_update(self, request: Request, pk: str) -> Response:
        return self._step(service.edit, EditForm)

    @extend_schema(request=body_of(SubmitJurisdictionForm))
    @action(["post"], detail=True)
    def submit(self, request: Request, pk: str) -> Response:
        return self._step(service.submit, SubmitJurisdictionForm)

    @extend_schema(request=body_of(VersionStepForm))
    @action(["post"], detail=True)
    def approve(self, request: Request, pk: str) -> Response:
        return self._step(service.approve, VersionStepForm)

    @extend_schema(request=body_of(SendBackForm))
    @action(["post"], detail=True, url_path="send-back")
    def send_back(self, request: Request, pk: str) -> Response:
        return self._step(service.send_back, SendBackForm)

    @extend_schema(request=body_of(VersionStepForm))
    @action(["post"], detail=True)
    def discard(self, request: Request, pk: str) -> Response:
        return self._step(service.discard, VersionStepForm)

    @extend_schema(responses={(200, "application/yaml"): dict})
    @action(["get"], detail=True)
    def yaml(self, request: Request, pk: str) -> FileResponse:
        return downloads.version_yaml(self.get_object())

    @extend_schema(responses=FILE)
    @action(["get"], detail=True)
    def document(self, request: Request, pk: str) -> FileResponse:
        return attachment(self.get_object().document)

    def _step(self, act: Callable[..., JurisdictionVersion], form_class: type[Form]) -> Response:
        version = self.get_object()
        asked = valid_form(form_class, self.request).cleaned_data
        version = act(version, caller(self.request), **asked)
        return Response(JurisdictionVersionDetailSerializer(version).data)
