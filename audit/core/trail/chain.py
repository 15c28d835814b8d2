"""Writing the trail. An act and its entry commit together or not at all."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from audit.core.models import Account, TrailEntry
from audit.core.trail.seals import SEALS, kind_of
from audit.verifying.links import START, digest_of, link_hash

_LOCK = 0x626F78  # PostgreSQL's advisory lock for the chain
_STANDING_FIELDS = {"username", "role", "is_active", "staff"}
_pending: ContextVar[list[TrailEntry] | None] = ContextVar("pending", default=None)


@contextmanager
def audited() -> Iterator[None]:
    """A transaction whose entries are appended as its last step, so that the chain's lock is short and always last."""
    outer = _pending.get()
    entries: list[TrailEntry] = []
    token = _pending.set(entries)
    try:
        with transaction.atomic():
            yield
            if outer is None:
                _append(entries)
    finally:
        _pending.reset(token)
    if outer is not None:
        outer += entries


def seal(act: str, by: Account | None, *rows: Model, kind: str | None = None) -> None:
    """Enter saved rows in the trail, each with its digest. Call it inside ``audited``.

    ``kind`` names a seal other than the newest of their model.
    """
    entries = _entries()
    for row in rows:
        entries.append(TrailEntry(act=act, by=_name_of(by), kind=kind or kind_of(row), subject=row.pk))


def note(act: str, by: Account | None, kind: str, subject: int | None = None, digest: str = "", **detail: Any) -> None:
    """Enter an act that leaves no row of its own, such as a download."""
    text = json.dumps(detail, sort_keys=True)
    digest = digest or digest_of(detail)
    with audited():
        _entries().append(TrailEntry(act=act, by=_name_of(by), kind=kind, subject=subject, digest=digest, detail=text))


def note_account(instance: Account, update_fields: Iterable[str] | None = None, **_: Any) -> None:
    """Called whenever an account is saved, so that no way of changing a role goes unrecorded."""
    if update_fields is not None and _STANDING_FIELDS.isdisjoint(update_fields):
        return
    standing = standing_of(instance)
    last = TrailEntry.objects.filter(kind="account", subject=instance.pk).last()
    if last is None or json.loads(last.detail) != standing:
        note("role set", instance.changed_by, "account", instance.pk, **standing)


def standing_of(account: Account) -> dict[str, Any]:
    return {"name": account.username, "role": account.role, "active": account.is_active, "staff": account.staff_id}


def head() -> dict[str, Any]:
    last = TrailEntry.objects.last()
    return {"number": last.number, "hash": last.hash} if last else {"number": 0, "hash": START}


def _name_of(by: Account | None) -> str:
    return by.username if by else ""


def _entries() -> list[TrailEntry]:
    entries = _pending.get()
    if entries is None:
        raise RuntimeError("An entry of the trail must be made inside audited().")
    return entries


def _append(entries: list[TrailEntry]) -> None:
    if not entries:
        return
    _fill_in_digests(entries)
    if connection.vendor == "postgresql":  # SQLite has one writer at a time already
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK])
    last = head()
    now = timezone.now().isoformat()
    for entry in entries:
        entry.number = last["number"] + 1
        entry.previous = last["hash"]
        entry.time = now
        entry.hash = link_hash(entry.as_dict())
        last = {"number": entry.number, "hash": entry.hash}
    TrailEntry.objects.bulk_create(entries, batch_size=1000)


def _fill_in_digests(entries: list[TrailEntry]) -> None:
    """From the rows as the database holds them, a kind at a time."""
    unsealed = defaultdict(list)
    for entry in entries:
        if not entry.digest:
            unsealed[entry.kind].append(entry)
    for kind, of_kind in unsealed.items():
        digests = SEALS[kind].digests([entry.subject or 0 for entry in of_kind])
        for entry in of_kind:
            entry.digest = digests[entry.subject or 0]
