"""What one rulebook pays on each spot for each throw. The replay, the edges and the census all ask this."""

from functools import lru_cache
from typing import Final

from games.dice.outcomes import UNDECIDABLE
from games.rulebooks.kinds import parse_ratio
from games.rulebooks.model import Rulebook
from games.shared import Shared
from games.sic_bo.throws import Faces, Sighting, throws_fitting
from games.sic_bo.vocabulary import VOCABULARY
from games.sic_bo.wagers.mechanics import ANY, MECHANICS, Mechanic
from games.table.outcomes import LOSS, Fate, Outcome
from games.table.terms import Spot, Terms

DICE_SHOWING: Final = {"1": "one die", "2": "two dice", "3": "three dice"}


def mechanic_of(book: Rulebook, wager: str) -> Mechanic | None:
    return MECHANICS.get(book.text(f"wagers.{wager}.play.mechanic"))


class PayTable(Shared):
    def __init__(self, book: Rulebook) -> None:
        self.terms: dict[str, Terms] = {}
        self._mechanics: dict[str, Mechanic] = {}
        self._wins: dict[str, dict[str, Outcome]] = {}  # by wager, and then by the key of its pay table
        self._known: dict[Sighting, dict[Spot, Outcome]] = {}
        for name in book.wagers_judged:
            mechanic = MECHANICS[book.text(f"wagers.{name}.play.mechanic")]
            self.terms[name] = Terms(book, name, frozenset(mechanic.numbers), VOCABULARY)
            self._mechanics[name] = mechanic
            self._wins[name] = _wins_of(book, name, mechanic)

    def outcome(self, wager: str, number: int | None, throw: Faces) -> Outcome:
        key = self._mechanics[wager].wins(number or 0, throw)
        return LOSS if key is None else self._wins[wager][key]

    def outcomes(self, sighting: Sighting, spots: list[Spot]) -> dict[Spot, Outcome]:
        """For these spots at least."""
        known = self._known.get(sighting)
        if known is None:
            known = self._known.setdefault(sighting, {})
        for spot in spots:
            if spot not in known:
                known[spot] = self._outcome_of_all(spot, throws_fitting(sighting))
        return known

    def _outcome_of_all(self, spot: Spot, throws: tuple[Faces, ...]) -> Outcome:
        """A wager is decided if it comes to the same on every throw that fits the record."""
        outcomes = {self.outcome(spot.name, spot.number, throw) for throw in throws}
        return outcomes.pop() if len(outcomes) == 1 else UNDECIDABLE


def _wins_of(book: Rulebook, wager: str, mechanic: Mechanic) -> dict[str, Outcome]:
    wins: dict[str, Outcome] = {}
    for key in mechanic.keys or (ANY,):
        price = book.entry(f"wagers.{wager}.pays", key)
        if price is None:
            raise KeyError(f"{wager} has no pay table entry for {key}")
        why = f"at {price.text}"
        if mechanic is MECHANICS["single"]:
            why += f" for {DICE_SHOWING[key]}"
        wins[key] = Outcome(Fate.WINS, parse_ratio(price.text), price.cited, why)
    return wins


@lru_cache(maxsize=64)
def pay_table_of(book: Rulebook) -> PayTable:
    return PayTable(book)


def terms_of(book: Rulebook) -> dict[str, Terms]:
    return pay_table_of(book).terms
