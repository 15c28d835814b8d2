"""Wagers on a number against the 7: Place, Buy, Lay, Hardways, Big 6 and Big 8."""

from collections.abc import Iterable
from typing import ClassVar

from games.craps.wagers.base import SEVEN, Faults, Mechanic, Position
from games.table.outcomes import LOSS, Outcome


class Race(Mechanic):
    """Stands until its number or a 7 is thrown."""

    def race(self, number: int | None, total: int) -> Outcome | None:
        if number is None or total not in (number, SEVEN):
            return None
        return self.win(number) if (total == SEVEN) == self.against else LOSS


class Number(Race):
    needs = ("numbers",)
    may_have: ClassVar[tuple[str, ...]] = ("against",)

    def decide(self, position: Position, point: int | None, low: int, high: int) -> Outcome | None:
        return self.race(position.number, low + high)

    def pay_keys(self) -> Iterable[object]:
        return self.totals("numbers")

    def faults(self) -> Faults:
        if SEVEN in self.numbers:
            yield "play.numbers", "On the number 7, a throw of 7 would both win and lose."


class Hardway(Number):
    may_have = ()

    def decide(self, position: Position, point: int | None, low: int, high: int) -> Outcome | None:
        if low + high == position.number and low != high:
            return LOSS
        return self.race(position.number, low + high)

    def faults(self) -> Faults:
        for number in self.totals("numbers"):
            if number % 2:
                yield "play.numbers", f"{number} cannot be thrown as a pair."


class Big(Race):
    needs = ("wins",)

    def decide(self, position: Position, point: int | None, low: int, high: int) -> Outcome | None:
        return self.race(self.totals("wins")[0], low + high)

    def pay_keys(self) -> Iterable[object]:
        return self.totals("wins")

    def faults(self) -> Faults:
        if len(self.totals("wins")) != 1 or SEVEN in self.totals("wins"):
            yield "play.wins", "This wager wins on one number, which is not 7."
