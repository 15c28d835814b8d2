"""A simulated roulette table: its limits, the chips on it and what they win. It is kept apart from the replay's."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from games.game.script import Script
from games.log.events import Event
from games.money import Cents, Rounding, parse_money
from games.roulette.call_bets import CALL_BETS, chips_of
from games.roulette.layout import Chip, pockets_of
from games.roulette.terms import terms_of
from games.roulette.wheel import Pocket, zeros_of
from games.rulebooks.kinds import parse_ratio
from games.simulation.floor import Floor


@dataclass(slots=True, eq=False)
class Stake:
    """One player's chips on one wager."""

    player: str
    spot: Chip
    amount: Cents
    wins_needed: int = 0  # to free it from prison


class RouletteTable:
    def __init__(self, script: Script, floor: Floor) -> None:
        book = script.book
        self.script = script
        self.book = book
        self.zeros = zeros_of(book)
        self.terms = terms_of(book)
        self.unit = parse_money(book.text("money.unit"))
        least_inside = parse_money(book.text("stake.inside.least", "0"))
        least_outside = parse_money(book.text("stake.outside.least", "0"))
        least = max(least_inside, least_outside, self.unit * script.random.choice((5, 5, 10)))
        self.minimum = least + -least % self.unit
        self.maximum = self.minimum * 100
        self.most_payout = parse_money(book.text("money.most_payout", "0"))  # 0 where there is none
        self.layout: dict[str, dict[Chip, Stake]] = {seat: {} for seat in floor.seats}
        # Players who have had a slip on this spin. A second beside it could cancel it, or pass for netting.
        self.wronged: set[str] = set()
        self._floor = floor
        self._rounding = Rounding(self.unit, book.text("money.winnings_rounding"))

    def pieces_of(self, spot: Chip) -> tuple[Chip, ...]:
        return chips_of(spot.wager, spot.number, self.zeros)

    def allows(self, spot: Chip, amount: Cents) -> bool:
        """Whether the rulebook has this wager, for this stake."""
        terms = self.terms.get(spot.wager)
        if terms is None or not self.pieces_of(spot):
            return False
        if spot.wager in CALL_BETS and not self._allows_pieces(spot, amount):
            return False
        return terms.least_stake <= amount <= (terms.most_stake or amount)

    def _allows_pieces(self, call_bet: Chip, amount: Cents) -> bool:
        pieces = self.pieces_of(call_bet)
        on_each = amount // len(pieces)
        return all(self.allows(piece, on_each * count) for piece, count in Counter(pieces).items())

    def slips(self, code: str, player: str, findings: int = 1) -> bool:
        if player in self.wronged or not self.script.slips(code, findings):
            return False
        self.wronged.add(player)
        return True

    def won_and_lost(self, stake: Stake, pocket: Pocket) -> tuple[Cents, Cents]:
        """What its winning pieces are paid, and what its losing pieces come to."""
        pieces = self.pieces_of(stake.spot)
        winners = [piece for piece in pieces if pocket in pockets_of(piece.wager, piece.number)]
        if not winners:
            return 0, stake.amount
        on_each = Fraction(stake.amount, len(pieces))
        won = on_each * sum(parse_ratio(self.book.text(f"wagers.{piece.wager}.pays.any")) for piece in winners)
        lost = int(on_each * (len(pieces) - len(winners)))
        net = Fraction(won - lost)
        return self._rounding.divide(net.numerator, net.denominator) + lost, lost

    def write(self, kind: str, stake: Stake, **cells: object) -> Event:
        """A row that names these chips."""
        return self.write_for(kind, stake.player, wager=stake.spot.wager, number=stake.spot.number, **cells)

    def write_for(self, kind: str, player: str, **cells: object) -> Event:
        return self.script.write(kind, player=player, staff=self._floor.dealer(player), **cells)
