"""One row of a custody log, and the words that it is written in."""

from datetime import UTC, datetime, timezone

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

    def __post_init__(self) -> None:
        # Python compares two times of one named zone by their clock faces, which is wrong across summer time.
        if not isinstance(self.time.tzinfo, timezone):
            self.time = self.time.astimezone(UTC)

    @property
    def order(self) -> tuple[datetime, int]:
        return self.time, self.place or self.line
