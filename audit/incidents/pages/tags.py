"""Incidents, on the pages of subjects that come before them and may not import them."""

from datetime import datetime
from typing import Any
from urllib.parse import urlencode

from django import template
from django.template import RequestContext
from django.utils import timezone

from audit.core.models import Session, Table
from audit.incidents.models.history import Target
from audit.incidents.selectors.incidents import incidents_about
from audit.incidents.selectors.play import incidents_near
from audit.review.models import Case

register = template.Library()


@register.inclusion_tag("incidents/parts/related.html", takes_context=True)
def incidents_of(context: RequestContext, target: Target) -> dict[str, Any]:
    """Those about a session, a finding's case or a pattern alert, and the way to open one."""
    if isinstance(target, Case):
        source = {"finding": target.finding_id}
    elif isinstance(target, Session):
        source = {"session": target.pk}
    else:
        source = {"alert": target.pk}
    return {
        "incidents": incidents_about(context["user"], target),
        "query": urlencode(source),
        "may": context["may"],
    }


@register.inclusion_tag("incidents/parts/related.html", takes_context=True)
def incidents_at(context: RequestContext, table: Table, moment: datetime, patron: str) -> dict[str, Any]:
    """Those around a time at a table, and the way to open one there."""
    known = {"table": table.code, "occurred": timezone.localtime(moment).isoformat(), "patron": patron}
    return {
        "incidents": incidents_near(context["user"], table, moment),
        "query": urlencode(known),
        "may": context["may"],
    }
