"""What every page knows."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from audit.core.casino import casino
from audit.core.models import Account
from audit.core.pages.expired import to_remind_of
from audit.core.roles import Right
from audit.core.selectors.staff import StaffNames

# Each section's first page, its title, and the right that it needs.
SECTIONS = (
    ("today", "Today", Right.REVIEW),
    ("coverage", "Plan", Right.REVIEW),
    ("sessions", "Sessions", Right.LIST_SESSIONS),
    ("findings", "Findings", Right.READ_FINDINGS),
    ("incidents", "Incidents", Right.READ_FINDINGS),
    ("dispute", "Dispute", Right.REVIEW),
    ("custody", "Custody", Right.SIGN_IN),  # anyone may be named as a witness
    ("upload", "Upload", Right.SEND_PLAY),
    ("record", "Record", Right.SEND_PLAY),
    ("patterns", "Patterns", Right.OVERSEE),
    ("reports", "Reports", Right.READ_REPORTS),
    ("rulebooks", "Rulebooks", Right.READ_RULEBOOKS),
    ("alerts", "Alerts", Right.OVERSEE),
    ("roster", "Roster", Right.ADMINISTER),  # compliance has it under Plan
    ("setup", "Set up", Right.ADMINISTER),
    ("settings", "Settings", Right.ADMINISTER),
    ("admin:index", "Admin", Right.ADMINISTER),
)


def site(request: HttpRequest) -> dict[str, Any]:
    context: dict[str, Any] = {"casino": casino().name, "sample_data": settings.SAMPLE_DATA}
    account = getattr(request, "user", None)
    if isinstance(account, Account):
        context |= {
            "may": {right.value: account.may(right) for right in Right},
            "menu": _menu_of(account),
            "staff_names": StaffNames(),
            "unsent_forms": to_remind_of(request, account),
        }
    return context


def _menu_of(account: Account) -> list[tuple[str, str]]:
    menu = [(name, title) for name, title, right in SECTIONS if account.may(right)]
    if account.may(Right.TAKE_PICKS) and not account.may(Right.REVIEW):  # the others find theirs under Plan
        menu.insert(0, ("picks", "Picks"))
    if account.may(Right.OVERSEE):  # their menu is full, so they find it under Incidents
        menu.remove(("dispute", "Dispute"))
    return menu
