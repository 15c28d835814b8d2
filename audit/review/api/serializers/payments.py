"""Payments, and what was done about dealers."""

from collections.abc import Iterable
from typing import Any

from rest_framework import serializers

from audit.core.api.fields import Money
from audit.review.models import DealerAction, Payment, PaymentStep
from audit.review.selectors.payments import Entry, as_they_stand


class PaymentStepSerializer(serializers.ModelSerializer[PaymentStep]):
    amount = Money(allow_null=True)
    by = serializers.CharField(source="by.username", allow_null=True)

    class Meta:
        model = PaymentStep
        fields = ["id", "act", "amount", "reason", "by", "created"]


class PaymentSerializer(serializers.Serializer[Any]):
    """A payment as it stands now."""

    id = serializers.IntegerField(source="payment.pk")
    session = serializers.IntegerField(source="payment.session_id", allow_null=True)
    incident = serializers.SerializerMethodField(help_text="The one on which it was made, if it has no session")
    finding = serializers.IntegerField(source="case.finding_id", allow_null=True, help_text="What it is now for")
    player = serializers.CharField(source="payment.player", allow_null=True)
    patron = serializers.CharField(source="payment.patron", allow_null=True)
    kind = serializers.ChoiceField(Payment.Kind.choices, source="payment.kind")
    amount = Money(source="payment.amount")
    date = serializers.DateField(source="payment.date")
    slip = serializers.CharField(source="payment.slip", allow_blank=True)
    by = serializers.CharField(source="payment.by.username")
    created = serializers.DateTimeField(source="payment.created")
    reversed = Money(help_text="How much of it has been reversed")
    unsettled = Money(help_text="How much of it has no finding, and waits for a person")
    steps = PaymentStepSerializer(many=True)

    def get_incident(self, entry: Entry) -> int | None:
        """A share does not name its incident, which may be confidential."""
        return None if entry.payment.is_share else entry.payment.incident_id


class DealerActionSerializer(serializers.ModelSerializer[DealerAction]):
    by = serializers.CharField(source="by.username")

    class Meta:
        model = DealerAction
        fields = ["id", "kind", "staff", "note", "by", "created"]


def payments_as_they_stand(payments: Iterable[Payment]) -> list[Any]:
    return list(PaymentSerializer(as_they_stand(list(payments)), many=True).data)
