"""Judging some sets again from their entries, and storing where they are."""

from collections.abc import Collection
from datetime import datetime

from audit.custody.models import Breach, CustodySet, Stay, StoreMove
from audit.custody.selectors.lives import lives_of
from audit.custody.services.breaches import Cause, keep
from audit.custody.services.drafting import Drafter
from audit.custody.services.inserting import insert
from games.custody.life import Life

_SET_COLUMNS = "key name kind place table since on_hold used next_due due_code due_basis imported not_checked"


def judge_sets(keys: Collection[str], cause: Cause) -> datetime | None:
    """Gives the earliest time at which the store now holds something else than it did, if there is one."""
    rows, lives, imported = lives_of(keys)
    drafter = Drafter()
    found = [drafter.of_entry(breach, rows) for life in lives.values() for breach in life.breaches]
    keep(found, Breach.objects.filter(set_key__in=keys, session=None), cause)
    were_held = CustodySet.objects.filter(key__in=keys, on_hold=True).values_list("key", flat=True)
    cause.holds_ended += [key for key in were_held if key not in lives or not lives[key].is_held]
    _store_places(keys, lives, imported)
    return _store_moves(keys, lives)


def _store_places(keys: Collection[str], lives: dict[str, Life], imported: set[str]) -> None:
    CustodySet.objects.filter(key__in=keys).delete()
    insert(CustodySet, _SET_COLUMNS, (_cells(key, life, key in imported) for key, life in lives.items()))
    Stay.objects.filter(set_key__in=keys).delete()
    stays = (
        (key, stint.table, stint.start, stint.end, stint.is_rough)
        for key, life in lives.items()
        for stint in life.stints
    )
    insert(Stay, "set_key table since until is_rough", stays)


def _cells(key: str, life: Life, imported: bool) -> tuple[object, ...]:
    where = (life.state, life.table, life.since, life.is_held, life.is_used)
    clock = (life.due, life.due_code or "", life.due_basis, imported)
    not_checked = "\n".join(sorted({gap.reason for gap in life.not_checked}))
    return (key, life.set_id, life.kind, *where, *clock, not_checked)


def _store_moves(keys: Collection[str], lives: dict[str, Life]) -> datetime | None:
    stored = StoreMove.objects.filter(set_key__in=keys)
    before = set(stored.values_list("time", "place", "kind", "change", "set_key"))
    after = [(*move, key) for key, life in lives.items() for move in life.moves]
    stored.delete()
    insert(StoreMove, "time place kind change set_key", after)
    return min((time for time, *_ in before.symmetric_difference(after)), default=None)
