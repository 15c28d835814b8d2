"""Judging some sets again from their entries, and storing where they are."""

from collections.abc import Collection, Sequence
from datetime import datetime

from django.utils import timezone

from audit.custody.models import Breach, CustodySet, Stay, StoreMove
from audit.custody.selectors import log
from audit.custody.selectors.breaches import CLOCK_STOPPED_BY
from audit.custody.selectors.rows import Rows, rows_of
from audit.custody.selectors.rules import rules
from audit.custody.services.breaches import Cause, keep
from audit.custody.services.drafting import Drafter
from audit.custody.services.inserting import insert
from games.custody.entries import Entry
from games.custody.life import Life, judge_set
from games.custody.rules import Rules

_SET_COLUMNS = "key name kind place table since on_hold next_due due_code imported not_checked"


def judge_sets(keys: Collection[str], cause: Cause) -> datetime | None:
    """Gives the earliest time at which the store now holds something else than it did, if there is one."""
    rows = rows_of(log.counted().filter(set_key__in=keys))
    in_force = rules()
    now = timezone.now()
    reach = min(now, log.reach() or now)
    imported = {key for key, entries in rows.by_set.items() if _ends_in_a_file(entries, rows)}
    lives = {key: _life(entries, in_force, reach if key in imported else now) for key, entries in rows.by_set.items()}

    drafter = Drafter()
    found = [drafter.of_entry(breach, rows) for life in lives.values() for breach in life.breaches]
    keep(found, Breach.objects.filter(set_key__in=keys, session=None), cause)
    were_held = CustodySet.objects.filter(key__in=keys, on_hold=True).values_list("key", flat=True)
    cause.holds_ended += [key for key in were_held if key not in lives or not lives[key].is_held]
    _store_places(keys, lives, imported)
    return _store_moves(keys, lives)


def _ends_in_a_file(entries: Sequence[Entry], rows: Rows) -> bool:
    last = next((entry for entry in reversed(entries) if entry.event not in log.HOLDING), None)
    return last is not None and last.place in rows.imported


def _life(entries: Sequence[Entry], in_force: Rules, until: datetime) -> Life:
    """``until`` is as far as the set's steps are known. A later hold does not show that none came between."""
    life = judge_set(entries, in_force, until)
    if all(entry.event in log.HOLDING for entry in entries):  # it is held on a lead, and no log has told of it
        life.breaches = []
        life.state = ""
    for breach in list(life.breaches):
        if breach.code in CLOCK_STOPPED_BY and breach.time >= until:
            life.breaches.remove(breach)
            life.due = breach.time
            life.due_code = breach.code
    return life


def _store_places(keys: Collection[str], lives: dict[str, Life], imported: set[str]) -> None:
    CustodySet.objects.filter(key__in=keys).delete()
    insert(CustodySet, _SET_COLUMNS, (_cells(key, life, key in imported) for key, life in lives.items()))
    Stay.objects.filter(set_key__in=keys).delete()
    stays = ((key, stint.table, stint.start, stint.end) for key, life in lives.items() for stint in life.stints)
    insert(Stay, "set_key table since until", stays)


def _cells(key: str, life: Life, imported: bool) -> tuple[object, ...]:
    where = (life.state, life.table, life.since, life.is_held)
    clock = (life.due, life.due_code or "", imported)
    not_checked = "\n".join(sorted({gap.reason for gap in life.not_checked}))
    return (key, life.set_id, life.kind, *where, *clock, not_checked)


def _store_moves(keys: Collection[str], lives: dict[str, Life]) -> datetime | None:
    stored = StoreMove.objects.filter(set_key__in=keys)
    before = set(stored.values_list("time", "place", "kind", "change", "set_key"))
    after = [(*move, key) for key, life in lives.items() for move in life.moves]
    stored.delete()
    insert(StoreMove, "time place kind change set_key", after)
    return min((time for time, *_ in before.symmetric_difference(after)), default=None)
