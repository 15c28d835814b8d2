"""The play at an incident's table and time, as far as the asker may know of it."""

from datetime import datetime, timedelta

from django.db.models import QuerySet

from audit.core.models import Account, Session, Table
from audit.core.roles import Right
from audit.core.selectors import floor
from audit.core.selectors.sessions import known_tables
from audit.incidents.models import Incident
from audit.incidents.selectors.incidents import visible_incidents
from audit.intake.models import Recording
from audit.review.selectors.dispute.records import at_table
from audit.review.selectors.dispute.spans import Span

LEAD_IN = timedelta(minutes=5)  # a time is reported roughly, and wagers are placed before it
_SAME_MATTER = timedelta(minutes=30)


def table_of(account: Account, incident: Incident) -> Table | None:
    return known_tables(account).filter(floor.same_id("code", incident.table)).order_by("pk").first()


def sessions_covering(account: Account, incident: Incident) -> list[Session]:
    table = table_of(account, incident)
    if table is None:
        return []
    span = Span.between(incident.occurred - LEAD_IN, incident.occurred + LEAD_IN)
    return [session for session in at_table(account, table, span) if not session.emptied]


def recordings_under_way(account: Account, incident: Incident) -> QuerySet[Recording]:
    """Those that were started from it, and are neither finished nor discarded."""
    recordings = Recording.objects.filter(for_incident__incident=incident, log=None, steps=None)
    if not account.may(Right.OVERSEE):
        recordings = recordings.filter(confidential=False)
    return recordings.select_related("by").order_by("id")


def incidents_near(account: Account, table: Table, moment: datetime) -> QuerySet[Incident]:
    around = (moment - _SAME_MATTER, moment + _SAME_MATTER)
    return visible_incidents(account).filter(floor.same_id("table", table.code), occurred__range=around).order_by("id")
