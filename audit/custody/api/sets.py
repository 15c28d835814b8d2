"""Where the sets are, and the life of one."""

from types import SimpleNamespace

from django import forms
from django.db.models import QuerySet
from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.exceptions import NotFound
from rest_framework.pagination import Cursor, CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from audit.core.api.access import caller
from audit.core.api.fields import valid_form
from audit.core.api.replies import Pages
from audit.core.roles import Right
from audit.custody.api.filters import parameters_of
from audit.custody.api.serializers import CustodySetSerializer, LifeSerializer, StockSerializer
from audit.custody.models import CustodySet
from audit.custody.selectors import log, stock, uses
from audit.custody.selectors.breaches import visible_breaches
from games.custody.checking import ON_HOLD
from games.custody.entries import KINDS
from games.custody.life import STATES


class SetFilter(forms.Form):
    state = forms.ChoiceField(choices=[(state, state) for state in (*STATES, ON_HOLD)], required=False)
    kind = forms.ChoiceField(choices=[(kind, kind) for kind in KINDS], required=False)

    def chosen(self) -> QuerySet[CustodySet]:
        state = self.cleaned_data["state"]
        kind = self.cleaned_data["kind"]
        sets = CustodySet.objects.all()
        if state:
            sets = stock.on_hold() if state == ON_HOLD else stock.sets_in(state)
        return sets.filter(kind=kind) if kind else sets


class PagesOfSets(Pages):
    ordering = "key"

    def decode_cursor(self, request: Request) -> Cursor | None:
        """Here the position is a set's id."""
        cursor = CursorPagination.decode_cursor(self, request)
        if cursor and "\0" in str(cursor.position):
            raise NotFound(self.invalid_cursor_message)
        return cursor


class StockView(APIView):
    to_read = Right.READ_CUSTODY

    @extend_schema(responses=StockSerializer)
    def get(self, request: Request) -> Response:
        """How many sets are where now, which counts are due, and what cannot be checked."""
        return Response(StockSerializer(stock.overview()).data)


@extend_schema(parameters=parameters_of(SetFilter))
class SetsView(generics.ListAPIView[CustodySet]):
    """By their ids. A set on hold is listed under that state alone."""

    to_read = Right.READ_CUSTODY
    serializer_class = CustodySetSerializer
    pagination_class = PagesOfSets
    action = "list"  # so that its pages are described
    queryset = CustodySet.objects.none()  # for describing the API

    def filter_queryset(self, queryset: QuerySet[CustodySet]) -> QuerySet[CustodySet]:  # type: ignore[override]
        return valid_form(SetFilter, self.request, self.request.query_params).chosen()


class LifeView(APIView):
    to_read = Right.READ_CUSTODY

    @extend_schema(responses=LifeSerializer)
    def get(self, request: Request, name: str) -> Response:
        """One set, by its id in any letter case: its entries, tables, sessions, holds and breaches."""
        found = None if "\0" in name else stock.find_set(name)
        if found is None:
            raise Http404
        account = caller(request)
        used = uses.uses_of(account, name)
        life = SimpleNamespace(
            **vars(found),
            entries=log.life_of(found.name),
            stays=used.stays,
            sessions=used.sessions,
            holds=uses.holds_of(account, name),
            breaches=visible_breaches(account).filter(set_key=found.key).order_by("time", "id"),
        )
        return Response(LifeSerializer(life).data)  # type: ignore[arg-type]
