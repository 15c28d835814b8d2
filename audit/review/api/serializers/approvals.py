"""What waits for a second person, and the limits that make it wait."""

from typing import Any

from rest_framework import serializers, status
from rest_framework.response import Response

from audit.core.api.fields import Money
from audit.review.models import Approval, ApprovalAnswer

WAITS = "It is beyond your limit, so it waits for a second person. Nothing has been done yet."


class ApprovalAnswerSerializer(serializers.ModelSerializer[ApprovalAnswer]):
    by = serializers.CharField(source="by.username", allow_null=True)

    class Meta:
        model = ApprovalAnswer
        fields = ["reason", "by", "created"]


class ApprovalSerializer(serializers.ModelSerializer[Approval]):
    state = serializers.CharField(help_text="waiting, approved, refused, withdrawn or lapsed")
    act = serializers.CharField(help_text="dismiss, pay, write_off, move or let_stand")
    finding = serializers.IntegerField(source="case.finding_id", allow_null=True)
    amount = Money()
    total = Money(help_text="With what went before on the finding. The approver's limit must cover it.")
    limit = Money(help_text="The asker's, at the time")
    by = serializers.CharField(source="by.username")
    answer = ApprovalAnswerSerializer(allow_null=True)

    class Meta:
        model = Approval
        fields = [
            *("id", "state", "act", "session", "incident", "finding", "payment", "amount", "total", "limit"),
            *("reason", "slip", "date", "by", "created", "answer"),
        ]


class Held(serializers.Serializer[dict[str, Any]]):
    detail = serializers.CharField()
    approval = ApprovalSerializer()


class LimitsSerializer(serializers.Serializer[dict[str, int | None]]):
    """By role. Null is no limit."""

    pit_boss = Money(allow_null=True)
    surveillance = Money(allow_null=True)
    compliance = Money(allow_null=True)


def held(approval: Approval) -> Response:
    return Response(Held({"detail": WAITS, "approval": approval}).data, status.HTTP_202_ACCEPTED)
