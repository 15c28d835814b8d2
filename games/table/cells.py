"""A ``number``, ``item`` or ``value`` that its row cannot use is listed as not checked, and never just dropped."""

from collections.abc import Mapping
from typing import Final

from mypy_extensions import mypyc_attr

from games.log.events import Event, stray_number
from games.log.vocabulary import Vocabulary
from games.table.layout import Terms
from games.table.play import Play
from games.table.state import Table

_STAKING: Final = frozenset(("bet", "standing"))
_NAMING_A_WAGER: Final = frozenset((*_STAKING, "remove", "call", "pay", "take", "return", "adjust"))
_WITH_ITEM: Final = frozenset(("setup", "crew", "bet"))
_WITH_VALUE: Final = frozenset(("open", "setup", "crew", "join", "call", "gap", "pay", "take", "return"))

_REASONS: Final = {
    "number": "A row gives a number that its event or wager cannot use. It was judged without it.",
    "item": "A row gives an item that its event cannot use. It was judged without it.",
    "value": "A row gives a value that its event or wager cannot use. It was judged without it.",
}


def reads_item(row: Event) -> bool:
    return row.kind in _WITH_ITEM


def reads_value(row: Event, terms: Mapping[str, Terms], vocabulary: Vocabulary) -> bool:
    if vocabulary.reads_value(row):
        return True
    if row.kind in _STAKING:
        own = terms.get(row.wager or "")
        return own is not None and own.divided
    return row.kind in _WITH_VALUE or (row.kind == "remove" and row.value == "down")


@mypyc_attr(allow_interpreted_subclasses=True)
class Cells:
    def __init__(self, table: Table, play: Play) -> None:
        self._table = table
        self._play = play
        self._marked_at_start: dict[str, int] = {}  # a round's rows come after it has moved the markers

    def take(self, row: Event, kind: str) -> None:
        """Call it before the row has had its effect."""
        names_a_wager = kind in _NAMING_A_WAGER
        if not names_a_wager:
            if kind == "note":
                return
            if kind in self._table.vocabulary.starts_round:
                self._marked_at_start = self._play.numbers
        if row.item is not None and not reads_item(row):
            self._list("item", row)
        if row.value is not None and not self._uses_value(row):
            self._list("value", row)
        if not names_a_wager and row.number is not None:
            if kind not in self._table.vocabulary.result_in_number:
                self._list("number", row)
        elif row.extra is not None:
            self._take_stray_number(row)

    def _uses_value(self, row: Event) -> bool:
        if row.kind in ("gap", "setup"):
            return not self._play.ignores_value(row)
        vocabulary = self._table.vocabulary
        gives_reason = row.kind in vocabulary.voids_round or row.kind in vocabulary.voids_own_round
        return gives_reason or reads_value(row, self._table.terms, vocabulary)

    def _take_stray_number(self, row: Event) -> None:
        number = stray_number(row)
        if number is not None and not self._is_marked(number, row):
            self._list("number", row)

    def _is_marked(self, number: int, row: Event) -> bool:
        if row.kind not in self._table.vocabulary.starts_round and not self._play.rides_on_marked_number(
            row.wager or ""
        ):
            return False
        if number in self._play.numbers.values():
            return True
        return row.kind not in _STAKING and number in self._marked_at_start.values()

    def _list(self, column: str, row: Event) -> None:
        self._table.ledger.skip(f"unused_{column}", row.line, reason=_REASONS[column])
