"""An incident's money, and recording more."""

from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from audit.core.api.access import caller
from audit.core.api.describing import body_of
from audit.core.api.fields import Money, valid_form
from audit.core.roles import Right
from audit.incidents.api.replaying import still_sees_incident
from audit.incidents.selectors.incidents import incident_of
from audit.incidents.selectors.money import IncidentMoney, money_of
from audit.incidents.selectors.unlinked import unlinked_findings
from audit.incidents.services.money import pay
from audit.review.api.serializers.approvals import Held, held
from audit.review.api.serializers.payments import PaymentSerializer, payments_as_they_stand
from audit.review.models import Approval
from audit.review.payment_forms import PaymentForm


class UnlinkedFindingSerializer(serializers.Serializer[Any]):
    finding = serializers.IntegerField(source="case.finding_id")
    at_risk = serializers.BooleanField(source="is_at_risk", help_text="The same money may move twice, or may have")


class IncidentMoneySerializer(serializers.Serializer[Any]):
    awarded = Money(source="award", allow_null=True, help_text="Null until it is decided")
    paid = Money(help_text="On the incident and on its linked findings, less reversals")
    written_off = Money()
    recovered = Money()
    still_owed = Money(source="owed", help_text="Of the award")
    owed_besides_findings = Money(help_text="Of that, what is not also outstanding on a linked finding")
    beyond_award = Money(help_text="Paid, and accounted for by neither the award nor a linked finding")
    payments = PaymentSerializer(source="entries", many=True)
    unlinked_findings = serializers.SerializerMethodField(help_text="In its play, and not stated to be other money")

    @extend_schema_field(UnlinkedFindingSerializer(many=True))
    def get_unlinked_findings(self, money: IncidentMoney) -> Any:
        return UnlinkedFindingSerializer(unlinked_findings(money, self.context["account"]), many=True).data


class PaymentsView(APIView):
    to_read = Right.READ_FINDINGS
    to_write = Right.REVIEW
    may_replay = staticmethod(still_sees_incident)

    @extend_schema(responses=IncidentMoneySerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Its own payments and those on its linked findings, each once."""
        account = caller(request)
        money = money_of(incident_of(account, pk), account)
        return Response(IncidentMoneySerializer(money, context={"account": account}).data)

    @extend_schema(request=body_of(PaymentForm), responses={201: PaymentSerializer, 202: Held})
    def post(self, request: Request, pk: int) -> Response:
        """It counts against the incident's linked findings too. Reverse it as any other payment."""
        by = caller(request)
        incident = incident_of(by, pk)
        outcome = pay(incident, by, **valid_form(PaymentForm, request).cleaned_data)
        if isinstance(outcome, Approval):
            return held(outcome)
        return Response(payments_as_they_stand([outcome])[0], status.HTTP_201_CREATED)
