"""What differs between two revisions of a session's log."""

from dataclasses import dataclass
from difflib import SequenceMatcher

import games
from audit.models import Finding, Record
from games.log.writer import event_cells

_CONTEXT = 2
MOST_ROWS = 1000


@dataclass(frozen=True)
class Row:
    change: str  # removed, added, or blank for a row that only gives the place
    event: games.Event


def changed_rows(old: Record, new: Record) -> list[list[Row]]:
    """Each run of changes, with a little on either side. A row that only moved has not changed."""
    before, after = old.unpack().events, new.unpack().events
    matcher = SequenceMatcher(None, [*map(_gist, before)], [*map(_gist, after)])
    hunks = []
    for group in matcher.get_grouped_opcodes(_CONTEXT):
        hunk = []
        for tag, old_start, old_stop, new_start, new_stop in group:
            hunk += [Row("removed", event) for event in before[old_start:old_stop] if tag != "equal"]
            hunk += [Row("" if tag == "equal" else "added", event) for event in after[new_start:new_stop]]
        hunks.append(hunk)
    return hunks


def changed_findings(old: Record, new: Record) -> dict[str, list[Finding]] | None:
    """Between the latest runs of the two. None until both have one."""
    runs = [record.runs.order_by("id").last() for record in (old, new)]
    if not (runs[0] and runs[1]):
        return None
    before, after = ({each.origin_id or each.pk: each for each in run.findings.all()} for run in (runs[0], runs[1]))
    return {
        "No longer found": [each for origin, each in before.items() if origin not in after],
        "New": [each for origin, each in after.items() if origin not in before],
        "The same, with their review carried over": [each for origin, each in after.items() if origin in before],
    }


def _gist(event: games.Event) -> tuple[object, ...]:
    return event.time, *event_cells(event).items(), *sorted((event.extra or {}).items())
