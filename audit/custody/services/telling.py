"""E-mailing reviewers, by the rules under which they are told of findings."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.conf import settings
from django.urls import reverse

from audit.alerts.models import AlertRule
from audit.alerts.services import send_notices
from audit.core.models import Account
from audit.core.roles import Right
from audit.core.selectors.many_ids import written_out
from audit.custody.models import Breach, CustodyEntry, Hold
from audit.custody.selectors.breaches import is_named, visible_breaches
from games.problems import counted, listed


class Message(NamedTuple):
    account: Account
    subject: str
    body: str


def tell(breach_ids: Collection[int]) -> None:
    send(messages_on(breach_ids))


def send(messages: Iterable[Message]) -> None:
    for account, subject, body in messages:
        send_notices([account], subject, body)


def messages_on(breach_ids: Collection[int]) -> list[Message]:
    """One for each reviewer, on those of these breaches that wait and that they may decide."""
    if not breach_ids:
        return []
    messages = []
    rules = list(AlertRule.objects.filter(active=True).exclude(account=None).select_related("account__staff"))
    for account in {rule.account for rule in rules if rule.account and rule.account.may(Right.REVIEW)}:
        own_rules = [rule for rule in rules if rule.account == account]
        breaches = visible_breaches(account).filter(pk__in=written_out(breach_ids), case__waits=True)
        titles = Counter(
            _title(breach)
            for breach in breaches.iterator(1000)
            if any(rule.wants(breach.severity, 0) for rule in own_rules) and not is_named(breach, account)
        )
        if titles:
            lines = [f"{title}: {number:,}" for title, number in sorted(titles.items())]
            body = "\n".join([*lines, "", settings.SITE_URL + reverse("custody-breaches")])
            messages.append(Message(account, f"Custody of dice and cards: {titles.total():,} to review", body))
    return messages


def _title(breach: Breach) -> str:
    return f"{breach.title} (removed by someone whom it names)" if breach.case.removed_by_named else breach.title


def tell_of_ended_holds(set_keys: Iterable[str], by: Account | None) -> None:
    """Whoever put a set on hold hears when another person's step ends that."""
    sets_of = defaultdict(list)
    for key in set_keys:
        entry = CustodyEntry.objects.filter(set_key=key, event="hold", struck_out=False).latest("time", "id")
        holders = {hold.by for hold in Hold.objects.filter(entry=entry.place)}
        if entry.line is None:  # whoever sends a file did not hold its sets
            holders.add(entry.step.by)
        for holder in holders:
            if holder != by and holder.may(Right.READ_CUSTODY):
                sets_of[holder].append(entry.set_id)
    for holder, names in sets_of.items():
        body = f"No longer on hold: {listed(names)}.\n\n{settings.SITE_URL}{reverse('custody')}"
        send_notices([holder], f"Your hold on {counted(len(names), 'set')} has ended", body)
