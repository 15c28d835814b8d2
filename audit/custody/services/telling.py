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
from games.custody.breaches import MOVED_ON_HOLD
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
    messages = _on_moved_sets(breach_ids)
    rules = list(AlertRule.objects.filter(active=True).exclude(account=None).select_related("account__staff"))
    for account in {rule.account for rule in rules if rule.account and rule.account.may(Right.REVIEW)}:
        own_rules = [rule for rule in rules if rule.account == account]
        breaches = visible_breaches(account).filter(pk__in=written_out(breach_ids), case__waits=True)
        breaches = breaches.exclude(code=MOVED_ON_HOLD)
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


def _on_moved_sets(breach_ids: Collection[int]) -> list[Message]:
    """All who oversee hear of these, whatever their rules."""
    moved = Breach.objects.filter(pk__in=written_out(breach_ids), code=MOVED_ON_HOLD, case__current=True)
    names = sorted(set(moved.values_list("set_id", flat=True)))
    if not names:
        return []
    subject = f"{counted(len(names), 'set')} moved while on hold"
    body = f"Moved while on hold: {listed(names)}.\n\n{settings.SITE_URL}{reverse('custody-breaches')}"
    return [Message(account, subject, body) for account in _overseers()]


def _overseers() -> list[Account]:
    return [account for account in Account.objects.order_by("id") if account.may(Right.OVERSEE)]


def _title(breach: Breach) -> str:
    if breach.case.removed_by_named:
        return f"{breach.title} (removed by someone whom it names)"
    if breach.case.removed_by_entry:
        return f"{breach.title} (removed by a later entry)"
    return breach.title


def tell_of_ended_holds(set_keys: Iterable[str], by: Account | None) -> None:
    """Whoever put a set on hold hears when another person ends that. Of a file's hold, all who oversee hear."""
    sets_of = defaultdict(list)
    for key in set_keys:
        entry = CustodyEntry.objects.filter(set_key=key, event="hold", struck_out=False).latest("time", "id")
        holders = {hold.by for hold in Hold.objects.filter(entry=entry.place)}
        holders.update([entry.step.by] if entry.line is None else _overseers())
        for holder in holders:
            if holder != by and holder.may(Right.READ_CUSTODY):
                sets_of[holder].append(entry.set_id)
    for holder, names in sets_of.items():
        body = f"No longer on hold: {listed(names)}.\n\n{settings.SITE_URL}{reverse('custody')}"
        send_notices([holder], f"The hold on {counted(len(names), 'set')} has ended", body)
