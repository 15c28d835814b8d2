"""The words that every game's log has, and ``Vocabulary``, in which a game declares its own."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from games.log.cells import CellReader, Cells, one_of, read_yes_or_no, whole_number
from games.log.events import Event
from games.log.exports import Exports
from games.shared import Shared

# A game's own columns stand between these two groups.
FIRST_COLUMNS = ("time", "table", "event", "player", "wager", "number", "amount", "commission", "marker")
LAST_COLUMNS = ("staff", "item", "value", "note")

# Each event with the cells that it needs. A game puts its own among these groups, in the order of play.
Events = Mapping[str, tuple[str, ...]]
OPENING_EVENTS: Events = {
    "open": (),
    "setup": ("item", "value"),
    "crew": ("staff",),
    "join": ("player",),
    "leave": ("player",),
}
BETTING_EVENTS: Events = {
    "bet": ("player", "wager", "amount"),
    "standing": ("player", "wager", "amount"),
    "remove": ("player", "wager"),
    "call": ("player", "value"),
}
SETTLING_EVENTS: Events = {
    "pay": ("player", "amount"),
    "take": ("player",),
    "return": ("player", "wager"),
    "adjust": ("player", "amount"),
}
CLOSING_EVENTS: Events = {"gap": (), "note": (), "close": ()}
COMMON_EVENTS: Events = {**OPENING_EVENTS, **BETTING_EVENTS, **SETTLING_EVENTS, **CLOSING_EVENTS}

MANNERS = ("late", "verbal", "coupon")  # how a bet was made
CALLS = ("on", "off", "normal")
SETTLEMENTS = ("some", "wins", "all")  # from the least that a record can undertake to show, to the most

# Each setup item with the reader of its value.
SetupItems = Mapping[str, CellReader]
LIMIT_ITEMS: SetupItems = {"minimum": str, "maximum": str}  # money, which is read as the file writes its amounts
WINNERS_ITEM: SetupItems = {"winners": one_of("what winners do", ("leave", "stay"))}
SETTLEMENTS_ITEM: SetupItems = {"settlements": one_of("what a record shows", SETTLEMENTS)}
WHOLE_CREW_ITEM: SetupItems = {"whole_crew": read_yes_or_no}
# For a game at which most wagers lose, so that a record may leave the losers out.
WAGERS_ITEM: SetupItems = {"wagers": one_of("which wagers a record shows", ("all", "winners"))}
CHIP_VALUE_ITEM: SetupItems = {"chip_value": str}  # money too: what one of a player's colour chips is worth
COMMON_SETUP_ITEMS: SetupItems = {**LIMIT_ITEMS, **WINNERS_ITEM, **SETTLEMENTS_ITEM, **WHOLE_CREW_ITEM}

DEALERS = "dealers"
_SEAT = re.compile(r"[1-9]|1[0-9]|20|seat-.*", re.DOTALL)
_FULL_WIDTH_DIGITS = {0xFF10 + digit: str(digit) for digit in range(10)}  # as a Chinese or Japanese keyboard types them


def is_seat(player: str) -> bool:
    return _SEAT.fullmatch(player) is not None


@lru_cache(maxsize=4096)
def id_key(name: str) -> str:
    """What the ids of tables, staff and patrons are compared by. It is never stored in an event, nor shown."""
    return name.casefold()


@lru_cache(maxsize=4096)
def player_key(player: str) -> str:
    """As ``id_key``, and ``2`` and ``seat-2`` are one seat, in full-width digits too."""
    key = id_key(player)
    seat = key.translate(_FULL_WIDTH_DIGITS)
    if not is_seat(seat):
        return key
    return f"seat-{seat}" if seat.isdecimal() else seat


class Vocabulary(Shared):
    """One game's words. The shared code speaks of rounds, and asks this for a row's role.

    A game's subclass sets the attributes that differ, and overrides a method only for a cell that needs more.
    """

    game_spellings: tuple[str, ...] = ()  # other names for the game, on an ``open`` row

    # The kinds of row in each role.
    starts_round: frozenset[str] = frozenset()
    voids_round: frozenset[str] = frozenset()  # in place of a row that starts one
    belongs_to_round: frozenset[str] = frozenset()
    voids_own_round: frozenset[str] = frozenset()  # some of those that belong to one
    ends_round: frozenset[str] = frozenset()  # and start no other
    settles = frozenset(("pay", "take", "return"))
    may_be_unread: frozenset[str] = frozenset(("bet", "standing", "pay", "take"))  # those whose amount may be ?
    result_in_number: frozenset[str] = frozenset()  # those whose ``number`` is the round's result, and no wager's

    round_name = "round"  # what the table calls one
    # For the page that replays the table.
    result_name = "result"
    as_result_came = "As the result came"
    markers_name = "The markers"

    # A game with cells of its own subclasses ``Event``. The fields are stored by position, so a new one goes last.
    event_type: type[Event] = Event
    own_columns: Mapping[str, CellReader] = {}  # each fills the event's field of the same name
    column_spellings: Mapping[str, str] = {}  # other names for them, in a header

    events: Events = COMMON_EVENTS
    value_readers: Mapping[str, CellReader] = {}  # by event, where its ``value`` is not free text
    setup_items: SetupItems = COMMON_SETUP_ITEMS
    markers: tuple[str, ...] = ("none",)
    posts: tuple[str, ...] = ("dealer", "floor")
    has_one_dealer = False  # who deals each round and, unless a row says otherwise, serves every seat

    wager_titles: Mapping[str, str] = {}  # by name
    wager_aliases: Mapping[str, str] = {}  # what else people at the table call each
    unclear_wagers: Mapping[str, str] = {}  # a name that differs by house, and what to write in its place
    wager_groups: Mapping[str, str] = {}  # by wager: a name under which a limit can be posted for it and its like
    totalled_groups: tuple[str, ...] = ()  # those whose minimum is on a player's total
    minimum_covers = ""  # where the general minimum is not simply on each wager
    numbers = range(100)  # that the ``number`` column may hold
    takes_number: frozenset[str] = frozenset()
    needs_number: frozenset[str] = frozenset()  # some of those that take one
    number_in_name: Mapping[str, int] = {}
    # The format learnt these after its first release. A rulebook's own wager of such a name keeps its meaning.
    later_wagers: frozenset[str] = frozenset()

    # For the blank workbook.
    hints: Mapping[str, str] = {}  # by column
    text_columns: tuple[str, ...] = ()  # that a spreadsheet must not turn into numbers or dates

    # Whether an export may leave out the rounds that settled nothing, if it says where the game stood before each.
    exports_may_skip_rounds = False

    def __init__(self) -> None:
        self.exports = Exports(tuple(self.own_columns))
        self._read_number = whole_number("a number on the layout", self.numbers[0], self.numbers[-1])

    @property
    def columns(self) -> tuple[str, ...]:
        return (*FIRST_COLUMNS, *self.own_columns, *LAST_COLUMNS)

    def choices(self) -> dict[str, list[str]]:
        """By column, where it has set words: those words."""
        return {
            "event": [*self.events],
            "wager": [*self.wager_titles, *dict.fromkeys(self.wager_groups.values())],
            "marker": [*self.markers],
            "item": [*self.setup_items, *self.posts, *MANNERS],
        }

    # Speaking of rows.

    def label(self, wager: str, number: int | None = None) -> str:
        """A wager as a dealer would call it."""
        title = self.title(wager)
        return title if number is None else f"{title} {number}"

    def title(self, wager: str) -> str:
        return self.wager_titles.get(wager) or wager.replace("_", " ").title()

    def describe_round(self, row: Event) -> str:
        """What the row that starts a round shows, as in "won on a spin of 17". Blank if it shows no result."""
        return ""

    def is_void(self, rows: Sequence[Event]) -> bool:
        """Of a round, given its first row and any that follow it."""
        return any(row.kind in self.voids_round or row.kind in self.voids_own_round for row in rows)

    def result_of(self, rows: Sequence[Event]) -> tuple[object, ...]:
        """What tells a round from another, given its first row and those that belong to it.

        It goes into the stored identity of each finding in the round, so it never changes once a game is released.
        """
        facts: list[object] = []
        for row in rows:
            value = None if row.kind in self.voids_round else row.value  # there it is the reason, in anyone's words
            facts += (row.kind, row.player, row.number, value)
            facts += self.own_cells(row).values()
        return tuple(facts)

    def gives_whole_table(self, crew: Event) -> bool:
        """Whether a ``crew`` row puts one dealer in place of all the others."""
        return self.has_one_dealer and crew.item == "dealer" and not crew.value

    def may_relieve_dealer(self, crew: Event) -> bool:
        """Whether a ``crew`` row leaves it open who deals: it may name the next dealer, or a supervisor."""
        return self.has_one_dealer and not crew.item and not crew.value

    def row_about(self, kind: str, player: str, wager: str, number: int | None) -> Event:
        """A row that names a wager."""
        return self.event_type(0, None, kind, player, wager, number)

    def number_shown(self, wager: str, number: int | None) -> int | None:
        """The wager's number as a finding gives it. ``None`` where its spot is no plain whole number."""
        return number

    def spot_shown(self, wager: str, number: int | None) -> str | None:
        """The wager's spot as text, such as ``00`` or ``17-20``. ``None`` where ``number_shown`` says it all.

        It goes into the stored identity of a finding, so it never changes once a game is released.
        """
        return None

    # Reading a row. What is read is used again for rows that differ only in who they name or, if they have no value,
    # in their amount. So these may ask whether such a cell is filled, but not what it holds.

    def read_own_cells(self, cells: Cells, row: Event) -> None:
        """Fill in the fields of the game's own columns. The row has its kind already."""
        for column, reader in self.own_columns.items():
            setattr(row, column, cells.read(column, reader))

    def read_number(self, cells: Cells, row: Event) -> int | None:
        """The ``number`` cell. A game whose spots are not whole numbers keeps the cell in a field of its own."""
        return cells.read("number", self._read_number)

    def place_wager(self, cells: Cells, row: Event) -> None:
        """Finish a row that names a wager, where other cells than ``number`` say where it lies."""

    def value_reader(self, cells: Cells, row: Event) -> Callable[[str], object] | None:
        """How to read the row's ``value``, if not as every game does. All its other cells have been read."""
        return self.value_readers.get(row.kind)

    def reads_value(self, row: Event) -> bool:
        """Whether the game gives a meaning of its own to the row's ``value``. Pseudonyms keep such a cell."""
        return row.kind in self.value_readers

    def says_number(self, row: Event, number: int) -> bool:
        """Whether the row's other cells hold this number, so that it is no stray."""
        return number in (row.number, self.number_in_name.get(row.wager or ""))

    # Writing one.

    def own_cells(self, row: Event) -> dict[str, object]:
        """What ``read_own_cells`` would read as this row. ``None`` is a blank."""
        return {column: getattr(row, column, None) for column in self.own_columns}

    @property
    def own_play(self) -> tuple[str, ...]:
        """The added fields of ``event_type`` that tell one session's play from another's, in a fingerprint."""
        return self.event_type.__struct_fields__[len(Event.__struct_fields__) :]
