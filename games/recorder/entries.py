"""What each entry records. The cells go through the log's own reader, so the recorder can write no other log."""

import re
from collections.abc import Collection, Iterator

from games.game import Game
from games.game.shorthand import Cells, EntryError, Spot
from games.log.amounts import Amounts
from games.log.events import Event
from games.log.rows import Row
from games.log.vocabulary import DEALERS, is_seat
from games.money import format_money, parse_money
from games.problems import quoted
from games.recorder.answers import answer, is_answer, pay_together, seat_answered
from games.recorder.chips import CASH_SIGNS, CHIP_VALUE, FIGURE, Purse
from games.recorder.keys import spell_out, uses_keys
from games.recorder.phrases import AMOUNT, WHEN, Phrase
from games.recorder.rebetting import press, repeat
from games.recorder.result_first import WAYS, placed, way_cells, with_way_stated
from games.recorder.table_so_far import TableSoFar
from games.table.claims import Claim
from games.table.outcomes import Fate

LONGEST = 500

_SEAT_AND_WORDS = re.compile(r"(?P<seat>[0-9]{1,2}) ?(?P<words>[a-z=-].*)", re.IGNORECASE)
_PRESS = re.compile(f"x ?(?P<amount>{AMOUNT})?")
_VALUE = re.compile(f"v ?[{CASH_SIGNS}]?(?P<value>{FIGURE}) ?(?P<rest>[a-z=-].*)?", re.IGNORECASE)
_AMOUNTS = Amounts(".", ",", tuple)
# Every game has these, besides its own.
_EVENT_WORDS = {"gap": "gap"}
_SETUP_WORDS = {"min": "minimum", "max": "maximum"}
_SEAT_WORDS = {"leave": {"event": "leave"}}


def events_of(entry: str, table: TableSoFar) -> list[Event]:
    """Raises ``EntryError``. It changes nothing, so it also serves for help as someone types."""
    text = " ".join(entry.split())
    if len(text) > LONGEST or not text.isprintable():
        raise EntryError(f"An entry is plain text of at most {LONGEST} characters.")
    events = []
    for cells in with_way_stated(_rows(text, table), table):
        when = cells.pop(WHEN, "")
        events.append(placed(_read(cells, table.game, table.own_wagers), when, table))
    if table.unfolding:
        table.unfolding.require_in_turn(events)
    return events


def around_a_value(entry: str) -> tuple[str, str] | None:
    """What comes before and after its colour's value, for an entry that lacks one to give it too."""
    seated = _SEAT_AND_WORDS.fullmatch(" ".join(entry.split()))
    return (f"{seated['seat']} v", f" {seated['words']}") if seated else None


def answers_the_list(entry: str, game: Game) -> bool:
    """Whether it takes its wager or its amount from what is listed."""
    text = " ".join(entry.lower().split())
    seated = _SEAT_AND_WORDS.fullmatch(text)
    words = seated["words"] if seated else text
    return is_answer(text) or bool(seat_answered(text)) or words in game.shorthand.paying_words


def crew_row(game: Game, staff: str, seats: str) -> Event:
    """For the dealer who is at the table as a recording starts. Raises ``EntryError``."""
    return _read(_crew_cells(game.vocabulary.posts[0], staff, seats), game, ())


def _read(cells: Cells, game: Game, own_wagers: Collection[str]) -> Event:
    filled = {column: cell for column, cell in cells.items() if cell}
    row = Row(game.vocabulary, filled, _AMOUNTS, own_wagers)
    event = row.event()
    if row.faults:
        _, message = row.faults[0]
        raise EntryError(message.replace("The cell is blank. ", ""))
    event.note = cells.get("note")
    return event


def _rows(text: str, table: TableSoFar) -> list[Cells]:
    shorthand = table.game.shorthand
    lower = text.lower()
    if table.unfolding:
        games_own = shorthand.rows_in_round(lower, table.unfolding.so_far())
    else:
        games_own = shorthand.rows(lower, table.replay.play)
    if games_own is not None:
        return games_own
    if seated := _SEAT_AND_WORDS.fullmatch(text):
        player = _player(seated["seat"])
        return [cells | {"player": player} for cells in _rows_of_seat(player, seated["words"], table)]
    if is_answer(lower):
        return [answer(lower, table)]
    if table.unfolding and (seat := seat_answered(lower)):
        return [answer(lower[-1], table, _player(seat))]
    if lower in shorthand.paying_words:
        return pay_together(lower, None, table)
    if lower == "r":
        return repeat(None, table)
    if lower in WAYS and shorthand.winners_may_follow:
        return [way_cells(WAYS[lower])]
    return [_row_of_table(text, table)]


