"""Whatever changes the log, or what comes of it, does so alone."""

from django.core.exceptions import PermissionDenied
from django.db import connection

from audit.core.models import Account
from audit.core.roles import Right

_LOCK = 0x626F7A  # PostgreSQL's advisory lock for custody


def lock() -> None:
    """Until the transaction ends. SQLite has one writer at a time already."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK])


def lock_for(account: Account, right: Right) -> None:
    if not account.may(right):
        raise PermissionDenied
    lock()
