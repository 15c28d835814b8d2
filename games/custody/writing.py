"""Entries back to the cells of a custody log."""

import csv
from collections.abc import Iterable
from datetime import tzinfo
from typing import TextIO

from games.custody.entries import COLUMNS, Entry
from games.custody.moments import as_iso


def cells_of(entry: Entry, zone: tzinfo | None) -> list[str]:
    """In the order of ``COLUMNS``. The time has its offset, so that it reads back the same in any zone."""
    count = "" if entry.count is None else str(entry.count)
    time = as_iso(entry.time, zone)
    return [time, entry.set_id, entry.event, entry.staff, entry.witness, entry.kind, entry.table, count, entry.note]


def write_custody_log(entries: Iterable[Entry], out: TextIO, zone: tzinfo | None = None) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows(cells_of(entry, zone) for entry in entries)
