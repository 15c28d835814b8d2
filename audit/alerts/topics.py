"""Messages about what a later subject keeps. That subject says, as each is sent, whether it still may be."""

from collections.abc import Callable
from typing import NamedTuple

from audit.alerts.models import Alert, AlertRule, Notice
from audit.core.models import Account

# Takes the id of the thing, and the person or the webhook's rule.
MayBeSent = Callable[[int, Account | AlertRule], bool]

_TOPICS: dict[str, MayBeSent] = {}


class About(NamedTuple):
    topic: str
    pk: int


def register(topic: str, may_be_sent: MayBeSent) -> None:
    _TOPICS[topic] = may_be_sent


def allows(message: Alert | Notice, to: Account | AlertRule) -> bool:
    return message.about is None or _TOPICS[message.topic](message.about, to)
