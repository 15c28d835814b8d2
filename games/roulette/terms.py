"""What each pocket means for each wager of a rulebook."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from games.money import format_ratio
from games.problems import listed
from games.roulette.call_bets import CALL_BETS, chips_of, wagers_of
from games.roulette.layout import EVEN_MONEY, Chip, pockets_of
from games.roulette.vocabulary import VOCABULARY
from games.roulette.wheel import ZEROS, Pocket, zeros_of
from games.rulebooks.kinds import parse_ratio
from games.rulebooks.model import Rulebook, Value, weakest
from games.shared import Shared
from games.table.outcomes import LOSS, Fate, Outcome
from games.table.terms import Spot, Terms

ON_ZERO = "play.even_money_on_zero"


class Prices(Shared):
    """A rulebook's wagers, and the outcome of each spot on each pocket. Each is worked out once."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self.zeros = zeros_of(book)
        numbers: dict[str, set[int | None]] = {}
        for name, number in wagers_of(self.zeros):
            numbers.setdefault(name, set()).add(number)
        offered = [name for name in book.wagers_judged if name in numbers]
        self.terms = {name: Terms(book, name, frozenset(numbers[name]), VOCABULARY) for name in offered}
        for name, terms in self.terms.items():
            terms.in_parts = name in CALL_BETS
        self._outcomes: dict[Pocket, dict[Spot, Outcome]] = {}

    def outcome(self, spot: Spot, pocket: Pocket) -> Outcome:
        on_pocket = self._outcomes.setdefault(pocket, {})
        outcome = on_pocket.get(spot)
        if outcome is None:
            outcome = self._work_out(spot.name, spot.number, pocket)
            on_pocket[spot] = outcome
        return outcome

    def _work_out(self, wager: str, number: int | None, pocket: Pocket) -> Outcome:
        if wager in EVEN_MONEY and pocket in ZEROS:
            return self._even_money_on_zero()
        chips = chips_of(wager, number, self.zeros)
        winners = [chip for chip in chips if pocket in pockets_of(chip.wager, chip.number)]
        if not winners:
            return LOSS
        if wager in CALL_BETS:
            return self._call_bet(len(chips), winners)
        pays = self._pays(wager)
        return Outcome(Fate.WINS, parse_ratio(pays.text), pays.cited, f"at {pays.text}")

    def _even_money_on_zero(self) -> Outcome:
        cited = self._book.cite(ON_ZERO)
        if self._book.text(ON_ZERO) == "loses_half":
            return Outcome(Fate.LOSES, Fraction(-1, 2), cited, "and gives up half its stake")
        return Outcome(Fate.LOSES, Fraction(-1), cited)

    def _call_bet(self, chips: int, winners: list[Chip]) -> Outcome:
        prices = [self._pays(chip.wager) for chip in winners]
        won = sum([parse_ratio(pays.text) for pays in prices], Fraction(0))
        lost = chips - len(winners)
        ratio = (won - lost) / chips
        parts = [
            f"{count} on {VOCABULARY.label(*chip)} at {format_ratio(parse_ratio(self._pays(chip.wager).text))}"
            for chip, count in Counter(winners).items()
        ]
        why = f"with, of its {chips} pieces, {listed(parts)}, less the {lost} that lost"
        cited = weakest(*[pays.cited for pays in prices])
        return Outcome(Fate.WINS, ratio, cited, why)

    def _pays(self, wager: str) -> Value:
        return self._book.values[f"wagers.{wager}.pays.any"]


@lru_cache(maxsize=128)
def prices_of(book: Rulebook) -> Prices:
    return Prices(book)


def terms_of(book: Rulebook) -> dict[str, Terms]:
    return prices_of(book).terms
