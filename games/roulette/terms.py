"""What each pocket means for each wager of a rulebook."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from games.problems import listed
from games.roulette.call_bets import CALL_BETS, chips_of, wagers_of
from games.roulette.layout import EVEN_MONEY, Chip, pockets_of
from games.roulette.schema import ON_ZERO
from games.roulette.vocabulary import VOCABULARY
from games.roulette.wheel import POCKETS, ZEROS, Pocket, zeros_of
from games.rulebooks.kinds import parse_ratio
from games.rulebooks.model import Rulebook, Value, weakest
from games.shared import Shared
from games.table.outcomes import LOSS, Fate, Outcome, Piece
from games.table.terms import Spot, Terms


class Prices(Shared):
    """A rulebook's wagers, and the outcome of each spot on each pocket. Each is worked out once."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self.zeros = zeros_of(book)
        numbers: dict[str, set[int | None]] = {}
        for name, number in wagers_of(self.zeros):
            numbers.setdefault(name, set()).add(number)
        offered = [name for name in book.wagers_judged if name in numbers]
        self.under_posted_limits = {name for name in offered if book.flag(f"wagers.{name}.handling.posted_limits")}
        self.terms = {name: _terms(book, name, frozenset(numbers[name])) for name in offered}
        self.inside_total = _terms_of_inside_total(book)
        with_limits = (*self.terms.values(), self.inside_total)
        self.has_limits = any(terms.least_stake or terms.most_stake for terms in with_limits)
        self.half_back = Outcome(
            Fate.LOSES, Fraction(-1, 2), book.cite(ON_ZERO), "with half of it to go back", by_setting_alone=True
        )
        self._outcomes: dict[Pocket, dict[Spot, Outcome]] = {pocket: {} for pocket in POCKETS}
        self._wins: dict[str, Outcome] = {}

    def outcome(self, spot: Spot, pocket: Pocket) -> Outcome:
        """Where a zero puts a wager in prison, its fate is ``IS_HELD``."""
        known = self._outcomes[pocket]
        if spot not in known:
            known[spot] = self._work_out(spot.name, spot.number, pocket)
        return known[spot]

    def outcomes_on(self, pocket: Pocket) -> dict[Spot, Outcome]:
        """Those that have been worked out so far."""
        return self._outcomes[pocket]

    def pieces(self, spot: Spot) -> int:
        return len(chips_of(spot.name, spot.number, self.zeros))

    def _work_out(self, wager: str, number: int | None, pocket: Pocket) -> Outcome:
        if wager in EVEN_MONEY and pocket in ZEROS:
            return self._even_money_on_zero()
        chips = chips_of(wager, number, self.zeros)
        winners = [chip for chip in chips if pocket in pockets_of(chip.wager, chip.number)]
        if not winners:
            return LOSS
        return self._call_bet(len(chips), winners) if wager in CALL_BETS else self._win(wager)

    def _even_money_on_zero(self) -> Outcome:
        rule = self._book.values[ON_ZERO]
        if rule.text == "loses":
            return Outcome(Fate.LOSES, Fraction(-1), rule.cited, by_setting_alone=True)
        if rule.text == "loses_half":
            return self.half_back
        return Outcome(Fate.IS_HELD, cited=rule.cited, by_setting_alone=True)

    def _win(self, wager: str) -> Outcome:
        if wager not in self._wins:
            pays = self._pays(wager)
            price = parse_ratio(pays.text)
            pieces = (Piece(wager, Fraction(1), price),)
            self._wins[wager] = Outcome(Fate.WINS, price, pays.cited, f"at {pays.text}", pieces=pieces)
        return self._wins[wager]

    def _call_bet(self, placed: int, winners: list[Chip]) -> Outcome:
        share = Fraction(1, placed)
        pieces = tuple(Piece(chip.wager, share, self._win(chip.wager).ratio) for chip in winners)
        net = sum(piece.price for piece in pieces) - (placed - len(winners))
        lying = [
            f"{count} on {VOCABULARY.label(*chip)} at {self._pays(chip.wager).text}"
            for chip, count in Counter(winners).items()
        ]
        why = f"with, of its {placed} pieces, {listed(lying)}"
        cited = weakest(*[self._pays(chip.wager).cited for chip in winners])
        return Outcome(Fate.WINS, net * share, cited, why, pieces=pieces)

    def _pays(self, wager: str) -> Value:
        return self._book.values[f"wagers.{wager}.pays.any"]


def _terms(book: Rulebook, name: str, numbers: frozenset[int | None]) -> Terms:
    terms = Terms(book, name, numbers, VOCABULARY)
    if VOCABULARY.wager_groups[name] == "outside":
        terms.fall_back_on(least="stake.outside.least", most="stake.outside.most")
        return terms
    terms.counts_towards_total = True
    terms.under_general_minimum = False
    if name in CALL_BETS:
        terms.in_parts = True
        terms.posted_limits = False  # the maximum is on each of its pieces
    else:
        terms.fall_back_on(most="stake.inside.most")
    return terms


def _terms_of_inside_total(book: Rulebook) -> Terms:
    """All of a player's inside chips, which meet the minimum as one wager."""
    terms = Terms(book, "inside", frozenset({None}), VOCABULARY, cited=book.cite("checks.stake_outside_limits"))
    terms.posted_limits = True
    terms.under_general_minimum = True
    terms.fall_back_on(least="stake.inside.least")
    return terms


@lru_cache(maxsize=128)
def prices_of(book: Rulebook) -> Prices:
    return Prices(book)


def terms_of(book: Rulebook) -> dict[str, Terms]:
    return prices_of(book).terms
