"""What findings need from incidents, which share their money and their video.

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
    lock_play: Callable[[int], None]  # by a session's id: all the sessions with which it shares an incident
    to_warn_of: Callable[[Account, Case], list[Any]]  # incidents of its play, not linked to it, that may be its money
    require_not_on_an_incident: Callable[[Case, Account, str], None]  # before money of a kind is recorded on it
    keeping_video_of: Callable[[Account, Case], list[Any]]  # linked incidents that saved, hold or released it
    open_with_video_saved: Callable[[Account], QuerySet[Case]]  # by a linked incident


_registered: list[Claims] = []


def register(incidents: Claims) -> None:
    _registered[:] = [incidents]


def claims() -> Claims:
    return _registered[0]
