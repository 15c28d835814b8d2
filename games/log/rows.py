"""One row's cells to the fields of its event, or to everything that is wrong with them."""

import re
from collections.abc import Collection

from games.log.amounts import Amounts
from games.log.cells import CellReader, Cells, as_word, one_of, read_id, read_word
from games.log.events import Event
from games.log.vocabulary import CALLS, DEALERS, MANNERS, Vocabulary, is_seat
from games.money import format_money
from games.problems import listed, quoted, suggestion

_RULEBOOK_NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")
_NEITHER_PAID_NOR_TAKEN = "For a wager that was neither paid nor taken, use return."
_LEFT_UP = "For a wager that was left up, use return, with stays as its value."
# Words of the table, and of the recorder, for which a log has others.
_WRITTEN_OTHERWISE = {
    **dict.fromkeys(("push", "pushed", "stand_off", "standoff", "back"), _NEITHER_PAID_NOR_TAKEN),
    **dict.fromkeys(("left", "keep"), _LEFT_UP),
    "up": "For a wager that was already on the layout, use standing.",
}
_NAMED_WITH_NUMBER = re.compile(r"(?P<name>.+?)(?:_on)?_?(?P<number>[0-9]{1,2})")


def read_player(text: str) -> str:
    if text.casefold() == DEALERS:
        return DEALERS
    if text[:5].lower() == "seat-":
        return read_id("seat-" + text[5:])
    if text.endswith(".0") and text[:-2].isdecimal() and is_seat(text[:-2]):  # from a column of floats
        return text[:-2]
    return read_id(text)


def _read_players(text: str) -> str:
    players = [part.strip() for part in re.split("[,;]", text)]
    return ",".join(read_player(player) for player in players if player)


def _read_manners(text: str) -> str:
    manners = {read_word(part, "a way to make a wager", MANNERS) for part in re.split(r"[\s,]+", text)}
    return " ".join(sorted(manners))


_read_fate = one_of("what became of a wager", ("down", "stays"))
_VALUE_READERS: dict[str, CellReader] = {
    "crew": _read_players,
    "join": read_id,
    "call": one_of("a call", CALLS),
    "pay": _read_fate,
    "take": _read_fate,
    "return": _read_fate,
}


def way_to_offer(wager: str) -> str:
    """The way on, for a wager that is no slip of the pen."""
    name = as_word(wager)
    if not _RULEBOOK_NAME.fullmatch(name):
        name = "NAME"
    return f"If the house offers it, its rulebook can name it as not checked: wagers: {{{name}: {{checked: no}}}}."


