"""The entries of the log: reading, adding, correcting and exporting them."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from audit.core.api.access import caller
from audit.core.api.describing import FILE, fields_of
from audit.core.api.fields import valid_data, valid_form
from audit.core.roles import Right
from audit.custody.api.filters import parameters_of
from audit.custody.api.serializers import CustodyEntrySerializer, RecordedStepSerializer
from audit.custody.exporting import exported_log
from audit.custody.forms import CorrectionForm, EntryForm, LogFilter
from audit.custody.models import CustodyEntry, CustodyStep
from audit.custody.selectors import log
from audit.custody.selectors.breaches import visible_breaches
from audit.custody.services import steps


class SeveralSets(serializers.Serializer[None]):
    sets = serializers.ListField(
        child=serializers.CharField(), required=False, max_length=steps.MOST_SETS, help_text="In place of `set`"
    )


_ENTRY = inline_serializer("CustodyEntryBody", fields_of(EntryForm) | SeveralSets().get_fields())
_CORRECTION = inline_serializer("CustodyCorrectionBody", fields_of(CorrectionForm, optional=["event"]))


class EntryViewSet(viewsets.GenericViewSet[CustodyEntry]):
    to_read = Right.READ_CUSTODY
    to_write = Right.KEEP_CUSTODY
    serializer_class = CustodyEntrySerializer
    queryset = CustodyEntry.objects.none()  # for describing the API, which may be done with no database

    def get_queryset(self) -> QuerySet[CustodyEntry]:
        return log.entries()

    @extend_schema(parameters=parameters_of(LogFilter))
    def list(self, request: Request) -> Response:
        """In the order in which they were entered, with those that were corrected."""
        chosen = valid_form(LogFilter, request, request.query_params)
        page = self.paginate_queryset(chosen.narrow(self.get_queryset())) or []
        return self.get_paginated_response(CustodyEntrySerializer(log.lines_of(page), many=True).data)

    def retrieve(self, request: Request, pk: str) -> Response:
        (line,) = log.lines_of([self.get_object()])
        return Response(CustodyEntrySerializer(line).data)

    @extend_schema(request=_ENTRY, responses={201: RecordedStepSerializer})
    def create(self, request: Request) -> Response:
        """What happened is recorded even if it is a breach. A name that is sent is kept as typed."""
        step = valid_form(EntryForm, request).step()
        sets = [*step.sets, *valid_data(SeveralSets, request).get("sets", [])]
        recorded = steps.record(replace(step, sets=sets, by_program=True), caller(request))
        return answer_for(recorded, request)

    @extend_schema(request=_CORRECTION, responses={201: RecordedStepSerializer})
    @action(["post"], detail=True)
    def correct(self, request: Request, pk: str) -> Response:
        """Send `reason`, and only what was wrong; or `strike_out` if it never happened."""
        entry = self.get_object()
        form = valid_form(CorrectionForm, request, _over(entry, request.data))
        step = form.replacement()
        replacement = replace(step, by_program=True) if step else None
        return answer_for(steps.correct(entry, caller(request), form.cleaned_data["reason"], replacement), request)

    @extend_schema(parameters=parameters_of(LogFilter), responses=FILE)
    @action(["get"], detail=False)
    def export(self, request: Request) -> FileResponse:
        """The entries that stand, as a custody log in CSV."""
        return exported_log(valid_form(LogFilter, request, request.query_params))


def answer_for(step: CustodyStep, request: Request) -> Response:
    entries = log.lines_of(log.entries().filter(step=step).order_by("id"))
    breaches = visible_breaches(caller(request)).filter(judging__step=step).order_by("id")
    return Response(RecordedStepSerializer({"entries": entries, "breaches": breaches}).data, status.HTTP_201_CREATED)


def _over(entry: CustodyEntry, sent: Any) -> Any:
    """What was sent, over what the entry says. A replacement with no time keeps the entry's."""
    if not isinstance(sent, dict):
        return sent
    said = {name: getattr(entry, name) for name in ("event", "kind", "table", "count", "staff", "witness", "note")}
    return said | {"set": entry.set_id} | dict(sent.items())
