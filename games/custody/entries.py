"""One row of a custody log, and the words that it is written in."""

from datetime import UTC, datetime, time, timezone, tzinfo

import msgspec

COLUMNS = ("time", "set", "event", "staff", "witness", "kind", "table", "count", "note")
KINDS = ("dice", "cards")
TITLES = {
    "receive": "Received",
    "issue": "Issued",
    "inspect": "Inspected",
    "in_play": "Put in play",
    "withdraw": "Withdrawn",
    "collect": "Collected",
    "cancel": "Cancelled",
    "return": "Returned to store",
    "hold": "Put on hold",
    "release": "Released from hold",
    "count": "Counted",
}
EVENTS = tuple(TITLES)
WITNESSED = ("receive", "issue", "inspect")  # the steps that take two people
MOST_COUNTED = 999_999
# How the time of a row that has none of its own is known.
AS_ABOVE = "above"
BY_DAY = "day"  # it may have been at any time of that day, and its ``time`` only puts it in order
_DAY_BEGINS = time(0, 0, 0)
_DAY_ENDS = time(23, 59, 59)


class Entry(msgspec.Struct, gc=False):
    """Blank text means not recorded."""

    line: int  # in its file; for a stored entry, its id
    time: datetime  # with an offset
    event: str
    set_id: str = ""
    kind: str = ""
    table: str = ""
    staff: str = ""
    witness: str = ""
    count: int | None = None
    note: str = ""
    place: int = 0  # among entries of the same time, where their lines do not give the order
    by_hand: bool = False  # entered in the service under a sign-in, and not read from a file
    time_known: str = ""  # ``AS_ABOVE`` or ``BY_DAY``; blank for a time of its own

    def __post_init__(self) -> None:
        # Python compares two times of one named zone by their clock faces, which is wrong across summer time.
        if not isinstance(self.time.tzinfo, timezone):
            self.time = self.time.astimezone(UTC)

    @property
    def order(self) -> tuple[datetime, int]:
        return self.time, self.place or self.line

    def earliest(self, zone: tzinfo | None) -> datetime:
        return _on_the_day_of(self.time, _DAY_BEGINS, zone) if self.time_known == BY_DAY else self.time

    def latest(self, zone: tzinfo | None) -> datetime:
        return _on_the_day_of(self.time, _DAY_ENDS, zone) if self.time_known == BY_DAY else self.time


def _on_the_day_of(moment: datetime, time_of_day: time, zone: tzinfo | None) -> datetime:
    zone = zone or moment.tzinfo
    day = moment.astimezone(zone).date()
    return datetime.combine(day, time_of_day, zone).astimezone(moment.tzinfo)
