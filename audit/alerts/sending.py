"""The jobs that send alerts and notices. They are retried, so a message may now and then arrive twice."""

import json

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone

from audit.alerts import topics, webhooks
from audit.alerts.mail import send_mail
from audit.alerts.models import GONE, Alert, AlertRule, Notice
from audit.core import jobs
from audit.core.models import Account, Finding, LiveFinding, Session
from audit.core.roles import Right
from audit.core.selectors.sessions import in_the_open, is_named_in, may_see
from audit.core.selectors.staff import StaffNames

_MOST_LISTED = 100  # findings in one message


class SendAlert:
    def __init__(self, subject: int) -> None:
        self._alert = Alert.objects.select_related("rule__account", "session__table").get(pk=subject)
        self._row = Alert.objects.filter(pk=subject)

    def prepare(self) -> None:
        if not _may_be_sent(self._alert):
            self._status = Alert.Status.WITHHELD
            return
        account = self._alert.rule.account
        if account:
            _mail(self._alert, account)
        else:
            _call_webhook(self._alert)
        self._status = Alert.Status.SENT

    def store(self) -> None:
        self._row.update(status=self._status)

    def fail(self, reason: str) -> None:
        self._row.update(status=Alert.Status.FAILED, failure=reason)


class SendNotice:
    def __init__(self, subject: int) -> None:
        self._notice = Notice.objects.select_related("account").get(pk=subject)
        self._row = Notice.objects.filter(pk=subject)

    def prepare(self) -> None:
        notice = self._notice
        if not (notice.account.is_active and topics.allows(notice, notice.account)):
            self._status = Alert.Status.WITHHELD
            return
        send_mail(notice.account.email, notice.subject, notice.body)
        self._status = Alert.Status.SENT

    def store(self) -> None:
        self._row.update(status=self._status)

    def fail(self, reason: str) -> None:
        self._row.update(status=Alert.Status.FAILED, failure=reason)


def _may_be_sent(alert: Alert) -> bool:
    """Asked as it is sent, for the session may have been made confidential while the alert waited."""
    rule = alert.rule
    session = alert.session
    if not rule.active:
        return False
    if session is None:
        return topics.allows(alert, rule)
    if rule.account:
        may_review = rule.account.may(Right.REVIEW) and may_see(rule.account, session)
        return may_review and not is_named_in(rule.account, session)
    return rule.confidential or Session.objects.filter(in_the_open(), pk=session.pk).exists()


def _listed_findings(alert: Alert) -> list[Finding]:
    ids = alert.findings[:_MOST_LISTED]
    if alert.provisional:
        return [live.finding for live in LiveFinding.objects.filter(pk__in=ids).order_by("id")]
    return list(Finding.objects.filter(pk__in=ids))


def _mail(alert: Alert, account: Account) -> None:
    context = {
        "alert": alert,
        "session": alert.session,
        "findings": _listed_findings(alert),
        "site": settings.SITE_URL,
        "staff_names": StaffNames(),
    }
    subject, _, body = render_to_string("alerts/mail.txt", context).partition("\n\n")
    send_mail(account.email, subject, body)


def _call_webhook(alert: Alert) -> None:
    rule = alert.rule
    if rule.turned_off:
        raise jobs.PermanentError(GONE)
    try:
        webhooks.call(rule.url, rule.secret, alert.message_id, _webhook_body(alert))
    except webhooks.GoneError:
        AlertRule.objects.filter(pk=rule.pk).update(turned_off=timezone.now())
        raise jobs.PermanentError(GONE) from None


def _webhook_body(alert: Alert) -> str:
    session = alert.session
    if session is None:
        event = alert.event or {}
        return json.dumps({"type": event["type"], "timestamp": alert.created.isoformat(), "data": event["data"]})
    names = StaffNames()
    findings = []
    for finding in _listed_findings(alert):
        known_as = {
            "id": None if alert.provisional else finding.pk,
            "short_number": None if alert.provisional else finding.short_number,
            "staff_name": names.of(finding.staff),
        }
        findings.append(known_as | finding.as_found().as_dict())
    data = {
        "session": session.pk,
        "table": session.table.code if session.table else None,
        "url": settings.SITE_URL + session.get_absolute_url(),
        "failure": alert.check_failure or None,
        "provisional": alert.provisional,
        "finding_count": len(alert.findings),
        "findings": findings,
    }
    kind = "check.failed" if alert.check_failure else "findings.new"
    return json.dumps({"type": kind, "timestamp": alert.created.isoformat(), "data": data})
