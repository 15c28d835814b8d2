"""Sets, judged afresh from their entries."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from audit.custody.selectors import log
from audit.custody.selectors.breaches import CLOCK_STOPPED_BY
from audit.custody.selectors.rows import Rows, rows_of
from audit.custody.selectors.rules import rules
from games.custody.entries import Entry
from games.custody.life import Life, judge_set
from games.custody.rules import Rules


class Lives(NamedTuple):
    rows: Rows
    by_key: dict[str, Life]  # none for a set with no entry that stands
    imported: set[str]  # those whose last step is a file's. They are timed as far as the log goes, and not up to now.


def lives_of(keys: Collection[str]) -> Lives:
    rows = rows_of(log.counted().filter(set_key__in=keys))
    in_force = rules()
    now = timezone.now()
    imported = {key for key, entries in rows.by_set.items() if _ends_in_a_file(entries, rows)}
    reach = min(now, log.reach() or now) if imported else now
    lives = {key: _life(entries, in_force, reach if key in imported else now) for key, entries in rows.by_set.items()}
    return Lives(rows, lives, imported)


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
            life.due_basis = breach.basis
    return life
