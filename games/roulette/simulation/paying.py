"""How a simulated dealer settles one player after a spin: losers first, then the outside, then the inside."""

from dataclasses import dataclass

from games.log.events import Event
from games.money import Cents
from games.roulette.layout import EVEN_MONEY, INSIDE, OUTSIDE, Chip
from games.roulette.schema import ON_SECOND_ZERO, ON_ZERO
from games.roulette.simulation.table import RouletteTable, Stake
from games.roulette.wheel import ZEROS, Pocket

_WRONG_BY = (1, 2, 5, 8, 9, 17)  # chips: a miscount, or a winner counted twice or not at all


@dataclass(slots=True)
class _Decided:
    stake: Stake
    won: Cents
    lost: Cents  # a call bet can have both


class Paying:
    def __init__(self, table: RouletteTable, spin: Event, pocket: Pocket, player: str) -> None:
        self._table = table
        self._script = table.script
        self._spin = spin
        self._pocket = pocket
        self._player = player
        self._winners: list[_Decided] = []
        self._losers: list[_Decided] = []

    def settle(self) -> None:
        on_layout = self._table.layout[self._player]
        standing = list(on_layout.values())
        on_layout.clear()
        for stake in standing:
            self._decide(stake)
        self._hold_to_most_payout()
        self._take_losers()

        inside = [winner for winner in self._winners if winner.stake.spot.wager in INSIDE]
        in_stack = inside if self._script.chance(70) else []
        for winner in self._winners:
            if winner not in in_stack:
                self._pay(winner, is_beside_stack=bool(in_stack))
        if in_stack:
            row = self._table.write_for("pay", self._player, amount=sum(winner.won for winner in in_stack))
            self._pay_wrongly(row)
        if not self._winners:
            self._past_post()

    def _decide(self, stake: Stake) -> None:
        table = self._table
        won, lost = table.won_and_lost(stake, self._pocket)
        on_zero = table.book.text(ON_ZERO) if stake.spot.wager in EVEN_MONEY and self._pocket in ZEROS else None
        prefers_half = on_zero == "en_prison_or_half" and self._script.chance(50)
        if stake.wins_needed:
            self._decide_prisoner(stake, wins=bool(won))
        elif on_zero == "loses_half" or prefers_half:
            table.write("take", stake, amount=stake.amount // 2)
        elif on_zero in ("en_prison", "en_prison_or_half"):
            self._imprison(stake, wins_needed=1)
        elif won:
            self._winners.append(_Decided(stake, won, lost))
        else:
            self._losers.append(_Decided(stake, won, lost))

    def _decide_prisoner(self, stake: Stake, *, wins: bool) -> None:
        on_zero = self._table.book.text(ON_SECOND_ZERO) if self._pocket in ZEROS else None
        if wins and stake.wins_needed == 1:
            self._table.write("return", stake)
        elif wins or on_zero == "stays":
            self._imprison(stake, wins_needed=1)
        elif on_zero == "double_prison" and stake.wins_needed == 1:
            self._imprison(stake, wins_needed=2)
        else:
            self._table.write("take", stake, amount=stake.amount)

    def _imprison(self, stake: Stake, wins_needed: int) -> None:
        stake.wins_needed = wins_needed
        self._table.layout[self._player][stake.spot] = stake

    def _hold_to_most_payout(self) -> None:
        if not self._table.most_payout:
            return
        excess = max(0, sum(winner.won - winner.lost for winner in self._winners) - self._table.most_payout)
        if excess:
            self._table.wronged.add(self._player)  # nothing says which of the winners is held back
        for winner in sorted(self._winners, key=lambda winner: winner.lost - winner.won):
            withheld = min(excess, winner.won - winner.lost)
            winner.won -= withheld
            excess -= withheld

    def _take_losers(self) -> None:
        table = self._table
        inside = [loser for loser in self._losers if loser.stake.spot.wager not in OUTSIDE]
        swept = inside if self._script.chance(90) else []
        for loser in self._losers:
            if loser in swept:
                continue
            stake = loser.stake
            if self._slips("loss_not_taken"):
                self._script.plant("loss_not_taken", table.write("return", stake), stake.amount)
            elif stake.spot.wager in EVEN_MONEY and self._slips("wrongly_paid"):
                self._script.plant("wrongly_paid", table.write("pay", stake, amount=stake.amount), 2 * stake.amount)
            else:
                table.write("take", stake, amount=stake.amount)
        if swept:
            table.write_for("take", self._player)

    def _pay(self, winner: _Decided, *, is_beside_stack: bool) -> None:
        table = self._table
        stake = winner.stake
        if winner.lost:
            self._pay_call_bet(winner)
        # Beside a stack, a winner with no row of its own would be taken for a part of that.
        elif not is_beside_stack and self._slips("win_not_paid"):
            self._script.plant("win_not_paid", self._spin, -winner.won, self._player)
        elif self._slips("wrongly_taken"):
            self._script.plant("wrongly_taken", table.write("take", stake), -winner.won - stake.amount)
        else:
            self._pay_wrongly(table.write("pay", stake, amount=winner.won))

    def _pay_call_bet(self, winner: _Decided) -> None:
        """Its losing pieces are taken, or are set against the payment."""
        if self._script.chance(50):
            self._table.write("take", winner.stake, amount=winner.lost)
            self._table.write("pay", winner.stake, amount=winner.won)
        else:
            self._pay_wrongly(self._table.write("pay", winner.stake, amount=winner.won - winner.lost))

    def _pay_wrongly(self, row: Event) -> None:
        """Change a right payment, if such a mistake is due."""
        script = self._script
        right = row.amount or 0
        errors = [chips * self._table.unit for chips in _WRONG_BY if chips * self._table.unit < right]
        for code, sign in (("overpaid", 1), ("underpaid", -1)):
            if errors and self._slips(code):
                error = sign * script.random.choice(errors)
                row.amount = right + error
                script.plant(code, row, error)
                if script.chance(20):  # it is noticed, and put right at the table
                    self._table.write_for("adjust", self._player, amount=-error)

    def _past_post(self) -> None:
        """A chip that reaches the winning number after the ball has, and is paid. That is two findings."""
        table = self._table
        stake = Stake(self._player, Chip("straight", self._pocket), table.minimum)
        if not table.allows(stake.spot, stake.amount) or not table.slips(
            "paid_without_wager", self._player, findings=2
        ):
            return
        won, _ = table.won_and_lost(stake, self._pocket)
        self._script.plant("wager_out_of_turn", table.write("bet", stake, amount=stake.amount, item="late"))
        self._script.plant("wrongly_paid", table.write("pay", stake, amount=won), won)

    def _slips(self, code: str) -> bool:
        return self._table.slips(code, self._player)
