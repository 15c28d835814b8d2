"""Payments: reading them, reversing one, and settling one that has no finding."""

import django_filters as filters
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from audit.core.api.access import caller
from audit.core.api.describing import body_of
from audit.core.api.fields import valid_form
from audit.core.roles import Right
from audit.review.api.serializers.approvals import Held, held
from audit.review.api.serializers.payments import PaymentSerializer, payments_as_they_stand
from audit.review.models import Payment
from audit.review.payment_forms import ReversalForm, SettlementForm
from audit.review.selectors.cases import case_of
from audit.review.selectors.filters.fields import DayFilter, IdFilter
from audit.review.selectors.payments import counted_payments, visible_payments
from audit.review.services.money import paying


class PaymentFilter(filters.FilterSet):  # type: ignore[misc]
    session = IdFilter("session")
    incident = IdFilter("incident", method="of_incident")
    first_date = DayFilter("date", "gte")
    last_date = DayFilter("date", "lte")
    slip = filters.CharFilter("slip")

    def of_incident(self, payments: QuerySet[Payment], name: str, incident: int) -> QuerySet[Payment]:
        return payments.filter(incident=incident, session=None)


class PaymentViewSet(viewsets.GenericViewSet[Payment]):
    to_read = Right.READ_FINDINGS
    to_write = Right.REVIEW
    serializer_class = PaymentSerializer
    filterset_class = PaymentFilter

    def get_queryset(self) -> QuerySet[Payment]:
        account = caller(self.request)
        if self.detail or self.request.GET.get("session"):
            return visible_payments(account)
        return counted_payments(account)

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(self.filter_queryset(self.get_queryset()))
        return self.get_paginated_response(payments_as_they_stand(page or []))

    def retrieve(self, request: Request, pk: str) -> Response:
        return self._as_it_stands(self.get_object(), status.HTTP_200_OK)

    @extend_schema(request=body_of(ReversalForm), responses={201: PaymentSerializer})
    @action(["post"], detail=True)
    def reverse(self, request: Request, pk: str) -> Response:
        """Appends a reversal of `amount`, or of all that is left."""
        payment = self.get_object()
        asked = valid_form(ReversalForm, request).cleaned_data
        paying.reverse(payment, caller(request), **asked)
        return self._as_it_stands(payment, status.HTTP_201_CREATED)

    @extend_schema(request=body_of(SettlementForm), responses={201: PaymentSerializer, 202: Held})
    @action(["post"], detail=True)
    def settle(self, request: Request, pk: str) -> Response:
        """Puts money that has no finding against `finding`. With none, it is left to stand."""
        payment = self.get_object()
        asked = valid_form(SettlementForm, request).cleaned_data
        to = case_of(caller(request), asked["finding"]) if asked["finding"] else None
        waiting = paying.settle(payment, caller(request), reason=asked["reason"], to=to)
        if waiting:
            return held(waiting)
        return self._as_it_stands(payment, status.HTTP_201_CREATED)

    def _as_it_stands(self, payment: Payment, code: int) -> Response:
        return Response(payments_as_they_stand([payment])[0], code)
