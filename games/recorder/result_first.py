"""Which round a typed row belongs to, at a game where the result may be typed first and its winners after it."""

from games.game.shorthand import Cells, EntryError
from games.log.events import Event
from games.recorder.chips import CHIP_VALUE, seat_typed
from games.recorder.ordering import put_ahead
from games.recorder.table_so_far import EVERY_WAGER, WAGERS, WINNERS_ONLY, TableSoFar

WAYS = {"wins": WINNERS_ONLY, "all": EVERY_WAGER}  # an entry, and what the log then says it shows
WAS = "was"  # said of chips that were down for the last round
PAST = "past"  # said of chips that went down after its result


def way_cells(way: str) -> Cells:
    return {"event": "setup", "item": WAGERS, "value": way}


def with_way_stated(rows: list[Cells], table: TableSoFar) -> list[Cells]:
    """Nobody has undertaken to enter the losers, so a first result says that they are left out."""
    starts_round = any(cells["event"] in table.game.vocabulary.starts_round for cells in rows)
    if table.game.shorthand.winners_may_follow and table.way is None and starts_round:
        return [way_cells(WINNERS_ONLY), *rows]
    return rows


def placed(row: Event, when: str, table: TableSoFar) -> Event:
    """Marked, if it belongs ahead of the last round. ``when`` is what the entry said of that, if anything."""
    if not table.game.shorthand.winners_may_follow:
        return row
    if when and row.kind != "bet" and (when, row.kind) != (WAS, "remove"):
        raise EntryError(f"{when} is said only of chips that were put down.")
    if when and not table.has_result:
        raise EntryError(f"{when} speaks of the last {table.game.wording.round}, and none is on record just now.")
    if when == PAST:
        return row
    if when == WAS or (table.takes_winners and _says_what_was_down(row, table)):
        _require_unsettled(row, table)
        return put_ahead(row)
    if row.kind == "bet" and table.way != EVERY_WAGER:
        raise EntryError(
            f"Type the result first, as in {table.game.shorthand.examples.round_typed}, and then the chips that it "
            "touches. Or will you enter every wager before it, the losers too? Then type all."
        )
    if table.takes_winners and _is_about_colour(row) and not table.has_played(row.player or ""):
        return put_ahead(row)  # a new player is noticed only once they win
    return row


def _says_what_was_down(row: Event, table: TableSoFar) -> bool:
    """To take down chips that the round has decided is to say that they were miscounted."""
    key = (row.player or "", row.wager or "", row.number)
    if row.kind == "remove":
        return key in table.replay.settlement.claims and not table.replay.table.layout.find(*key)
    return row.kind in ("bet", "standing")


def _is_about_colour(row: Event) -> bool:
    return row.kind in ("join", "leave") or (row.kind == "setup" and row.item == CHIP_VALUE)


def _require_unsettled(row: Event, table: TableSoFar) -> None:
    """More chips under a payment that is on record would make it look short."""
    player = row.player or ""
    name = table.game.wording.round
    if table.seat(player).has_settled(row):
        raise EntryError(
            f"Seat {seat_typed(player)} has been answered for this {name}. If these chips are for the next, type its "
            "result first. If not, undo that answer, and enter them before it."
        )
    if player in table.changed_hands:
        raise EntryError(f"Seat {seat_typed(player)} has changed hands since this {name}. Type the next result first.")
