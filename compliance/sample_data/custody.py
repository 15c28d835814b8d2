"""The demo's dice and cards: a life for each set that its sessions name, a store, and a few breaches."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from operator import attrgetter

from django.utils import timezone

import games
from audit.core import jobs
from audit.core.models import Job, Session
from audit.custody.selectors import stock
from audit.custody.selectors.uses import uses_in_record
from audit.custody.services import files
from audit.custody.services.steps import Step, record
from compliance.sample_data.accounts import account
from games.custody.entries import WITNESSED, Entry
from games.custody.uses import KIND_OF_ITEM, Use, uses_in
from games.custody.writing import write_custody_log
from games.registry import GAMES

_MINUTE = timedelta(minutes=1)
_HOUR = timedelta(hours=1)
_DAY = timedelta(days=1)
_BEFORE_PLAY = {"receive": 60 * _MINUTE, "issue": 30 * _MINUTE, "inspect": 15 * _MINUTE, "in_play": 5 * _MINUTE}
_AFTER_PLAY = {"withdraw": 5 * _MINUTE, "collect": 30 * _MINUTE, "cancel": 4 * _DAY}
_SUPERVISOR = "S-01"
_GUARD = "G-01"
# Simulated play numbers its sets from 100, so these are in no session.
_SPARES = {
    "dice": [f"S-{number:03d}" for number in range(21, 41)],
    "cards": [f"C-{number:03d}" for number in range(21, 41)],
}


def keep_custody_of(sessions: Iterable[Session]) -> None:
    _import(_lives_of_sets_in(sessions))


def keep_custody_ahead_of(play: games.Session) -> None:
    """For play that is yet to be uploaded. Its sets are renamed by their hour, as the demo may be started again."""
    for row in play.events:
        if row.kind == "setup" and row.item in KIND_OF_ITEM:
            row.value = f"{row.value}-{row.time:%m%d%H}"
    entries: list[Entry] = []
    for use in uses_in(play, GAMES[play.game].vocabulary):
        assert use.named
        assert use.last
        life = _life(replace(use, named=timezone.make_aware(use.named), last=timezone.make_aware(use.last)))
        life["cancel"].time = life["collect"].time + _MINUTE
        entries += life.values()
    _import(entries)


def start_custody() -> None:
    """The past comes as a file, and the last day's steps are taken one by one."""
    now = timezone.now().replace(microsecond=0)
    lives = _lives_of_sets_in(Session.objects.all())
    first = min(entry.time for entry in lives)
    spares = [_entry(first, "receive", name, kind) for kind, names in _SPARES.items() for name in names]
    table = next(entry.table for entry in lives if entry.table and entry.kind == "dice")
    _import([*spares, *lives, *_with_breaches(table, now)])
    _take_steps(table, now)


def _lives_of_sets_in(sessions: Iterable[Session]) -> list[Entry]:
    records = (session.records.latest("revision") for session in sessions)
    uses = [use for record in records for use in uses_in_record(record) if use.named]
    entries: list[Entry] = []
    seen = set()
    for use in sorted(uses, key=attrgetter("named"), reverse=True):
        life = _life(use)
        if use.set_id in seen:  # its number comes round again, on a new set
            life["cancel"].time = life["collect"].time + _MINUTE
        seen.add(use.set_id)
        entries += life.values()
    return entries


def _life(use: Use) -> dict[str, Entry]:
    """By event, with nothing wrong."""
    assert use.named
    times = {event: use.named - before for event, before in _BEFORE_PLAY.items()}
    times |= {event: (use.last or use.named) + after for event, after in _AFTER_PLAY.items()}
    return {
        event: _entry(time, event, use.set_id, use.kind, use.table if event in ("in_play", "withdraw") else "")
        for event, time in times.items()
    }


def _entry(time: datetime, event: str, set_id: str, kind: str, table: str = "") -> Entry:
    return Entry(0, time, event, set_id, kind, table, _SUPERVISOR, _GUARD if event in WITNESSED else "")


def _with_breaches(table: str, now: datetime) -> Iterator[Entry]:
    def life(set_id: str, days_ago: int, hours: int = 8) -> dict[str, Entry]:
        start = now - days_ago * _DAY
        return _life(Use(set_id, "dice", table, 0, start, last=start + hours * _HOUR))

    not_inspected = life("S-011", days_ago=2)
    del not_inspected["inspect"]
    not_witnessed = life("S-012", days_ago=3)
    not_witnessed["issue"].witness = ""
    too_long_in_play = life("S-013", days_ago=5, hours=27)
    not_cancelled = life("S-014", days_ago=9)
    del not_cancelled["cancel"]
    for planted in (not_inspected, not_witnessed, too_long_in_play, not_cancelled):
        yield from planted.values()


def _import(entries: list[Entry]) -> None:
    now = timezone.now()
    so_far = sorted((entry for entry in entries if entry.time < now), key=attrgetter("time"))
    if not so_far:
        return
    out = io.StringIO()
    write_custody_log(so_far, out)
    files.take_in(f"sample-custody-{timezone.localdate()}.csv", out.getvalue().encode(), account("compliance"))
    for job in Job.objects.filter(kind=files.JOB, state=Job.State.QUEUED):
        jobs.run(job.pk)


def _take_steps(table: str, now: datetime) -> None:
    """One set has little time left in play, one issue waits for its witness, and a count of cards is one short."""
    pit_boss = account("pit_boss")
    witness = account("surveillance")
    in_play, *others = _SPARES["dice"]
    step = Step("issue", [in_play], time=now - 21 * _HOUR, table=table)
    record(step, pit_boss, witnessed_by=witness)
    record(replace(step, event="inspect"), pit_boss, witnessed_by=witness)
    record(replace(step, event="in_play"), pit_boss)
    record(Step("issue", others[:2], time=now - 10 * _MINUTE, witness="compliance"), pit_boss)

    totals = stock.overview().totals
    for kind, missing in (("dice", 0), ("cards", 1)):
        count = Step("count", kind=kind, count=totals[kind]["in_store"] - missing)
        record(count, account("recorder"), witnessed_by=witness)
