"""Keeping sets for examination, and letting them go."""

from typing import Any

from django import forms
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from audit.core.api.access import caller
from audit.core.api.describing import fields_of
from audit.core.api.fields import valid_data, valid_form
from audit.core.errors import RefusedError
from audit.core.fields import LARGEST_ID, ReasonForm, Words
from audit.core.roles import Right
from audit.core.selectors.sessions import visible_findings
from audit.custody.api.log import SeveralSets, answer_for
from audit.custody.api.serializers import CustodySetSerializer, RecordedStepSerializer
from audit.custody.forms import Id, SetForm
from audit.custody.models import CustodySet
from audit.custody.selectors import uses
from audit.custody.services import holds
from audit.patterns.selectors import visible_alerts


class HoldForm(forms.Form):
    set = Id(required=False)
    reason = Words(label="Needed with no alert or finding", required=False)


class ReleaseForm(SetForm, ReasonForm):
    pass


class HoldFor(SeveralSets):
    alert = serializers.IntegerField(required=False, min_value=1, max_value=LARGEST_ID, help_text="A dice_bias alert")
    finding = serializers.IntegerField(required=False, min_value=1, max_value=LARGEST_ID)


class HeldSetsSerializer(serializers.Serializer[Any]):
    sets = CustodySetSerializer(many=True)


class HoldsView(APIView):
    to_write = Right.KEEP_CUSTODY

    @extend_schema(
        request=inline_serializer("CustodyHoldBody", fields_of(HoldForm) | HoldFor().get_fields()),
        responses={201: HeldSetsSerializer},
    )
    def post(self, request: Request) -> Response:
        """With an `alert` or a `finding` and no set, the sets that it leads to are held."""
        by = caller(request)
        typed = valid_form(HoldForm, request).cleaned_data
        asked = valid_data(HoldFor, request)
        if "alert" in asked and "finding" in asked:
            raise RefusedError("Name an alert or a finding, not both.")
        alert = finding = None
        leads = []
        if "alert" in asked:
            alert = get_object_or_404(visible_alerts(by), pk=asked["alert"])
            leads = uses.sets_behind_alert(by, alert)
        if "finding" in asked:
            finding = get_object_or_404(visible_findings(by, earlier_runs=True), pk=asked["finding"])
            leads = uses.sets_behind_finding(by, finding)
        named = [name for name in (typed["set"], *asked.get("sets", [])) if name]
        made = holds.hold(named or [lead.set_id for lead in leads], by, typed["reason"], alert=alert, finding=finding)
        sets = CustodySet.objects.filter(key__in=[hold.entry.set_key for hold in made]).order_by("key")
        return Response(HeldSetsSerializer({"sets": sets}).data, status.HTTP_201_CREATED)


class ReleaseView(APIView):
    to_write = Right.OVERSEE

    @extend_schema(
        request=inline_serializer("CustodyReleaseBody", fields_of(ReleaseForm)), responses={201: RecordedStepSerializer}
    )
    def post(self, request: Request) -> Response:
        """The reason goes in the log, which the pit reads. 409 if the set is not on hold."""
        asked = valid_form(ReleaseForm, request).cleaned_data
        return answer_for(holds.end_hold(asked["set"], caller(request), asked["reason"]), request)
