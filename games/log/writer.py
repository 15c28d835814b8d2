"""Events back to the cells of a log."""

import csv
import json
from collections.abc import Iterable
from typing import TextIO

from games.log.events import Event, Session
from games.log.vocabularies import Vocabularies
from games.log.vocabulary import Vocabulary
from games.money import Cents, format_money


def event_cells(vocabulary: Vocabulary, event: Event) -> dict[str, str]:
    """The filled cells of an event's row, but for its time and table."""
    wager = event.wager or ""
    cells = {
        "event": event.kind,
        "player": event.player,
        "wager": event.wager,
        "number": vocabulary.spot_shown(wager, event.number) or vocabulary.number_shown(wager, event.number),
        "amount": "?" if event.unread else _amount(event.amount),
        "commission": _amount(event.commission),
        "marker": event.marker,
        **vocabulary.own_cells(event),
        "staff": event.staff,
        "item": event.item,
        "value": event.value,
        "note": event.note,
    }
    return {column: str(cell) for column, cell in cells.items() if cell is not None}


def write_log(rows: Iterable[tuple[str | None, Event]], out: TextIO, vocabularies: Vocabularies) -> None:
    """Write events, each with its table, as CSV. A time or table that repeats is left blank."""
    writer = csv.DictWriter(out, vocabularies.columns, lineterminator="\n")
    writer.writeheader()
    games: dict[str | None, str | None] = {}  # by table: the one that its last ``open`` row named
    last_table = None
    last_time = None
    for table, event in rows:
        if event.kind == "open":
            games[table] = event.value
        game = games.get(table) or vocabularies.default_game
        cells = event_cells(vocabularies.by_game[game], event)
        if table and table != last_table:
            cells["table"] = table
        if event.time and (event.time != last_time or table != last_table):
            cells["time"] = event.time.isoformat()
        last_table = table
        last_time = event.time
        writer.writerow(cells)


def json_lines_of(session: Session, vocabulary: Vocabulary) -> bytes:
    """A session as JSON Lines, on which its first event is line 1."""
    lines = []
    for event in session.events:
        row: dict[str, str | None] = dict(event.extra or {})
        row["time"] = event.time.isoformat() if event.time else None
        row["table"] = session.table
        row.update(event_cells(vocabulary, event))
        lines.append(json.dumps(row, ensure_ascii=False) + "\n")
    return "".join(lines).encode()


def _amount(cents: Cents | None) -> str | None:
    return None if cents is None else format_money(cents).removesuffix(".00")
