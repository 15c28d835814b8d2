"""Who is told of what, and raising the alerts that their rules ask for."""

import base64
import secrets
from collections.abc import Iterable, Sequence
from typing import Any

from django.conf import settings
from django.db import transaction

from audit.alerts import addresses
from audit.alerts.models import GONE, MAIL_SERVER, Alert, AlertRule, Notice
from audit.alerts.topics import About
from audit.core import jobs
from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account, Finding, Session
from audit.core.roles import Right


def add_rule(
    by: Account,
    *,
    account: Account | None = None,
    url: str = "",
    severity: str = "",
    amount: int | None = None,
    failed_checks: bool = False,
    deadlines: bool = False,
    confidential: bool = False,
) -> AlertRule:
    if bool(account) == bool(url):
        raise RefusedError("Choose either a person to e-mail or a webhook address.")
    if account and not (account.email and account.may(Right.REVIEW)):
        raise RefusedError(f"{account} is not a reviewer with an e-mail address. An admin can add one.")
    if addresses.would_expose_credentials(url):
        raise RefusedError("An address with a name and password must begin https://, or they would go unencrypted.")
    if not (severity or amount or failed_checks or deadlines):
        raise RefusedError("Choose something to be told of: a severity, an amount, failed checks or deadlines.")
    return AlertRule.objects.create(
        account=account,
        url=url,
        secret=_new_secret() if url else "",
        severity=severity,
        amount=amount or None,
        failed_checks=failed_checks,
        deadlines=deadlines,
        confidential=confidential,
        made_by=by,
    )


def _new_secret() -> str:
    """In the form that Standard Webhooks gives."""
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()


def stop_rule(rule: AlertRule) -> None:
    AlertRule.objects.filter(pk=rule.pk).update(active=False)


@transaction.atomic
def turn_on(rule: AlertRule) -> None:
    """Call a webhook again that said that it was gone, and send what it has missed."""
    turned_off = AlertRule.objects.filter(pk=rule.pk, active=True, turned_off__isnull=False)
    if not turned_off.update(turned_off=None):
        raise ConflictError("This webhook is not turned off.")
    missed = rule.alerts.filter(status=Alert.Status.FAILED, failure=GONE)
    jobs.enqueue("alert", missed.order_by("id").values_list("pk", flat=True), destination=rule.destination)
    missed.update(status=Alert.Status.QUEUED, failure="")


@transaction.atomic
def send_again(alert: Alert) -> None:
    """One that failed starts afresh. One that is waiting to be tried again is tried at once."""
    if alert.rule.turned_off:
        raise ConflictError("This webhook is turned off. Turn it on again first.")
    failed = Alert.objects.filter(pk=alert.pk, status=Alert.Status.FAILED)
    if failed.update(status=Alert.Status.QUEUED, failure=""):
        jobs.enqueue("alert", [alert.pk], destination=alert.rule.destination)
    if not jobs.hurry("alert", alert.pk):
        raise ConflictError("Only an alert that failed can be sent again.")


@transaction.atomic
def send_notice_again(notice: Notice) -> None:
    failed = Notice.objects.filter(pk=notice.pk, status=Alert.Status.FAILED)
    if failed.update(status=Alert.Status.QUEUED, failure=""):
        jobs.enqueue("notice", [notice.pk], destination=MAIL_SERVER)
    if not jobs.hurry("notice", notice.pk):
        raise ConflictError("Only an e-mail that failed can be sent again.")


def raise_alerts(
    session: Session, findings: Sequence[Finding] = (), failure: str = "", *, provisional: bool = False
) -> None:
    """Call it in the transaction that stores what is to be told."""
    alerts = []
    for rule in AlertRule.objects.filter(active=True):
        wanted = [finding.pk for finding in findings if rule.wants(finding.severity, finding.effect)]
        if wanted or (failure and rule.failed_checks):
            alerts.append(
                Alert(rule=rule, session=session, findings=wanted, check_failure=failure, provisional=provisional)
            )
    Alert.objects.bulk_create(alerts)
    for alert in alerts:
        jobs.enqueue("alert", [alert.pk], destination=alert.rule.destination)


def raise_event(webhooks: Iterable[AlertRule], about: About, kind: str, title: str, data: dict[str, Any]) -> None:
    """Call it in the transaction that stores what is to be told. ``data`` has the ``url`` of its page."""
    event = {"type": kind, "title": title, "data": data}
    for rule in webhooks:
        alert = Alert.objects.create(rule=rule, topic=about.topic, about=about.pk, event=event)
        jobs.enqueue("alert", [alert.pk], destination=rule.destination)


@transaction.atomic
def send_notices(accounts: Iterable[Account], subject: str, body: str, about: About | None = None) -> None:
    """E-mail those that have an address, if there is a mail server. Whoever may open Alerts may see the subject."""
    if not settings.EMAIL_HOST:
        return
    on_topic = {"topic": about.topic, "about": about.pk} if about else {}
    notices = [Notice(account=account, subject=subject, body=body, **on_topic) for account in accounts if account.email]
    Notice.objects.bulk_create(notices)
    jobs.enqueue("notice", [notice.pk for notice in notices], destination=MAIL_SERVER)
