"""Telling people of a deadline before it passes, once."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from audit.alerts.models import AlertRule
from audit.alerts.services import raise_event, send_notices
from audit.alerts.topics import About
from audit.core.models import Account
from audit.core.roles import Right
from audit.core.selectors.accounts import active_reviewers
from audit.incidents.models import Deadline, Incident
from audit.incidents.models.deadlines import KEEP_VIDEO, WARNING
from audit.incidents.selectors.deadlines import waiting
from audit.incidents.selectors.incidents import is_named, may_see

TOPIC = "deadline"
_HISTORY = timedelta(days=7)  # what had passed this long before it was entered is no news


def alert_of_deadlines() -> None:
    """For housekeeping."""
    incidents = _to_alert(Incident.objects.all()).values_list("incident", flat=True)
    for pk in sorted(set(incidents)):
        with transaction.atomic():
            alert_of(Incident.objects.select_for_update().get(pk=pk))


def alert_of(incident: Incident) -> None:
    """Call it with the incident locked. The mark and the messages commit together, so each is raised once."""
    for deadline in _to_alert(Incident.objects.filter(pk=incident.pk)):
        Deadline.objects.filter(pk=deadline.pk).update(alerted=timezone.now())
        if deadline.act_by and deadline.act_by > incident.created - _HISTORY:
            _tell(deadline)


def _to_alert(incidents: QuerySet[Incident]) -> QuerySet[Deadline]:
    return waiting(incidents).filter(alerted=None, act_by__lte=timezone.now() + WARNING)


def _tell(deadline: Deadline) -> None:
    """A message names no person and quotes no claim, for mail travels and is kept."""
    incident = deadline.incident
    about = About(TOPIC, deadline.pk)
    url = settings.SITE_URL + incident.get_absolute_url()
    context = {"deadline": deadline, "incident": incident, "url": url}
    with timezone.override(incident.zone):
        subject, _, body = render_to_string("incidents/deadline_mail.txt", context).partition("\n\n")
    send_notices(_to_be_told(deadline), subject.strip(), body, about)

    webhooks = AlertRule.objects.filter(active=True, deadlines=True, account=None)
    if incident.is_confidential:
        webhooks = webhooks.filter(confidential=True)
    raise_event(webhooks, about, "deadline.due", f"{incident}: {deadline.title}", _for_programs(deadline, url))


def _to_be_told(deadline: Deadline) -> list[Account]:
    """Compliance, whoever opened it and whoever asked; and surveillance, of video and of what is due at once."""
    incident = deadline.incident
    asked = AlertRule.objects.filter(active=True, deadlines=True).values_list("account", flat=True)
    by_name = {incident.opened_by_id, *asked}
    by_right = Right.OVERSEE if deadline.at_once or deadline.name == KEEP_VIDEO else Right.SIGN_OFF
    wanted = [account for account in active_reviewers() if account.pk in by_name or account.may(by_right)]
    return [account for account in wanted if _may_be_told(account, incident)]


def _may_be_told(account: Account, incident: Incident) -> bool:
    if not (account.may(Right.REVIEW) and may_see(account, incident)):
        return False
    return not (incident.is_confidential and is_named(account, incident))


def _for_programs(deadline: Deadline, url: str) -> dict[str, Any]:
    incident = deadline.incident

    def written(moment: datetime | None) -> str | None:
        return moment.astimezone(incident.zone).isoformat() if moment else None

    return {
        "incident": incident.pk,
        "number": incident.number,
        "kind": incident.kind,
        "table": incident.table,
        "url": url,
        "name": deadline.name,
        "due": written(deadline.due),
        "act_by": written(deadline.act_by),
        "at_once": deadline.at_once,
        "rule": deadline.rule,
        "basis": deadline.basis,
    }


def may_be_sent(pk: int, to: Account | AlertRule) -> bool:
    """Asked as a message is sent, for it may have been done, or made confidential, while the message waited."""
    alerted = Deadline.objects.get(pk=pk)
    incident = alerted.incident
    # A correction may have replaced it with one for the same time, which has no alert of its own.
    if not incident.deadlines.filter(name=alerted.name, act_by=alerted.act_by, ended=None).exists():
        return False
    if isinstance(to, Account):
        return _may_be_told(to, incident)
    return to.confidential or not incident.is_confidential
