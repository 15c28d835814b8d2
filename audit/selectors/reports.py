"""The reports that an account may see."""

from django.db.models import Count, QuerySet

from audit.models import Account, Report
from audit.roles import Right


def visible_reports(account: Account) -> QuerySet[Report]:
    reports = Report.objects.select_related("asked_by").annotate(session_count=Count("sessions", distinct=True))
    if account.may(Right.REVIEW):
        return reports if account.may(Right.OVERSEE) else reports.exclude(sessions__confidential=True)
    return reports.filter(status=Report.Status.ISSUED) if account.may(Right.READ_REPORTS) else reports.none()