def _row_of_table(text: str, table: TableSoFar) -> Cells:
    """Of an entry that is about no one seat."""
    shorthand = table.game.shorthand
    if text.startswith("#"):
        return {"event": "note", "value": text[1:].strip()}
    word, rest = _first_word(text)
    posts = table.game.vocabulary.posts
    if word == "crew":
        return _crew(posts[0], rest)  # the first post is that of a dealer who serves seats
    if word in posts:
        return _crew(word, rest)
    if word == "set":
        item, _, value = rest.partition(" ")
        return {"event": "setup", "item": item, "value": value}
    setup_words = {**_SETUP_WORDS, **shorthand.setup_words}
    if word in setup_words:
        return {"event": "setup", "item": setup_words[word], "value": rest}
    event_words = {**_EVENT_WORDS, **shorthand.event_words}
    if word in event_words:
        return {"event": event_words[word], "value": rest}
    examples = shorthand.examples
    raise EntryError(
        f"{quoted(text)} is not an entry. Type {examples.round}, or a seat and a wager: 3 {examples.wager} 12."
    )


def _first_word(text: str) -> tuple[str, str]:
    """In lower case, and the rest as it was typed."""
    word, _, rest = text.partition(" ")
    return word.lower(), rest


def _crew(post: str, text: str) -> Cells:
    staff, _, seats = text.partition(" ")
    return _crew_cells(post, staff, seats)


def _crew_cells(post: str, staff: str, seats: str) -> Cells:
    served = [_player(seat) for seat in seats.replace(",", " ").split()]
    return {"event": "crew", "staff": staff, "item": post, "value": ",".join(served)}


def _player(seat: str) -> str:
    if seat == "0":
        return DEALERS
    if not is_seat(seat):
        raise EntryError(f"{quoted(seat)} is not a seat. Use 1 to 20, or 0 for the dealers' tips.")
    return seat


def _rows_of_seat(player: str, text: str, table: TableSoFar) -> list[Cells]:
    """They may begin with the value of the seat's colour, at which the rest is then counted."""
    valued = _VALUE.fullmatch(text) if table.game.shorthand.counts_chips else None
    if valued is None:
        return _rows_of_words(player, text, table.purse(player), table)
    value = parse_money(valued["value"])
    if not value:
        raise EntryError("A chip is worth more than nothing.")
    rows = [{"event": "setup", "item": CHIP_VALUE, "value": format_money(value)}]
    if valued["rest"]:
        rows += _rows_of_words(player, valued["rest"], Purse(player, value, counts_chips=True), table)
    return rows


def _rows_of_words(player: str, text: str, purse: Purse, table: TableSoFar) -> list[Cells]:
    shorthand = table.game.shorthand
    word, rest = _first_word(text)
    if word == "join":
        return [{"event": "join", "value": rest}]
    if word == "adj":
        return [{"event": "adjust", "amount": purse.signed(rest)}]
    lower = text.lower()
    seat_words = {**_SEAT_WORDS, **shorthand.seat_words}
    if lower in seat_words:
        return [seat_words[lower]]
    if lower == "r":
        return repeat(player, table)
    if lower in shorthand.paying_words:
        return pay_together(lower, player, table)
    pressed = _PRESS.fullmatch(lower)
    if pressed and "x" not in shorthand.key_letters:
        return [press(player, pressed["amount"], table)]
    in_full = shorthand.abbreviations.get(lower, lower)
    rows: list[Cells] = []
    for phrase in table.phrase_reader.phrases(spell_out(in_full, table)):
        rows += _rows_of_phrase(player, phrase, purse, table)
    for_the_next_round = any(cells["event"] == "bet" and WHEN not in cells for cells in rows)
    if for_the_next_round and not table.takes_winners and uses_keys(in_full, table):
        raise EntryError(
            "Every wager is being entered before its result, so name this one in full. "
            "For chips that you missed, begin with was: 3 was s2. To enter only winners from now on, type wins."
        )
    return rows


def _rows_of_phrase(player: str, phrase: Phrase, purse: Purse, table: TableSoFar) -> Iterator[Cells]:
    for spot in table.phrase_reader.spots(phrase, purse):
        cells = spot.cells | table.phrase_reader.cells_said(phrase, purse)
        key = (player, cells.get("wager", ""), spot.number)
        if cells["event"] == "bet" and "amount" in cells:
            _require_whole_pieces(phrase.said.get("amount", phrase.figures), key[1:], table)
        claim = table.replay.settlement.claims.get(key)
        if phrase.said.get("act") == "back" and _would_be_up(claim):
            cells.setdefault("value", "stays")
        if cells["event"] in ("bet", "standing") and phrase.wager and "amount" not in cells:
            if key not in table.stakes or purse.differs_from(table.purse(player)):
                example = f"3 {table.game.shorthand.examples.wager} 12"
                raise EntryError(
                    f"Give the amount, and any number: {example}. This seat has not made that wager before."
                )
            cells["amount"] = format_money(table.stakes[key])
        yield cells


def _require_whole_pieces(count: str, spot: Spot, table: TableSoFar) -> None:
    pieces = table.game.shorthand.pieces(spot, table.book)
    if count.isdecimal() and int(count) % pieces:
        raise EntryError(
            f"{table.game.vocabulary.label(*spot)} takes {pieces} chips, or a multiple of that. Count them all. "
            "If another stake was really accepted, give it as cash: $25."
        )


def _would_be_up(claim: Claim | None) -> bool:
    """Whether a wager would be on the layout, had it not been taken."""
    if claim is None:
        return False
    return not claim.decided or (claim.fate is Fate.WINS and claim.wager.terms.left_up)
