"""What differs between SQLite and PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

_UPGRADE_LOCK = 0x626F79


@contextmanager
def one_moment() -> Iterator[None]:
    """Read the database as of one instant, without holding up those who write."""
    own = not connection.in_atomic_block
    with connection.cursor() as cursor:
        if own:
            cursor.execute(
                "BEGIN ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else "BEGIN DEFERRED"
            )
        try:
            yield
        finally:
            if own:
                cursor.execute("ROLLBACK")


@contextmanager
def one_upgrade_at_a_time() -> Iterator[None]:
    """Among all the machines that share a PostgreSQL server. If it fails, the lock goes with the process."""
    _on_postgresql("SELECT pg_advisory_lock(%s)")
    yield
    _on_postgresql("SELECT pg_advisory_unlock(%s)")


def _on_postgresql(statement: str) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(statement, [_UPGRADE_LOCK])
