"""Taking in a custody log's file. It is read whole before anything is stored, and then stored and judged in turns."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.utils import timezone

from audit.core import jobs
from audit.core.casino import casino
from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account
from audit.core.roles import Right
from audit.core.trail import chain
from audit.core.turns import in_turns
from audit.custody.models import (
    Breach,
    BreachNote,
    CustodyEntry,
    CustodyFile,
    FileProgress,
    FileStriking,
    Known,
    NamedSet,
)
from audit.custody.selectors import log
from audit.custody.selectors.coverage import LONGEST_GAP
from audit.custody.selectors.files import has_lost_rows
from audit.custody.services import judging, striking, telling
from audit.custody.services.breaches import Cause
from audit.custody.services.counts import judge_counts_since
from audit.custody.services.inserting import insert
from audit.custody.services.locking import lock, lock_for
from audit.custody.services.play import AWAITS_FILE, judge_sessions
from audit.custody.services.sets import judge_sets
from audit.custody.services.steps import CLOCK_SLACK
from audit.jurisdictions.services.pinning import pinned_timeline
from games.custody.entries import Entry
from games.custody.reading import CustodyLog, read_custody_log
from games.log.options import ReadOptions
from games.log.vocabulary import id_key
from games.problems import MOST_PROBLEMS, InputError, Problem, first_problems

JOB = "custody_file"
ROWS_IN_A_STEP = 500  # sealed together
SETS_IN_A_LOT = 20
_SECOND = timedelta(seconds=1)
_COLUMNS = (
    "created step_id time event set_id set_key kind table count note "
    "staff staff_known witness witness_known line struck_out time_known"
)
_IMPORTED = Known.IMPORTED.value
State = FileProgress.State
Happening = tuple[int, str, str, str, int | None]


class Taken(NamedTuple):
    file: CustodyFile
    is_new: bool


def take_in(name: str, content: bytes, by: Account, *, date_order: str = "", encoding: str = "") -> Taken:
    """Raises ``InputError`` for a bad file, and keeps nothing of it. A view that calls it needs ``takes_turns``."""
    if not by.may(Right.KEEP_CUSTODY):
        raise PermissionDenied
    read_with = {"time_zone": casino().time_zone, "date_order": date_order or None, "encoding": encoding or None}
    read = _read(content, read_with)
    _require_past(read.entries)
    times = {"first_time": read.entries[0].time, "last_time": read.entries[-1].time}
    digest = hashlib.sha256(content).hexdigest()
    with chain.audited():
        lock()
        known = log.files().filter(sha256=digest, striking=None).first()
        if known and not has_lost_rows(known):
            _take_again(known, **times)
            return Taken(known, is_new=False)
        pinned_timeline()
        file = CustodyFile.objects.create(
            name=name[:255],
            content=content,
            size=len(content),
            sha256=digest,
            sent_by=by,
            read_with=read_with,
            remarks=[*read.remarks, *map(str, read.skipped)],
            row_count=len(read.entries),
            **times,
        )
        FileProgress.objects.create(file=file)
        chain.seal("custody file taken in", by, file)
        jobs.enqueue(JOB, [file.pk])
    return Taken(file, is_new=True)


@chain.audited()
def strike_out(file: CustodyFile, by: Account, reason: str) -> FileStriking:
    """All that it added, so that it can be sent again. Its job does the work."""
    lock_for(by, Right.OVERSEE)
    if not reason.strip():
        raise RefusedError("Say why it is struck out.")
    if FileStriking.objects.filter(file=file).exists():
        raise ConflictError("This file is struck out already.")
    if not FileProgress.objects.filter(file=file, state=State.CHECKED).update(state=State.STRIKING):
        raise ConflictError("This file is not fully checked. Strike it out once it is.")
    struck = FileStriking.objects.create(file_id=file.pk, by=by, reason=reason)
    chain.seal("custody file struck out", by, struck)
    jobs.enqueue(JOB, [file.pk])
    return struck


def _read(content: bytes, read_with: dict[str, str | None]) -> CustodyLog:
    zone = ZoneInfo(str(read_with["time_zone"]))
    options = ReadOptions(time_zone=zone, date_order=read_with["date_order"], encoding=read_with["encoding"])
    return read_custody_log(content, options)


def _require_past(entries: Sequence[Entry]) -> None:
    latest = timezone.now() + CLOCK_SLACK
    if entries[-1].time > latest:
        message = "This time has not come yet. Check the date, its order of day and month, and the time zone."
        lines = sorted(entry.line for entry in entries if entry.time > latest)
        raise InputError(first_problems([Problem(line, "time", message) for line in lines[: MOST_PROBLEMS + 1]]))


def _take_again(file: CustodyFile, first_time: datetime, last_time: datetime) -> None:
    if (file.first_time, file.last_time) != (first_time.astimezone(UTC), last_time.astimezone(UTC)):
        raise ConflictError(
            f"These bytes came before, as {file.name}, and were read with another time zone or date order. "
            "If that was wrong, surveillance or compliance can strike that file out. Then send it again."
        )
    if file.progress.failure:
        file.progress.failure = ""
        file.progress.save(update_fields=["failure"])
        jobs.enqueue_once(JOB, file.pk)


class CheckFile:
    """Files go in the order in which they came, so that each knows which rows the log has already.

    Every turn can be done twice, by one worker after a kill or by two at once.
    """

    def __init__(self, subject: int) -> None:
        self._subject = subject

    def prepare(self) -> None:
        for file in log.unfinished_files().filter(pk__lte=self._subject).order_by("id"):
            _store_rows(file)
            _judge_sets(file)
            striking.strike_rows(file)
            _judge_sessions(file)
            _finish(file)

    def store(self) -> None:
        """Each turn has stored its own."""

    def fail(self, reason: str) -> None:
        FileProgress.objects.filter(file=self._subject).exclude(state=State.CHECKED).update(failure=reason)


def _progress(file: CustodyFile) -> FileProgress:
    return FileProgress.objects.get(file=file)


def _store_rows(file: CustodyFile) -> None:
    if _progress(file).state != State.STORING:
        return
    rows = _read(bytes(CustodyFile.objects.get(pk=file.pk).content), file.read_with).entries

    turns = _turns_of(rows)

    def store(starts: Sequence[int]) -> None:
        lock()
        progress = _progress(file)
        for start in starts:
            if start == progress.rows_done:
                lot = slice(start, start + ROWS_IN_A_STEP)
                _store_lot(file, rows[lot], turns[lot], progress)
        if progress.state == State.STORING and progress.rows_done == len(rows):
            progress.state = State.JUDGING
        progress.save()

    in_turns(range(_progress(file).rows_done, len(rows), ROWS_IN_A_STEP), store)


def _turns_of(rows: Sequence[Entry]) -> list[int]:
    """For each row, how many times the file has now told of that happening. It is nearly always 1."""
    turns = []
    for _, of_one_second in groupby(map(_happening, rows), key=itemgetter(0)):
        seen: dict[Happening, int] = {}
        for happening in of_one_second:
            seen[happening] = seen.get(happening, 0) + 1
            turns.append(seen[happening])
    return turns


def _second(time: datetime) -> int:
    return int(time.timestamp())


def _store_lot(file: CustodyFile, rows: Sequence[Entry], turns: Sequence[int], progress: FileProgress) -> None:
    new = _not_in_the_log(rows, turns, progress)
    progress.added += len(new)
    progress.repeated += len(rows) - len(new)
    if new:
        step = file.steps.create(by_id=file.sent_by_id)
        insert(CustodyEntry, _COLUMNS, (_cells(row, step.pk, step.created) for row in new))
        chain.seal("custody rows imported", file.sent_by, step)


def _cells(row: Entry, step: int, created: datetime) -> tuple[object, ...]:
    what = (row.time, row.event, row.set_id, id_key(row.set_id), row.kind, row.table, row.count, row.note)
    staff = (row.staff, _IMPORTED if row.staff else "")
    witness = (row.witness, _IMPORTED if row.witness else "")
    return (created, step, *what, *staff, *witness, row.line, False, row.time_known)


def _happening(row: Entry | CustodyEntry) -> Happening:
    """What makes two rows one. Notes and names may be spelled another way in another export."""
    if row.event == "count":
        return _second(row.time), row.event, row.kind, "", row.count
    return _second(row.time), row.event, id_key(row.set_id), id_key(row.table) if row.event == "in_play" else "", None


def _not_in_the_log(rows: Sequence[Entry], turns: Sequence[int], progress: FileProgress) -> Sequence[Entry]:
    """Each entry of the log, in any of its versions, accounts for one row. So a corrected row does not come back."""
    near = CustodyEntry.objects.filter(time__gt=rows[0].time - _SECOND, time__lt=rows[-1].time + _SECOND)
    near = log.without_struck_files(near).exclude(step__file=progress.file_id)
    if not near.exists():
        return rows
    places = defaultdict(set)
    people = defaultdict(set)
    for entry in near.filter(set_key__in={id_key(row.set_id) for row in rows}):
        happening = _happening(entry)
        places[happening].add(entry.place)
        people[happening].add((id_key(entry.staff), id_key(entry.witness)))
    new = []
    for row, turn in zip(rows, turns, strict=True):
        happening = _happening(row)
        if turn > len(places[happening]):
            new.append(row)
        elif (id_key(row.staff), id_key(row.witness)) not in people[happening]:
            progress.differing = [*progress.differing, row.line][:MOST_PROBLEMS]
    return new


def _cause(file: CustodyFile) -> Cause:
    if hasattr(file, "striking"):
        return striking.cause_of_striking(file)
    return Cause(file.steps.order_by("id").first())


def _judge_sets(file: CustodyFile) -> None:
    progress = _progress(file)
    if progress.state != State.JUDGING:
        return
    added = CustodyEntry.objects.filter(step__file=file).exclude(set_key="")
    keys = list(dict.fromkeys(added.order_by("id").values_list("set_key", flat=True)))

    def judge(starts: Sequence[int]) -> None:
        lock()
        lot = keys[starts[0] : starts[-1] + SETS_IN_A_LOT]
        cause = _cause(file)
        judge_sets(lot, cause)
        telling.tell_of_ended_holds(cause.holds_ended, file.sent_by)
        FileProgress.objects.filter(file=file).update(sets_judged=starts[0] + len(lot))

    in_turns(range(progress.sets_judged, len(keys), SETS_IN_A_LOT), judge)
    with chain.audited():
        lock()
        if FileProgress.objects.filter(file=file, state=State.JUDGING).update(state=State.CLOSING):
            judge_counts_since(None, _cause(file))


def _judge_sessions(file: CustodyFile) -> None:
    near = Q(time__gte=file.first_time - LONGEST_GAP) | Q(not_checked=AWAITS_FILE)
    sessions = NamedSet.objects.filter(near).values_list("session", flat=True).distinct().order_by("session")

    def judge(lot: Sequence[int]) -> None:
        lock()
        judge_sessions(lot, _cause(file))

    in_turns(list(sessions), judge)


def _finish(file: CustodyFile) -> None:
    judging.judge_what_is_due()  # the file may have carried the log past other sets' times
    new = Breach.objects.filter(judging__step__file=file).values_list("pk", flat=True)
    changed = BreachNote.objects.filter(step__file=file).values_list("breach", flat=True)
    messages = telling.messages_on([*new, *changed])
    with chain.audited():
        if FileProgress.objects.filter(file=file, state=State.CLOSING).update(state=State.CHECKED, failure=""):
            telling.send(messages)
