from typing import Any

import django_filters
from django.db.models import QuerySet
from django.utils import timezone
from rest_framework import serializers, viewsets

from audit.api.access import caller
from audit.api.fields import IdFilter
from audit.models import Finding
from audit.roles import Right
from audit.selectors.sessions import visible_findings
from games.findings import CODES, SEVERITIES


class FindingSerializer(serializers.BaseSerializer[Finding]):
    def to_representation(self, instance: Finding) -> dict[str, Any]:
        """The keys are the engine's own, so that they cannot drift from those of ``check --json``."""
        found = instance.as_found()
        found.time = found.time and timezone.localtime(found.time)
        return {"id": instance.pk, "session": instance.run.session_id, "run": instance.run_id, **found.as_dict()}


class FindingFilter(django_filters.FilterSet):  # type: ignore[misc]
    session = IdFilter("run__session")
    run = IdFilter("run")
    code = django_filters.ChoiceFilter(choices=[(code, code) for code in CODES])
    severity = django_filters.ChoiceFilter(choices=[(each, each) for each in SEVERITIES])


class FindingViewSet(viewsets.ReadOnlyModelViewSet[Finding]):
    to_read = Right.READ_FINDINGS
    serializer_class = FindingSerializer
    filterset_class = FindingFilter

    def get_queryset(self) -> QuerySet[Finding]:
        return visible_findings(caller(self.request), earlier_runs=self.detail or bool(self.request.GET.get("run")))
