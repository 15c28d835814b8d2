"""The custody log as a file that reads back as the same log."""

from collections.abc import Iterator
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from audit.core.casino import casino
from audit.custody.models import CustodyEntry, Known
from audit.custody.selectors import log
from games.custody.entries import COLUMNS

_FIELDS = ("pk", "place_in_log", "time", "set_id", "event", "staff", "witness", "kind", "table", "count", "note")


def rows_to_export(standing: QuerySet[CustodyEntry]) -> Iterator[list[object]]:
    """Headings first. A reader passes over the last three columns, so a witness who denied it is left out."""
    zone = ZoneInfo(casino().time_zone)
    answers = log.Answers(log.counted())
    in_order = standing.annotate(place_in_log=Coalesce("origin", "pk")).order_by("time", "place_in_log")
    rows = in_order.values_list(*_FIELDS, "time_known", "staff_known", "witness_known")
    yield [*COLUMNS, "time_known", "entry", "staff_known", "witness_known"]
    for pk, place, time, set_id, event, staff, witness, *facts, staff_known, witness_known in rows.iterator():
        answer = answers.on(pk, place, witness)
        if answer:
            witness_known = Known.SIGNED_IN if answer.agrees else Known.DENIED
            witness = witness if answer.agrees else ""
        yield [time.astimezone(zone).isoformat(), set_id, event, staff, witness, *facts, pk, staff_known, witness_known]
