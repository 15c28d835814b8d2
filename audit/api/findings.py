"""Findings, and what reviewers do about them."""

from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from audit import downloads
from audit.api.access import caller
from audit.api.fields import Money, id_list, valid_data, valid_form
from audit.models import Case, Decision, Finding, Note
from audit.roles import Right
from audit.selectors.filters import FindingFilter
from audit.selectors.sessions import case_of, visible_findings
from audit.services import deciding
from audit.web.review import forms


class DecisionSerializer(serializers.ModelSerializer[Decision]):
    amount = Money(allow_null=True)
    by = serializers.CharField(source="by.username")

    class Meta:
        model = Decision
        fields = ["id", "outcome", "reason", "remedy", "amount", "by", "created", "supersedes"]


class NoteSerializer(serializers.ModelSerializer[Note]):
    by = serializers.CharField(source="by.username")
    attachment = serializers.CharField(source="attachment.name", allow_null=True)

    class Meta:
        model = Note
        fields = ["id", "act", "text", "attachment", "by", "created"]


class CaseSerializer(serializers.ModelSerializer[Case]):
    decision = DecisionSerializer(allow_null=True)
    outstanding = Money()
    assignee = serializers.CharField(source="assignee.username", allow_null=True)

    class Meta:
        model = Case
        fields = [
            *("current", "state", "decision", "outstanding", "assignee", "escalated"),
            *("camera", "time_code", "video_saved", "video_expires"),
        ]


class FindingSerializer(serializers.BaseSerializer[Finding]):
    def to_representation(self, instance: Finding) -> dict[str, Any]:
        """The keys are the engine's own, so that they cannot drift from those of ``check --json``."""
        found = instance.as_found()
        found.time = found.time and timezone.localtime(found.time)
        review = CaseSerializer(instance.case).data if hasattr(instance, "case") else None
        return {
            "id": instance.pk,
            "session": instance.session_id,
            "run": instance.run_id,
            **found.as_dict(),
            "review": review,
        }


class Many(serializers.Serializer[None]):
    findings = id_list(required=True)


class FindingViewSet(viewsets.ReadOnlyModelViewSet[Finding]):
    to_read = Right.READ_FINDINGS
    to_write = Right.REVIEW
    serializer_class = FindingSerializer
    filterset_class = FindingFilter

    def get_queryset(self) -> QuerySet[Finding]:
        return visible_findings(caller(self.request), earlier_runs=self.detail or bool(self.request.GET.get("run")))

    @action(["post"], detail=True)
    def decide(self, request: Request, pk: str) -> Response:
        case, form = self._case(), valid_form(forms.DecisionForm, request)
        decision = deciding.decide(case, caller(request), form.judgement(), form.cleaned_data["supersedes"])
        return Response(DecisionSerializer(decision).data, status.HTTP_201_CREATED)

    @action(["post"], detail=False, url_path="decide")
    def decide_many(self, request: Request) -> Response:
        ids, form = set(valid_data(Many, request)["findings"]), valid_form(forms.JudgementForm, request)
        cases = [finding.case for finding in visible_findings(caller(request)).filter(pk__in=ids)]
        done, left = deciding.decide_many(cases, caller(request), form.judgement())
        return Response(
            {"decided": done, "left": left + ["There is no such current finding."] * (len(ids) - len(cases))}
        )

    @action(["post"], detail=True)
    def comment(self, request: Request, pk: str) -> Response:
        return self._note(deciding.comment, forms.CommentForm)

    @action(["post"], detail=True)
    def assign(self, request: Request, pk: str) -> Response:
        return self._note(deciding.assign, forms.AssignForm)

    @action(["post"], detail=True)
    def escalate(self, request: Request, pk: str) -> Response:
        return self._note(deciding.escalate, forms.EscalateForm)

    @action(["post"], detail=True)
    def video(self, request: Request, pk: str) -> Response:
        return self._note(deciding.locate_video, forms.VideoForm)

    @action(["get"], detail=True)
    def history(self, request: Request, pk: str) -> Response:
        case = self._case()
        decisions = DecisionSerializer(case.decisions.select_related("by").order_by("id"), many=True)
        notes = NoteSerializer(case.notes.select_related("by").order_by("id"), many=True)
        return Response({"decisions": decisions.data, "notes": notes.data})

    @action(["get"], detail=True, url_path=r"attachments/(?P<note>[0-9]{1,15})")
    def attachment(self, request: Request, pk: str, note: str) -> FileResponse:
        return downloads.attachment(get_object_or_404(self._case().notes, pk=note).attachment)

    def _case(self) -> Case:
        return case_of(caller(self.request), self.get_object().pk)

    def _note(self, act: Any, form: Any) -> Response:
        act(self._case(), caller(self.request), **valid_form(form, self.request).cleaned_data)
        return Response(CaseSerializer(self._case()).data)
