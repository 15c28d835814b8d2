"""Sums as they are typed. Where each seat has its colour, a bare figure counts chips and cash has its sign."""

import re

from games.game.shorthand import EntryError
from games.log.events import Event
from games.log.vocabulary import DEALERS
from games.money import Cents, format_money, parse_money
from games.problems import quoted

CHIP_VALUE = "chip_value"  # the setup item
CASH_SIGNS = "$£€"
FIGURE = r"[0-9]{1,10}(?:\.[0-9]{1,2})?"
_PART = f"[{CASH_SIGNS}]?{FIGURE}"
SUM = rf"(?:{_PART}(?:\+{_PART})*|\?)"


class NoValueError(EntryError):
    """Chips were counted for a colour that has no value."""

    def __init__(self, player: str) -> None:
        self.seat = seat_typed(player)
        super().__init__(
            f"What is one chip of colour {self.seat} worth? Say so first, as in {self.seat} v5. For cash, type $25."
        )


def seat_typed(player: str) -> str:
    return "0" if player == DEALERS else player


class Colours:
    """What one chip of each seat is worth. A value goes with the player for whom it was set."""

    def __init__(self) -> None:
        self.values: dict[str, Cents] = {}
        self._occupied: set[str] = set()

    def take(self, row: Event) -> bool:
        """Gives whether the row takes away a value that the colour had."""
        player = row.player or ""
        before = self.values.get(player)
        if row.kind == "setup" and row.item == CHIP_VALUE:
            self.values[player] = parse_money(row.value or "")
        elif row.kind == "leave" or (row.kind == "join" and player in self._occupied):
            self.values.pop(player, None)
        if row.kind == "leave":
            self._occupied.discard(player)
        elif row.kind in ("bet", "standing", "join"):
            self._occupied.add(player)
        return before is not None and before != self.values.get(player)


class Purse:
    """Reads the sums of one seat. ``value`` is that of a chip, if the game ``counts_chips`` and one has been set."""

    def __init__(self, player: str, value: Cents | None, *, counts_chips: bool) -> None:
        self._player = player
        self._value = value
        self._counts_chips = counts_chips

    def money(self, typed: str) -> str:
        """As a log's cell. Anything that is no sum is left for the log's reader to refuse."""
        if typed == "?" or not re.fullmatch(SUM, typed):
            return typed
        return format_money(sum(self._cents(part) for part in typed.split("+")))

    def less_change(self, typed: str) -> str:
        """``25-4`` is 21."""
        if "?" in typed:
            return "?"
        stack, _, change = typed.partition("-")
        return format_money(parse_money(self.money(stack)) - parse_money(self.money(change or "0")))

    def signed(self, typed: str) -> str:
        if not self._counts_chips:
            return typed
        size = typed.replace(" ", "").removeprefix("+")
        if not re.fullmatch(f"-?{SUM}", size):
            raise EntryError(f"{quoted(typed)} is no sum. Type chips, as in -2, or cash, as in -$10.")
        return f"-{self.money(size[1:])}" if size.startswith("-") else self.money(size)

    def differs_from(self, other: "Purse") -> bool:
        return self._value != other._value

    def in_chips(self, amount: Cents) -> str:
        """As the dealer would cut it. Blank where that says nothing."""
        if not self._value or amount < self._value:
            return ""
        count, cash = divmod(amount, self._value)
        chips = f"{count} {'chip' if count == 1 else 'chips'} at {format_money(self._value)}"
        return f"{chips}, and {format_money(cash)}." if cash else f"{chips}."

    def _cents(self, part: str) -> Cents:
        figure = part.lstrip(CASH_SIGNS)
        cents = parse_money(figure)
        if figure != part or not self._counts_chips or not cents:
            return cents
        if not figure.isdecimal():
            raise EntryError(f"{figure} is no count of chips. For cash, type ${figure}.")
        if self._value is None:
            raise NoValueError(self._player)
        return int(figure) * self._value
