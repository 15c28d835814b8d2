"""What every page knows."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from audit.models import Account
from audit.roles import Right

# Each section's first page, its title, and the right that it needs. The first that a role may open is its home.
SECTIONS = (
    ("sessions", "Sessions", Right.LIST_SESSIONS),
    ("upload", "Upload", Right.SEND_PLAY),
    ("reports", "Reports", Right.READ_REPORTS),
    ("rulebooks", "Rulebooks", Right.READ_RULEBOOKS),
    ("admin:index", "Admin", Right.ADMINISTER),
)


def sections_for(account: Account) -> list[tuple[str, str]]:
    return [(name, title) for name, title, right in SECTIONS if account.may(right)]


def site(request: HttpRequest) -> dict[str, Any]:
    context: dict[str, Any] = {"casino": settings.CASINO_NAME, "sample_data": settings.SAMPLE_DATA}
    account = getattr(request, "user", None)
    if isinstance(account, Account):
        context |= {"may": {right.value: account.may(right) for right in Right}, "menu": sections_for(account)}
    return context
