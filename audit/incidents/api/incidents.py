"""Incidents, and every act on one. An act answers with the incident as it then stands."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from audit.core import downloads
from audit.core.api.access import caller
from audit.core.api.describing import FILE, body_of, fields_of, list_of
from audit.core.api.fields import valid_form
from audit.core.fields import ReasonForm
from audit.core.roles import Right
from audit.incidents.api.replaying import still_sees_what_it_names
from audit.incidents.api.serializers import IncidentDetailSerializer, IncidentEntrySerializer, IncidentSerializer
from audit.incidents.forms.acts import (
    DutyReasonForm,
    IncidentCommentForm,
    IncidentConfidentialForm,
    LinkForm,
    MeetForm,
    OtherMoneyForm,
    OutcomeForm,
    SourceForm,
    UnlinkForm,
    VideoHoldForm,
    VideoReleaseForm,
)
from audit.incidents.forms.facts import CorrectionForm, IncidentForm
from audit.incidents.forms.filters import IncidentFilterForm
from audit.incidents.models import Incident
from audit.incidents.models.incidents import FACTS
from audit.incidents.selectors.deadlines import with_deadlines
from audit.incidents.selectors.filtering import filtered
from audit.incidents.selectors.incidents import visible_entries, visible_incidents, visible_links
from audit.incidents.selectors.prefilling import prefilled
from audit.incidents.services import acts, deciding, linking, opening, video
from audit.incidents.services.other_money import state_other_money
from audit.review.selectors.cases import case_of

_FILTERS = [
    OpenApiParameter(name, description=str(field.label)) for name, field in IncidentFilterForm.base_fields.items()
]
_OPENING = inline_serializer("IncidentBody", fields_of(IncidentForm) | fields_of(SourceForm))
_CORRECTION = inline_serializer("IncidentCorrectionBody", fields_of(CorrectionForm, optional=FACTS))


class IncidentViewSet(viewsets.GenericViewSet[Incident]):
    to_read = Right.READ_FINDINGS
    to_write = Right.REVIEW
    may_replay = staticmethod(still_sees_what_it_names)
    queryset = Incident.objects.none()  # for describing the API, which may be done with no database

    def get_queryset(self) -> QuerySet[Incident]:
        return with_deadlines(visible_incidents(caller(self.request)))

    def get_serializer_class(self) -> type[IncidentSerializer]:
        return IncidentSerializer if self.action == "list" else IncidentDetailSerializer

    @extend_schema(parameters=_FILTERS)
    def list(self, request: Request) -> Response:
        asked = valid_form(IncidentFilterForm, request, request.query_params).cleaned_data
        page = self.paginate_queryset(filtered(self.get_queryset(), **asked))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(self.get_serializer(self.get_object()).data)

    @extend_schema(request=_OPENING, responses={201: IncidentDetailSerializer})
    def create(self, request: Request) -> Response:
        """With a `session`, a `finding` or an `alert`, it is linked to that, which fills in whatever is left out."""
        by = caller(request)
        source = valid_form(SourceForm, request).source(by)
        known = {"kind": Incident.Kind.OTHER} | prefilled(source) if source else {}
        asked = valid_form(IncidentForm, request, self._over(IncidentForm.as_typed(known))).cleaned_data
        incident = opening.open_incident(by, source=source, **asked)
        return self._as_it_stands(incident, status.HTTP_201_CREATED)

    @extend_schema(responses=list_of(IncidentEntrySerializer))
    @action(["get"], detail=True)
    def history(self, request: Request, pk: str) -> Response:
        entries = visible_entries(caller(request), self.get_object())
        return Response({"results": IncidentEntrySerializer(entries, many=True).data, "next": None})

    @extend_schema(parameters=[OpenApiParameter("entry", int, "path")], responses=FILE)
    @action(["get"], detail=True, url_path=r"attachments/(?P<entry>[0-9]{1,15})")
    def attachment(self, request: Request, pk: str, entry: str) -> FileResponse:
        entries = visible_entries(caller(request), self.get_object())
        return downloads.attachment(get_object_or_404(entries, pk=entry).attachment)

    @extend_schema(request=_CORRECTION)
    @action(["post"], detail=True)
    def correct(self, request: Request, pk: str) -> Response:
        """Send `reason`, and only the facts that were wrong."""
        incident = self.get_object()
        stated = {name: getattr(incident, name) for name in FACTS}
        if incident.notified == incident.occurred:
            stated["notified"] = None  # so that it moves with the time of the incident
        data = self._over(CorrectionForm.as_typed(stated | {"edition": incident.edition}))
        opening.correct(incident, caller(request), **valid_form(CorrectionForm, request, data).cleaned_data)
        return self._as_it_stands(incident)

    @extend_schema(request=body_of(IncidentCommentForm))
    @action(["post"], detail=True)
    def comment(self, request: Request, pk: str) -> Response:
        return self._do(acts.comment, IncidentCommentForm)

    @extend_schema(request=body_of(MeetForm))
    @action(["post"], detail=True)
    def meet(self, request: Request, pk: str) -> Response:
        """Records that a duty was done. For `keep_video`, that the video was saved from the recorder."""
        return self._do(acts.meet, MeetForm)

    @extend_schema(request=body_of(DutyReasonForm))
    @action(["post"], detail=True, url_path="take-back")
    def take_back(self, request: Request, pk: str) -> Response:
        """For a duty that was recorded as done, or given up, by mistake."""
        return self._do(acts.take_back, DutyReasonForm)

    @extend_schema(request=body_of(DutyReasonForm))
    @action(["post"], detail=True, url_path="give-up", to_write=Right.OVERSEE)
    def give_up(self, request: Request, pk: str) -> Response:
        """Takes an overdue duty that can no longer be done off the list. It stays missed."""
        return self._do(acts.give_up, DutyReasonForm)

    @extend_schema(request=body_of(OutcomeForm))
    @action(["post"], detail=True)
    def decide(self, request: Request, pk: str) -> Response:
        return self._do(deciding.decide, OutcomeForm)

    @extend_schema(request=body_of(ReasonForm))
    @action(["post"], detail=True)
    def reopen(self, request: Request, pk: str) -> Response:
        return self._do(deciding.reopen, ReasonForm)

    @extend_schema(request=body_of(VideoHoldForm))
    @action(["post"], detail=True, url_path="hold-video")
    def hold_video(self, request: Request, pk: str) -> Response:
        return self._do(video.hold_video, VideoHoldForm)

    @extend_schema(request=body_of(VideoReleaseForm))
    @action(["post"], detail=True, url_path="release-video", to_write=Right.OVERSEE)
    def release_video(self, request: Request, pk: str) -> Response:
        return self._do(video.release_video, VideoReleaseForm)

    @extend_schema(request=body_of(IncidentConfidentialForm))
    @action(["post"], detail=True, to_write=Right.OVERSEE)
    def confidential(self, request: Request, pk: str) -> Response:
        return self._do(acts.set_confidential, IncidentConfidentialForm)

    @extend_schema(request=body_of(LinkForm))
    @action(["post"], detail=True)
    def link(self, request: Request, pk: str) -> Response:
        incident = self.get_object()
        by = caller(request)
        linking.link(incident, by, valid_form(LinkForm, request).target(by))
        return self._as_it_stands(incident)

    @extend_schema(request=body_of(UnlinkForm))
    @action(["post"], detail=True)
    def unlink(self, request: Request, pk: str) -> Response:
        incident = self.get_object()
        by = caller(request)
        asked = valid_form(UnlinkForm, request).cleaned_data
        linking.unlink(get_object_or_404(visible_links(by, incident), pk=asked["link"]), by, asked["reason"])
        return self._as_it_stands(incident)

    @extend_schema(request=body_of(OtherMoneyForm))
    @action(["post"], detail=True, url_path="other-money")
    def other_money(self, request: Request, pk: str) -> Response:
        """States that a finding in its play is not this matter, so that each may be paid."""
        incident = self.get_object()
        by = caller(request)
        asked = valid_form(OtherMoneyForm, request).cleaned_data
        state_other_money(incident, by, case_of(by, asked["finding"]), asked["reason"])
        return self._as_it_stands(incident)

    def _do(self, act: Callable[..., object], form_class: type[forms.Form]) -> Response:
        incident = self.get_object()
        act(incident, caller(self.request), **valid_form(form_class, self.request).cleaned_data)
        return self._as_it_stands(incident)

    def _over(self, known: dict[str, Any]) -> Any:
        """What was sent, over facts that are known. ``staff`` may come as the list that it is read as."""
        if not isinstance(self.request.data, dict):
            return self.request.data
        sent = dict(self.request.data.items())
        if isinstance(sent.get("staff"), list) and all(isinstance(name, str) for name in sent["staff"]):
            sent["staff"] = ", ".join(sent["staff"])
        return known | sent

    def _as_it_stands(self, incident: Incident, code: int = status.HTTP_200_OK) -> Response:
        fresh = get_object_or_404(self.get_queryset(), pk=incident.pk)
        return Response(self.get_serializer(fresh).data, code)
