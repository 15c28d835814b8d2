"""Taking in a log: keep its bytes, cut it into sessions, and queue their checks."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import IntegrityError, transaction
from django.utils import timezone

import games
from audit.models import Account, Log, Record, Session, Staff, Table
from audit.selectors.rulebooks import own_wagers
from audit.services import jobs
from audit.services.attachments import file_name
from games.log.storage import pack_session
from games.problems import refusal

Registered = TypeVar("Registered", Table, Staff)


@dataclass(frozen=True)
class Receipt:
    log: Log  # with its problems, if it was refused
    sessions: list[int]
    seen_before: bool = False


def bytes_of(upload: "UploadedFile[Any]") -> bytes:
    if (upload.size or 0) > settings.LARGEST_UPLOAD:
        raise refusal(
            f"The file is over the limit of {settings.LARGEST_UPLOAD // 2**20} MB, and was not stored. "
            "Send it in parts, each with whole sessions."
        )
    return b"".join(upload.chunks())


def receive_log(data: bytes, name: str, sender: Account, date_order: str = "", decimal_mark: str = "") -> Receipt:
    """When this returns, the bytes are stored, whether or not they could be read."""
    log = new_log(data, name, sender, date_order, decimal_mark)
    if earlier := _accepted_before(log):
        return earlier
    sessions = read_or_keep(log)
    if not log.accepted:
        return Receipt(log, [])
    packed = [pack_session(session) for session in sessions]
    try:
        with transaction.atomic():
            log.save()
            return Receipt(log, _store_sessions(log, sessions, packed))
    except IntegrityError:
        if earlier := _accepted_before(log):  # the same bytes came twice at once
            return earlier
        raise


def new_log(data: bytes, name: str, sender: Account, date_order: str = "", decimal_mark: str = "") -> Log:
    return Log(
        name=file_name(name),
        content=data,
        size=len(data),
        sha256=hashlib.sha256(data).hexdigest(),
        sent_by=sender,
        read_with={
            "time_zone": settings.TIME_ZONE,
            "date_order": date_order or settings.DATE_ORDER or None,
            "decimal_mark": decimal_mark or None,
        },
        accepted=True,
    )


def read_or_keep(log: Log) -> list[games.Session]:
    """The sessions of an unsaved log. If it cannot be read, it is saved as refused, with its problems."""
    options = games.ReadOptions(
        time_zone=timezone.get_default_timezone(),
        date_order=log.read_with["date_order"],
        decimal_mark=log.read_with["decimal_mark"],
        wagers=own_wagers(),
    )
    try:
        return games.read_log(bytes(log.content), options)
    except games.InputError as error:
        log.accepted, log.problems = False, [problem.as_dict() for problem in error.problems]
        log.save()
        return []


def register(model: type[Registered], codes: Iterable[str | None]) -> dict[str, Registered]:
    """Tables or staff by their ids in logs. One that is seen for the first time is added."""
    wanted = sorted({code for code in codes if code})
    model.objects.bulk_create([model(code=code) for code in wanted], ignore_conflicts=True)
    return model.objects.in_bulk(wanted, field_name="code")


def _accepted_before(log: Log) -> Receipt | None:
    earlier = Log.objects.defer("content").filter(sha256=log.sha256, accepted=True).first()
    if earlier is None:
        return None
    return Receipt(earlier, list(earlier.records.order_by("id").values_list("session", flat=True)), seen_before=True)


def _store_sessions(log: Log, sessions: list[games.Session], packed: list[tuple[bytes, str]]) -> list[int]:
    tables = register(Table, (session.table for session in sessions))
    crews = [{event.staff for event in session.events if event.staff} for session in sessions]
    staff = register(Staff, (code for crew in crews for code in crew))
    rows = Session.objects.bulk_create(
        Session(
            table=tables.get(session.table or ""),
            game=session.game,
            opened=session.opened,
            ended=session.ended,
            played=session.opened or log.created,
            sent_by=log.sent_by,
        )
        for session in sessions
    )
    Record.objects.bulk_create(
        (
            Record(session=row, log=log, events=events, digest=digest, event_count=len(session.events))
            for row, session, (events, digest) in zip(rows, sessions, packed, strict=True)
        ),
        batch_size=100,
    )
    worked = Session.staff.through
    worked.objects.bulk_create(
        worked(session=row, staff=staff[code]) for row, crew in zip(rows, crews, strict=True) for code in crew
    )
    ids = [row.pk for row in rows]
    jobs.enqueue("check", ids)
    return ids
