"""Stored entries, as the checker takes them. An entry's ``line`` is its id."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import QuerySet

from audit.custody.models import CustodyEntry
from audit.custody.selectors.log import Answers
from games.custody.entries import Entry

_COLUMNS = "set_key pk origin struck_out line time time_known event set_id kind table staff witness count"


@dataclass
class Rows:
    by_set: defaultdict[str, list[Entry]] = field(default_factory=lambda: defaultdict(list))  # in order
    by_id: dict[int, Entry] = field(default_factory=dict)
    imported: set[int] = field(default_factory=set)  # the places of those that began as a file's rows
    denied_by: dict[int, str] = field(default_factory=dict)  # the checker is told that these have no witness


def rows_of(entries: QuerySet[CustodyEntry]) -> Rows:
    """Those that stand. Give it the entries that were corrected too."""
    stored = list(entries.values_list(*_COLUMNS.split()))
    corrected = set(CustodyEntry.objects.filter(corrects__in=entries).values_list("corrects", flat=True))
    versions = [place for _, _, place, *_ in stored if place]
    rows = Rows()
    rows.imported.update(CustodyEntry.objects.filter(pk__in=versions).exclude(line=None).values_list("pk", flat=True))
    answers = Answers(entries | CustodyEntry.objects.filter(pk__in=versions) if versions else entries)
    for key, pk, origin, struck_out, line, time, time_known, *facts in stored:
        event, set_id, kind, table, staff, witness, count = facts
        if struck_out or pk in corrected:
            continue
        place = origin or pk
        if line is not None:
            rows.imported.add(place)
        answer = answers.on(pk, place, witness)
        if answer and not answer.agrees:
            rows.denied_by[pk] = witness
        entry = Entry(
            line=pk,
            place=place,
            time=time,
            time_known=time_known,
            event=event,
            set_id=set_id,
            kind=kind,
            table=table,
            staff=staff,
            witness="" if pk in rows.denied_by else witness,
            count=count,
            by_hand=place not in rows.imported,
        )
        rows.by_set[key].append(entry)
        rows.by_id[pk] = entry
    for of_set in rows.by_set.values():
        of_set.sort(key=lambda entry: entry.order)
    return rows
