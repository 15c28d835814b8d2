"""Readable rows with no regard for sense, for any game, from what its vocabulary accepts."""

from games.log.amounts import Amounts
from games.log.rows import Row
from games.log.vocabulary import COMMON_EVENTS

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
        self._cells["item"] += vocabulary.setup_items
        del self._cells["event"]
        often = ["bet", "bet", "pay", "take", *sorted(vocabulary.starts_round)]
        dealing = [kind for kind, needs in vocabulary.events.items() if needs and kind not in COMMON_EVENTS]
        self._kinds = [kind for kind in vocabulary.events if kind not in ("open", "close")] + 3 * often + 6 * dealing

    def row(self, line):
        kind = self._random.choice(self._kinds)
        while True:
            reading = Row(self._vocabulary, self._any_cells(kind), Amounts(".", ",", list), self._cells["wager"])
            event = reading.event()
            if not reading.faults:
                event.line = line
                return event

    def _any_cells(self, kind):
        needed = self._vocabulary.events[kind]
        share = self._random.random()
        columns = [column for column in self._cells if column in needed or self._random.random() < share]
        return {"event": kind} | {column: self._random.choice(self._cells[column]) for column in columns}
