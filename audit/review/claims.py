"""What the money of findings needs from incidents, which share its records.

Incidents are a later subject, so they are not imported: they register these when the site starts. A queued job would
not do, as a finding could be paid a second time before it ran.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from audit.core.models import Account, Session
from audit.review.models import Approval, Case, Payment


@dataclass(frozen=True)
class Claims:
    visible: Callable[[Account], QuerySet[Any]]  # the incidents
    is_named: Callable[[Account, Any], bool]
    lock: Callable[[Any, Account], object]  # an incident, for someone who may record its money
    pay_as_approved: Callable[[Approval, Account], None]
    reverse: Callable[[Payment, Account, str, int | None], None]
    follow: Callable[[Session], None]  # its findings or their money have changed
    may_pay: Callable[[Case], bool]  # a linked incident has money that could count against it
    not_counted: Callable[[Account, Case], list[Any]]  # incidents of its session, not linked to it, with such money


_registered: list[Claims] = []


def register(incidents: Claims) -> None:
    _registered[:] = [incidents]


def claims() -> Claims:
    return _registered[0]
