"""Custody's parts of other subjects' pages, which may not import it."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.template import RequestContext
from django.utils import timezone

from audit.core.models import Account, Finding
from audit.core.roles import Right
from audit.custody.models import CustodySet
from audit.custody.pages.stock import SOON, timed
from audit.custody.selectors import log, stock, uses
from audit.custody.selectors.breaches import waiting
from audit.patterns.models import PatternAlert
from games.cards.vocabulary import NONCONFORMING, NOT_SHUFFLED, REPEATED
from games.custody.entries import TITLES

register = template.Library()

_FIRST_FEW = 5
_LATEST_USES = 10
_OF_A_SHOE = (NONCONFORMING, NOT_SHUFFLED, REPEATED)


@register.filter
def as_done(event: str) -> str:
    return TITLES[event]


@register.inclusion_tag("custody/parts/today.html", takes_context=True)
def custody_today(context: RequestContext) -> dict[str, Any]:
    account = context["user"]
    now = timezone.now()
    running_out = CustodySet.objects.filter(imported__in=(True, False), next_due__range=(now, now + SOON))
    first_few = timed(running_out.order_by("next_due", "key")[:_FIRST_FEW])
    return {
        "to_witness": log.awaiting_witness(account).count(),
        "open_breaches": waiting(account).count(),
        "running_out": first_few,
        "more_running_out": running_out.count() - len(first_few),
        "counts_overdue": [count for count in stock.counts_due() if count.overdue],
    }


@register.inclusion_tag("custody/parts/leads.html", takes_context=True)
def sets_behind_alert(context: RequestContext, alert: PatternAlert) -> dict[str, Any]:
    leads = uses.sets_behind_alert(context["user"], alert)
    return _leads(context, leads) | {"source": f"alert={alert.pk}"}


@register.inclusion_tag("custody/parts/leads.html", takes_context=True)
def sets_behind_finding(context: RequestContext, finding: Finding) -> dict[str, Any]:
    account = context["user"]
    if finding.code not in _OF_A_SHOE or not account.may(Right.READ_CUSTODY):
        return {}
    leads = uses.sets_behind_finding(account, finding)
    return _leads(context, leads) | {"source": f"finding={finding.pk}", "here": finding.session_id, "is_shoe": True}


def _leads(context: RequestContext, leads: Iterable[uses.Lead]) -> dict[str, Any]:
    return {"leads": [_lead(context["user"], lead) for lead in leads], "may": context["may"]}


def _lead(account: Account, lead: uses.Lead) -> dict[str, Any]:
    used = uses.uses_of(account, lead.set_id)
    return {
        "name": lead.set_id,
        "row": timed([lead.known])[0] if lead.known else None,
        "stays": used.stays[-_LATEST_USES:],
        "sessions": used.sessions[-_LATEST_USES:],
        "has_more": max(len(used.stays), len(used.sessions)) > _LATEST_USES,
    }
