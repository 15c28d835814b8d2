"""An incident's packets, for its page. Incidents are an earlier subject, so their views cannot ask for these."""

from typing import Any

from django import template
from django.template import RequestContext

from audit.incidents.models import Incident
from audit.reports.selectors import packets_of

register = template.Library()

_MOST_LISTED = 8


@register.inclusion_tag("reports/parts/packets_of_incident.html", takes_context=True)
def packets_of_incident(context: RequestContext, incident: Incident) -> dict[str, Any]:
    packets = packets_of(incident, context["user"])
    issued = list(packets.filter(number__isnull=False))
    drafts = list(packets.filter(number=None)[: max(1, _MOST_LISTED - len(issued))])
    listed = sorted([*issued, *drafts], key=lambda report: -report.pk)
    return {"incident": incident, "packets": listed, "may": context["may"]}
