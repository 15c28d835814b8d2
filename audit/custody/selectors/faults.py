"""What the pages show of custody is kept in ordinary rows. It must be what the sealed records give."""

from collections.abc import Iterator
from itertools import islice

from audit.custody.models import Breach, BreachCase, CustodyEntry, CustodySet
from audit.custody.selectors import log
from audit.custody.selectors.lives import lives_of

_BATCH = 500
_OF_A_CASE = ("state", "decision_id", "current", "removed_by_named", "removed_by_entry", "waits")


def custody_faults() -> Iterator[str]:
    yield from _case_faults()
    if not log.is_half_judged():
        yield from _set_faults()


def _case_faults() -> Iterator[str]:
    for breach in Breach.objects.select_related("case").prefetch_related("notes").iterator(_BATCH):
        true_case = BreachCase()
        for note in breach.notes.all():
            true_case.follow(note)
        case = getattr(breach, "case", None)
        if case is None or any(getattr(case, name) != getattr(true_case, name) for name in _OF_A_CASE):
            yield f"{breach} is not in the state that its notes give."


def _set_faults() -> Iterator[str]:
    logged = CustodyEntry.objects.exclude(set_key="").values_list("set_key", flat=True)
    keys = iter(sorted(logged.union(CustodySet.objects.values_list("key", flat=True))))
    while batch := list(islice(keys, _BATCH)):
        lives = lives_of(batch).by_key
        true_places = {key: (life.state, life.table, life.is_held) for key, life in lives.items()}
        stored = CustodySet.objects.filter(key__in=batch).values_list("key", "place", "table", "on_hold")
        places = {key: (place, table, is_held) for key, place, table, is_held in stored}
        for key in batch:
            if places.get(key) != true_places.get(key):
                yield f"The set {key} is not where the custody log has it."
