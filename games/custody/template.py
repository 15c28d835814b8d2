"""A blank workbook for typing a custody log."""

from games.custody.entries import COLUMNS, EVENTS, KINDS
from games.log.template import workbook_for_typing

_HINTS = {
    "time": "Such as 2026-03-14 20:00. Blank: as the row above.",
    "set": "The set's id. A count has none.",
    "event": "receive, issue, inspect, in_play, withdraw, collect and cancel are a set's life.",
    "staff": "Who did it.",
    "witness": "A second person. It is needed on receive, issue and inspect.",
    "kind": "On receive, and on a count.",
    "table": "On in_play.",
    "count": "On a count: the sets of that kind found in store.",
    "note": "Free text.",
}
_TEXT_COLUMNS = ("time", "set", "staff", "witness", "table", "note")  # or a spreadsheet turns 007 into 7


def blank_custody_workbook() -> bytes:
    return workbook_for_typing(COLUMNS, {"event": EVENTS, "kind": KINDS}, _HINTS, _TEXT_COLUMNS, {})
