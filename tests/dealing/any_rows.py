"""Readable rows with no regard for sense, for any game, from what its vocabulary accepts."""

from games.log.amounts import Amounts
from games.log.rows import Row
from games.log.vocabulary import COMMON_EVENTS, MANNERS

SUMS = ("1", "5", "6", "10", "40", "0.01", "7.50", "?")
COMMON_CELLS = {
    "player": ("1", "1", "1", "2", "A", "dealers"),
    "staff": ("D1", "D2"),
    "amount": SUMS,
    "commission": ("0", "2"),
    "number": ("0", "1", "4", "6", "6", "12", "1-2", "1-2-3", "1-2-4-5", "1-2-3-4"),
    "value": (
        *("down", "stays", "stays", "on", "off", "normal", "all", "wins", "winners", "leave", "yes", "1", "6", "8"),
        *("416", "player", "banker", "tie", "continuous", "hand", "pairs", "up_last", "counted", "AS 2S ?"),
    ),
}
# Each of a game's own columns takes those of these that it can read.
OWN_CELLS = (*"123456789?", "12", "off", "AS", "AH", "KD", "TC", "6D", "0", "8H 8C", "AS AD", "AD KC", "5 6", "2 3 4 5")


def can_read(reader, text):
    try:
        reader(text)
    except ValueError:
        return False
    return True


class AnyRows:
    """Few players and wagers, so that rows collide."""

    def __init__(self, vocabulary, wagers, random):
        self._vocabulary = vocabulary
        self._random = random
        own = {
            column: [text for text in OWN_CELLS if can_read(reader, text)]
            for column, reader in vocabulary.own_columns.items()
        }
        self._cells = COMMON_CELLS | own | vocabulary.choices() | {"wager": wagers}
        self._items = {"setup": [*vocabulary.setup_items], "crew": vocabulary.posts, "bet": MANNERS}
        del self._cells["event"]
        often = ["bet", "bet", "pay", "take", *sorted(vocabulary.starts_round)]
        dealing = [kind for kind, needs in vocabulary.events.items() if needs and kind not in COMMON_EVENTS]
        self._kinds = [kind for kind in vocabulary.events if kind not in ("open", "close")] + 3 * often + 6 * dealing

    def row(self, line):
        """A cell that is refused is left out, or filled afresh where the row needs it."""
        random = self._random
        kind = random.choice(self._kinds)
        needed = self._vocabulary.events[kind]
        share = random.random()
        columns = [column for column in self._cells if column in needed or random.random() < share]
        cells = {column: self._any_cell(kind, column) for column in columns}
        while True:
            reading = Row(self._vocabulary, {"event": kind, **cells}, Amounts(".", ",", list), self._cells["wager"])
            event = reading.event()
            if not reading.faults:
                event.line = line
                return event
            for column, _ in reading.faults:
                if column in cells and column not in needed:
                    del cells[column]
                else:
                    cells[column] = self._any_cell(kind, column)
            if random.random() < 0.2:  # the fault may lie in another cell
                cells |= {column: self._any_cell(kind, column) for column in cells}

    def _any_cell(self, kind, column):
        words = self._items.get(kind) if column == "item" else None
        return self._random.choice(words or self._cells[column])
