"""The jurisdictions that can be chosen, and which is in force when."""

from typing import Any

from django.http import Http404
from django.utils import timezone
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_serializer
from rest_framework import serializers, viewsets
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from audit.core.api.access import caller
from audit.core.api.fields import Moment, valid_data
from audit.core.roles import Right
from audit.jurisdictions.selectors.cautions import cautions_in_force
from audit.jurisdictions.selectors.in_force import span_at, spans
from audit.jurisdictions.selectors.offered import Offer, offers
from audit.jurisdictions.services.choosing import choose
from games.jurisdictions.describing import as_dict

_VERSION = "Its id, for one of the casino's own"


class FigureSerializer(serializers.Serializer[None]):
    value = serializers.CharField()
    rule = serializers.CharField(allow_blank=True)
    basis = serializers.CharField(help_text="assumed, house, regulator or statute")
    note = serializers.CharField(allow_blank=True)


class JurisdictionSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    title = serializers.CharField()
    regulator = serializers.CharField(allow_blank=True)
    contact = serializers.CharField(allow_blank=True)
    note = serializers.CharField(allow_blank=True)
    figures = serializers.DictField(child=FigureSerializer(allow_null=True), help_text="Null is not set")
    weekend = serializers.ListField(child=serializers.CharField())
    holidays = serializers.ListField(child=serializers.DictField(child=serializers.CharField(allow_blank=True)))


class OfferSerializer(JurisdictionSerializer):
    shipped = serializers.BooleanField()
    version = serializers.IntegerField(allow_null=True, help_text=_VERSION)


@extend_schema_serializer(many=False)
class OffersSerializer(serializers.Serializer[Any]):
    results = OfferSerializer(many=True)
    next = serializers.CharField(allow_null=True, help_text="Always null: they fit on one page")


class SpanSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="jurisdiction.name")
    version = serializers.IntegerField(source="own_version.pk", allow_null=True, help_text=_VERSION)
    start = serializers.DateTimeField(allow_null=True)
    end = serializers.DateTimeField(allow_null=True)


class InForceSerializer(JurisdictionSerializer):
    version = serializers.IntegerField(allow_null=True, help_text=_VERSION)
    timeline = SpanSerializer(many=True)
    cautions = serializers.ListField(child=serializers.CharField(), help_text="About the one in force now")


class InForceAt(serializers.Serializer[None]):
    at = Moment(default=None)


class ChosenJurisdiction(serializers.Serializer[None]):
    name = serializers.CharField(max_length=60)


class JurisdictionViewSet(viewsets.ViewSet):
    to_read = Right.READ_RULEBOOKS
    lookup_field = "name"

    @extend_schema(responses=OffersSerializer)
    def list(self, request: Request) -> Response:
        return Response({"results": [_described(offer) for offer in offers().values()], "next": None})

    @extend_schema(parameters=[OpenApiParameter("name", str, OpenApiParameter.PATH)], responses=OfferSerializer)
    def retrieve(self, request: Request, name: str) -> Response:
        offer = offers().get(name)
        if offer is None:
            raise Http404
        return Response(_described(offer))


def _described(offer: Offer) -> Any:
    whose = {"shipped": offer.version is None, "version": offer.version.pk if offer.version else None}
    return OfferSerializer(as_dict(offer.jurisdiction) | whose).data


class InForceView(APIView):
    to_read = Right.READ_RULEBOOKS
    to_write = Right.ADMINISTER

    @extend_schema(parameters=[InForceAt], responses=InForceSerializer)
    def get(self, request: Request) -> Response:
        """The jurisdiction in force now, or at another moment."""
        query = InForceAt(data=request.query_params)
        query.is_valid(raise_exception=True)
        span = span_at(query.validated_data["at"] or timezone.now())
        more = {
            "version": span.own_version.pk if span.own_version else None,
            "timeline": spans(),
            "cautions": cautions_in_force(),
        }
        return Response(InForceSerializer(as_dict(span.jurisdiction) | more).data)

    @extend_schema(request=ChosenJurisdiction, responses=SpanSerializer)
    def post(self, request: Request) -> Response:
        """Choose the casino's jurisdiction, as the settings page does."""
        choose(caller(request), **valid_data(ChosenJurisdiction, request))
        return Response(SpanSerializer(span_at(timezone.now())).data)