class Row:
    """Reads the filled cells of one row, but for its time, table and note."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        cells: dict[str, str],
        amounts: Amounts,
        own_wagers: Collection[str],
        read_game: CellReader = str,
    ) -> None:
        self._words = vocabulary
        self._cells = Cells(cells, amounts)
        self._own_wagers = own_wagers
        self._read_game = read_game
        self.faults = self._cells.faults  # column and message

    def event(self) -> Event:
        cells = self._cells
        event = self._words.event_type(0, None, self._kind())
        event.player = cells.read("player", read_player)
        event.staff = cells.read("staff", read_id)
        event.marker = cells.read("marker", self._read_marker)
        self._words.read_own_cells(cells, event)
        number = self._take_wager(event)
        self._take_money(event)
        event.item = cells.read("item", lambda text: self._read_item(text, event.kind))
        if "value" in cells.filled:
            value = cells.read("value", self._value_reader(event))
            event.value = None if value is None else str(value)
        if number and not self._words.says_number(event, number):
            event.extra = {"number": str(number)}
        return event

    def _kind(self) -> str:
        """Blank if the row names no known event."""
        events = self._words.events
        if "event" not in self._cells.filled:
            self._cells.fault("event", f"The row names no event. Use {listed(events, 'or')}.")
        kind = self._cells.read("event", self._read_event) or ""
        for column in events.get(kind, ()):
            self._cells.need(column, f"Every {kind} row needs its {column}.")
        return kind

    def _read_event(self, text: str) -> str:
        word = as_word(text)
        if word in _WRITTEN_OTHERWISE and word not in self._words.events:
            raise ValueError(f"{quoted(text)} is not an event. {_WRITTEN_OTHERWISE[word]}")
        return read_word(text, "an event", self._words.events)

    def _read_marker(self, text: str) -> str:
        return read_word(text, "a marker button", self._words.markers)

    def _read_item(self, text: str, kind: str) -> str:
        if kind == "setup":
            return read_word(text, "a setup item", self._words.setup_items)
        if kind == "crew":
            return read_word(text, "a post at the table", self._words.posts)
        if kind == "bet":
            return _read_manners(text)
        return text

    def _take_wager(self, event: Event) -> int | None:
        """Gives the number that the row has, whether or not its wager takes one."""
        cells = self._cells
        in_cell = self._words.read_number(cells, event)
        group = as_word(cells.filled.get("wager", ""))
        if event.kind == "setup" and group in self._words.wager_groups.values():
            event.wager = group
            return in_cell
        wager, in_name = cells.read("wager", self._read_wager) or (None, None)
        if in_name and in_cell and in_name != in_cell:
            cells.fault("number", f"{in_cell} differs from the {in_name} in the wager's name. Give one of them.")
        number = in_cell if in_name is None else in_name
        event.wager = wager
        if wager is None or event.kind == "setup":
            return number
        is_own = self._is_own(wager)
        if is_own or wager in self._words.takes_number:
            event.number = number
        if wager in self._words.needs_number and in_name is None and not is_own:
            cells.need("number", f"A {wager} wager needs its number, such as 6.")
        self._words.place_wager(cells, event)
        return number

    def _is_own(self, wager: str) -> bool:
        """Whether the rulebook explains this wager, and not the format."""
        is_the_formats = wager in self._words.wager_titles and wager not in self._words.later_wagers
        return wager in self._own_wagers and not is_the_formats

    def _read_wager(self, text: str) -> tuple[str, int | None]:
        """Its name, and any number that is written after it."""
        words = self._words
        word = as_word(text).removesuffix("_bet")
        name = words.wager_aliases.get(word, word)
        if name in words.later_wagers and word in self._own_wagers:
            return word, None
        if name in words.wager_titles or name in self._own_wagers:
            return name, None
        if as_word(text) in self._own_wagers:  # its own name ends in _bet
            return as_word(text), None
        numbered = _NAMED_WITH_NUMBER.fullmatch(word)
        if numbered:
            name = words.wager_aliases.get(numbered["name"], numbered["name"])
            number = int(numbered["number"])
            if name in words.takes_number and number in words.numbers:
                return name, number
        if word in words.unclear_wagers:
            raise ValueError(f"{quoted(text)} could be several wagers. {words.unclear_wagers[word]}")
        known = dict.fromkeys((*words.wager_titles, *sorted(self._own_wagers)))
        raise ValueError(
            f"{quoted(text)} is not a wager.{suggestion(word, known)} {way_to_offer(text)} "
            f"Otherwise use {listed(known, 'or')}."
        )

    def _take_money(self, event: Event) -> None:
        """A row of no known kind is given the benefit of every doubt, so that it is one problem."""
        cells = self._cells
        event.commission = cells.read("commission", cells.sum_or_zero)
        if cells.filled.get("amount") == "?" and (event.kind in self._words.may_be_unread or not event.kind):
            event.unread = True
        elif event.kind == "adjust" or not event.kind:
            event.amount = cells.read("amount", cells.amounts.read)
        elif event.kind in ("pay", "take"):
            event.amount = cells.read("amount", cells.sum_or_zero)
        else:
            event.amount = cells.read("amount", cells.sum_above_zero)
        if event.kind == "adjust" and event.amount == 0:
            cells.fault("amount", "0 adjusts nothing. Use a sum to the player, or a negative one.")

    def _value_reader(self, event: Event) -> CellReader:
        cells = self._cells
        if event.kind == "open":
            return self._read_game
        if event.kind != "setup":
            return self._words.value_reader(cells, event) or _VALUE_READERS.get(event.kind, str)
        if event.item == "minimum":
            return lambda text: format_money(cells.sum_or_zero(text))
        if event.item in ("maximum", "chip_value"):
            return lambda text: format_money(cells.sum_above_zero(text))
        return self._words.setup_items.get(event.item or "", str)
