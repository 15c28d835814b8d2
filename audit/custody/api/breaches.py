"""Breaches, and their review."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from audit.core.api.access import caller
from audit.core.api.describing import body_of, fields_of, list_of
from audit.core.api.fields import id_list, valid_data, valid_form
from audit.core.once.answers import takes_turns
from audit.core.roles import Right
from audit.custody.api.filters import parameters_of
from audit.custody.api.serializers import BreachNoteSerializer, BreachSerializer
from audit.custody.forms import BreachCommentForm, BreachDecisionForm, BreachFilter
from audit.custody.models import Breach
from audit.custody.selectors.breaches import notes_of, visible_breaches
from audit.custody.services import deciding


class ChosenBreaches(serializers.Serializer[None]):
    breaches = id_list(required=True)


class DecidedBreaches(serializers.Serializer[None]):
    decided = serializers.IntegerField()
    left = serializers.ListField(child=serializers.CharField(), help_text="Why, for each that was not")


_JUDGEMENT = {name: field for name, field in fields_of(BreachDecisionForm).items() if name != "supersedes"}


class BreachViewSet(viewsets.GenericViewSet[Any]):
    to_read = Right.READ_FINDINGS
    to_write = Right.REVIEW
    serializer_class = BreachSerializer

    def get_queryset(self) -> QuerySet[Breach]:
        return visible_breaches(caller(self.request))

    @extend_schema(parameters=parameters_of(BreachFilter))
    def list(self, request: Request) -> Response:
        """Those that the log still gives. `state=gone` has those that a correction removed."""
        chosen = valid_form(BreachFilter, request, request.query_params)
        page = self.paginate_queryset(chosen.narrow(self.get_queryset()))
        return self.get_paginated_response(BreachSerializer(page, many=True).data)

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(BreachSerializer(self.get_object()).data)

    @extend_schema(responses=list_of(BreachNoteSerializer))
    @action(["get"], detail=True)
    def history(self, request: Request, pk: str) -> Response:
        page = self.paginate_queryset(notes_of(caller(request), self.get_object()))
        return self.get_paginated_response(BreachNoteSerializer(page, many=True).data)

    @extend_schema(request=body_of(BreachDecisionForm), responses={201: BreachNoteSerializer})
    @action(["post"], detail=True)
    def decide(self, request: Request, pk: str) -> Response:
        """`supersedes` is the id of the present decision, if there is one."""
        breach = self.get_object()
        asked = valid_form(BreachDecisionForm, request).cleaned_data
        note = deciding.decide(breach, caller(request), **asked)
        return Response(BreachNoteSerializer(note).data, status.HTTP_201_CREATED)

    @extend_schema(
        operation_id="custody_breaches_decide_many",
        request=inline_serializer("DecideBreaches", {"breaches": id_list(required=True), **_JUDGEMENT}),
        responses=DecidedBreaches,
    )
    @action(["post"], detail=False, url_path="decide")
    @takes_turns
    def decide_many(self, request: Request) -> Response:
        ids = set(valid_data(ChosenBreaches, request)["breaches"])
        asked = valid_form(BreachDecisionForm, request).cleaned_data
        breaches = [*self.get_queryset().filter(pk__in=ids)]
        not_found = ["There is no such breach."] * (len(ids) - len(breaches))
        if not breaches:
            return Response({"decided": 0, "left": not_found})
        done, reasons_left = deciding.decide_many(breaches, caller(request), asked["outcome"], asked["reason"])
        return Response({"decided": done, "left": reasons_left + not_found})

    @extend_schema(request=body_of(BreachCommentForm), responses={201: BreachNoteSerializer})
    @action(["post"], detail=True)
    def comment(self, request: Request, pk: str) -> Response:
        breach = self.get_object()
        text = valid_form(BreachCommentForm, request).cleaned_data["text"]
        note = deciding.comment(breach, caller(request), text)
        return Response(BreachNoteSerializer(note).data, status.HTTP_201_CREATED)
