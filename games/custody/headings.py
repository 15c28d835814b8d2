"""The headings of a custody log's columns, as people write them."""

from games.custody.entries import COLUMNS
from games.log.cells import as_word
from games.log.sheet import Sheet
from games.problems import listed, quoted, refusal

_NEEDED = ("time", "set", "event")
_OF_AN_EXPORT = ("entry", "staff_known", "witness_known")  # they say nothing that is judged
_OWN_NAMES = {column: column for column in (*COLUMNS, "date", "time_known")} | {
    "set_id": "set",
    "staff_id": "staff",
    "witness_id": "witness",
    "table_id": "table",
    "notes": "note",
    "timestamp": "time",
    "date_time": "time",
    "datetime": "time",
    "date/time": "time",
}
_NUMBERED = ("", " id", " no", " no.", " number", " #", "#")
_NAMED = (*_NUMBERED, " name", " initials", " badge", " signature")
# By column: how a heading may begin, and how it may then end.
_SPELLINGS = {
    "time": (("date and time", "date / time", "time stamp", "event time", "when"), ("",)),
    "date": (("event date",), ("",)),
    "set": (("set", "dice set", "card set", "deck", "serial"), _NUMBERED),
    "event": (("event", "action", "step", "activity"), ("", " type")),
    "staff": (("staff", "staff member", "employee", "by", "done by", "performed by", "handled by"), _NAMED),
    "witness": (("witness", "witnessed by", "verified by", "verifier", "countersigned by", "second person"), _NAMED),
    "kind": (("set kind", "set type", "item type", "dice/cards", "dice or cards"), ("",)),
    "table": (("table",), (*_NUMBERED, " name")),
    "count": (("sets found", "sets counted", "number found", "quantity", "qty"), ("",)),
    "note": (("comment", "comments", "remark", "remarks"), ("",)),
}
_OTHER_NAMES = {
    as_word(beginning + ending): column
    for column, (beginnings, endings) in _SPELLINGS.items()
    for beginning in beginnings
    for ending in endings
}
COLUMN_NAMES = _OTHER_NAMES | _OWN_NAMES


def places_in(sheet: Sheet) -> dict[str, int]:
    """Of each column that is read. Another spelling counts only where no column has the log's own."""
    places = sheet.places_of(_OWN_NAMES)
    for place, heading in enumerate(sheet.header):
        if column := _OTHER_NAMES.get(as_word(heading)):
            places.setdefault(column, place)
    if "date" in places and "time" not in places:
        places["time"] = places.pop("date")
    missing = [column for column in _NEEDED if column not in places]
    if missing:
        raise refusal(
            f"No header row has a column named {listed(missing, 'or')}. "
            f"The file begins {quoted(sheet.separator.join(sheet.header))}. "
            f"A custody log has the columns {listed(COLUMNS)}.",
            sheet.header_line,
            missing[0],
        )
    return places


def remarks_on_columns(sheet: Sheet, places: dict[str, int]) -> list[str]:
    unread = _unread(sheet, places)
    remarks = []
    if unread:
        were_not_read = "This column was not read" if len(unread) == 1 else "These columns were not read"
        remarks.append(f"{were_not_read}: {listed(unread)}. A custody log has the columns {listed(COLUMNS)}.")
    for column in ("staff", "witness"):
        if column in places:
            continue
        remark = f"The file has no {column} column, so every receipt, issue and inspection draws witness_missing."
        if unread:
            remark += f" The likely cause is that it is headed {listed(unread, 'or')}. If so, head it {column}."
        remarks.append(remark)
    return remarks


def _unread(sheet: Sheet, places: dict[str, int]) -> list[str]:
    """One with no heading matters only if something is in it."""
    others = {place: heading.strip() for place, heading in enumerate(sheet.header) if place not in places.values()}
    unread = [quoted(heading) for heading in others.values() if heading and as_word(heading) not in _OF_AN_EXPORT]
    unheaded = [place for place, heading in others.items() if not heading]
    if unheaded and any(sheet.cells_at(unheaded)):
        unread.append("(blank)")
    return unread
