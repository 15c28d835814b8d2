"""Custody as simply as it can be said, with none of the product's code. It knows only the lives that NEXT allows."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

ZONE = ZoneInfo("America/Los_Angeles")
HOURS_IN_PLAY = {("example", "dice"): 24, ("example", "cards"): 24, ("maryland", "dice"): 24}
DAYS_TO_CANCEL = {("example", "dice"): 7, ("maryland", "dice"): 7}
HOLDING = ("hold", "release")
NEXT = {
    None: ["receive"],
    "in_store": ["issue"],
    "issued": ["inspect", "in_play", "in_play", "return"],
    "in_play": ["withdraw"],
    "withdrawn": ["collect", "collect", "in_play"],
    "collected": ["cancel"],
    "cancelled": [],
}
PLACE_AFTER = {
    "receive": "in_store",
    "return": "in_store",
    "issue": "issued",
    "in_play": "in_play",
    "withdraw": "withdrawn",
    "collect": "collected",
    "cancel": "cancelled",
}


@dataclass
class Row:
    number: int
    time: datetime
    set_id: str
    event: str
    kind: str
    witness: str
    imported: bool = False
    count: int | None = None
    denied_by: set = field(default_factory=set)

    def breach(self, code, *figures):
        """What a decision is about."""
        return code, self.set_id, self.number, self.time, self.witness, *figures


def where(rows):
    """A set's place after these rows, and whether it is held."""
    place, held = None, False
    for row in rows:
        place = PLACE_AFTER.get(row.event, place)
        held = row.event == "hold"
        if held and place == "in_play":
            place = "withdrawn"
    return place, held


class Model:
    def __init__(self):
        self.rows = []  # those that stand
        self.jurisdictions = [(datetime.min.replace(tzinfo=UTC), "example")]
        self.log_ends = None

    def add(self, row):
        self.rows.append(row)
        if row.event not in HOLDING:
            self.log_ends = max(self.log_ends or row.time, row.time)

    def of(self, set_id):
        return sorted((row for row in self.rows if row.set_id == set_id), key=lambda row: (row.time, row.number))

    def set_ids(self):
        return sorted({row.set_id for row in self.rows} - {""})

    def jurisdiction_at(self, moment):
        return [name for start, name in self.jurisdictions if start <= moment][-1]

    def in_store(self, kind, before):
        earlier = [
            [row for row in self.of(set_id) if row.kind == kind and (row.time, row.number) < before]
            for set_id in self.set_ids()
        ]
        return sum(where(rows) == ("in_store", False) for rows in earlier)

    def breaches(self, now):
        """Each, with the moment at which it became one."""
        found = dict(self._counts())
        for set_id in self.set_ids():
            rows = self.of(set_id)
            last_step = [row for row in rows if row.event not in HOLDING][-1]
            found |= self._steps(rows)
            found |= self._clocks(rows, self.log_ends if last_step.imported else now)
        return found

    def _counts(self):
        last_difference = {}
        for row in self.of(""):
            expected = self.in_store(row.kind, (row.time, row.number))
            if row.count - expected not in (0, last_difference.get(row.kind)):
                yield row.breach("count_differs", row.count, expected), row.time
            last_difference[row.kind] = row.count - expected

    def _steps(self, rows):
        if rows[0].event != "receive":
            yield ("set_unknown", rows[0].set_id), None
        events = []
        for row in rows:
            is_witnessed = row.witness not in ("", "pit_boss", *row.denied_by)
            if row.event in ("receive", "issue", "inspect") and not is_witnessed:
                yield row.breach("witness_missing"), row.time
            if row.event == "in_play" and "in_play" in events:
                yield row.breach("set_reused"), row.time
            elif row.event == "in_play" and "inspect" not in events:
                yield row.breach("set_not_inspected"), row.time
            events = [] if row.event == "issue" else [*events, row.event]

    def _clocks(self, rows, until):
        for place, row in enumerate(rows):
            later = rows[place + 1 :]
            figure = self.jurisdiction_at(row.time), row.kind
            if row.event == "in_play" and figure in HOURS_IN_PLAY:
                due = row.time + timedelta(hours=HOURS_IN_PLAY[figure])
                if due < min([until, *(step.time for step in later)]):
                    yield row.breach("set_too_long_in_play"), due
            if row.event == "collect" and figure in DAYS_TO_CANCEL:
                last_day = row.time.astimezone(ZONE).date() + timedelta(days=DAYS_TO_CANCEL[figure])
                due = _put_back_by_holds(datetime.combine(last_day, time(23, 59, 59), ZONE).astimezone(UTC), later)
                if due and due < min([until, *(step.time for step in later if step.event == "cancel")]):
                    yield row.breach("set_not_cancelled"), due


def _put_back_by_holds(due, later):
    """None while a hold that came in time still lasts."""
    holds = [row.time for row in later if row.event == "hold"]
    releases = [row.time for row in later if row.event == "release"]
    for number, held in enumerate(holds):
        if held <= due and number == len(releases):
            return None
        if held <= due:
            due += releases[number] - held
    return due
