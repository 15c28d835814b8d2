"""How simulated players spread their chips, and the slips in accepting them."""

from collections.abc import Callable
from functools import cache

from games.log.events import Event
from games.money import Cents, format_money
from games.roulette.call_bets import CALL_BETS, wagers_of
from games.roulette.layout import EVEN_MONEY, INSIDE, OUTSIDE, Chip, spots_of
from games.roulette.simulation.table import RouletteTable, Stake
from games.roulette.wheel import WHEELS, Pocket

_CHIP_VALUES = (1, 1, 1, 2, 5)  # in payable units
_STACKS = (1, 1, 1, 2, 2, 3, 5)  # chips on one spot


class Player:
    """Someone with a colour of their own, a way of playing and some lucky numbers."""

    def __init__(self, seat: str, table: RouletteTable, style: "Style") -> None:
        self.seat = seat
        self._table = table
        self._script = table.script
        self._random = table.script.random
        self._style = style
        self.buy_in()

    def buy_in(self) -> None:
        self._chip = self._table.unit * self._random.choice(_CHIP_VALUES)
        self._lucky_numbers = self._random.sample(WHEELS[self._table.zeros], 3)
        self._script.write("setup", player=self.seat, item="chip_value", value=format_money(self._chip))

    def play(self) -> None:
        self._style(self)

    def cover_numbers(self) -> None:
        """Chips all round a lucky number, and a few elsewhere."""
        random = self._random
        zeros = self._table.zeros
        around = _inside_spots_on(random.choice(self._lucky_numbers), zeros)
        spots = random.sample(around, min(len(around), random.randint(2, 5)))
        for pocket in random.sample(WHEELS[zeros], random.randint(1, 3)):
            spots.append(random.choice(_inside_spots_on(pocket, zeros)))
        amounts = {spot: self._chip * random.choice(_STACKS) for spot in spots}
        amounts = {spot: amount for spot, amount in amounts.items() if self._table.allows(spot, amount)}
        if not amounts:
            return
        while sum(amounts.values()) < self._table.minimum:  # which is on the total
            amounts[random.choice(list(amounts))] += self._chip
        if all(self._table.allows(spot, amount) for spot, amount in amounts.items()):
            for spot, amount in amounts.items():
                self._bet(spot, amount)

    def play_outside(self) -> None:
        outside = _spots_among(OUTSIDE, self._table.zeros)
        for spot in self._random.sample(outside, self._random.randint(1, 2)):
            self._bet_outside(spot)

    def play_both(self) -> None:
        self.cover_numbers()
        self._bet_outside(self._random.choice(_spots_among(OUTSIDE, self._table.zeros)))

    def call_sections(self) -> None:
        table = self._table
        name = self._random.choice(CALL_BETS)
        offered = _spots_among((name,), table.zeros) or _spots_among(("neighbours",), table.zeros)
        spot = self._random.choice(offered)
        pieces = len(table.pieces_of(spot))
        on_each = self._chip
        while pieces * on_each < table.minimum:
            on_each += self._chip
        amount = pieces * on_each
        if self._may_bet(spot, amount + table.unit) and table.slips("stake_units", self.seat):
            self._script.plant("stake_units", self._put_down(spot, amount + table.unit))
        else:
            self._bet(spot, amount)

    def add_at_last_moment(self) -> None:
        """One more wager as the ball slows. It may be accepted too late."""
        spot = self._random.choice(_spots_among(self._random.choice((INSIDE, OUTSIDE)), self._table.zeros))
        row = self._bet(spot, 2 * self._table.minimum)
        if row and self._table.slips("wager_out_of_turn", self.seat):
            row.item = "late"
            self._script.plant("wager_out_of_turn", row)

    def _bet_outside(self, spot: Chip) -> None:
        table = self._table
        # An even number of units, so that half of it can be taken.
        step = 2 * table.unit if spot.wager in EVEN_MONEY else table.unit
        amount = table.minimum * self._random.choice((1, 2, 2, 4))
        amount += -amount % step
        too_much = table.maximum + 10 * step
        if self._may_bet(spot, too_much) and table.slips("stake_outside_limits", self.seat):
            self._script.plant("stake_outside_limits", self._put_down(spot, too_much))
            return
        row = self._bet(spot, amount)
        if row and table.slips("wager_verbal", self.seat):
            row.item = "verbal"
            self._script.plant("wager_verbal", row)

    def _may_bet(self, spot: Chip, amount: Cents) -> bool:
        return spot not in self._table.layout[self.seat] and self._table.allows(spot, amount)

    def _bet(self, spot: Chip, amount: Cents) -> Event | None:
        return self._put_down(spot, amount) if self._may_bet(spot, amount) else None

    def _put_down(self, spot: Chip, amount: Cents) -> Event:
        stake = Stake(self.seat, spot, amount)
        self._table.layout[self.seat][spot] = stake
        return self._table.write("bet", stake, amount=amount)


Style = Callable[[Player], None]
# In the order in which they fill a table, so that even a quiet one has play inside and outside.
STYLES: tuple[Style, ...] = (
    Player.play_both,
    Player.play_outside,
    Player.cover_numbers,
    Player.call_sections,
    Player.cover_numbers,
)


@cache
def _inside_spots_on(pocket: Pocket, zeros: int) -> list[Chip]:
    return [spot for spot, pockets in spots_of(zeros).items() if spot.wager in INSIDE and pocket in pockets]


@cache
def _spots_among(wagers: tuple[str, ...], zeros: int) -> list[Chip]:
    return [spot for spot in wagers_of(zeros) if spot.wager in wagers]
