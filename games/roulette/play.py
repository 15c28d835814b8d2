"""A game of roulette in progress."""

from typing import Final

from mypy_extensions import mypyc_attr

from games.log.events import Event
from games.money import Cents
from games.roulette.checks.prison import Held, Prison
from games.roulette.checks.stakes import Stakes
from games.roulette.layout import EVEN_MONEY
from games.roulette.lost_zeros import LostZeros
from games.roulette.schema import has_prison
from games.roulette.terms import prices_of
from games.roulette.vocabulary import DOUBLE_PRISON, PRISON
from games.roulette.wheel import WHEEL_NAMES, WHEELS, Pocket, pocket_name
from games.table.layout import Wager
from games.table.outcomes import Fate, Outcome, winnings_among
from games.table.play import Play, Undertakings
from games.table.settlement import Settlement
from games.table.state import Table

_OFF_THE_WHEEL: Final = Outcome(Fate.UNKNOWN, why="pocket")


@mypyc_attr(allow_interpreted_subclasses=True)
class RoulettePlay(Play):
    def __init__(self, table: Table, undertakings: Undertakings) -> None:
        super().__init__(table)
        self.pocket: Pocket | None = None  # of the last spin
        self._prices = prices_of(table.book)
        self._wheel = frozenset(WHEELS[self._prices.zeros])
        self._stakes = Stakes(table, self._prices)
        self._prison = Prison(table, self._prices) if has_prison(table.book) else None
        self._wheel_reported = False
        self._lost_zeros = LostZeros(self._prices.zeros)
        table.ledger.doubts = self._lost_zeros

    @property
    def state(self) -> str:
        return "Bets are open" if self.pocket is None else f"Last number {pocket_name(self.pocket)}"

    @property
    def numbers(self) -> dict[str, int]:
        return {} if self.pocket is None else {"dolly": self.pocket}

    def in_prison(self, wager: Wager) -> Held | None:
        """How much of its stake is held. None where the table has no prison."""
        return self._prison.held(wager) if self._prison else None

    def out_of_turn(self, wager: Wager) -> str | None:
        return None  # a bet that follows a spin is for the next, unless it is marked as late

    def lock(self, wager: Wager) -> str | None:
        return None  # only a prisoner is locked, and the prison sees to that

    def would_have_won(self, wager: Wager) -> bool:
        return self.pocket is not None and self._prices.outcome(wager.spot, self.pocket).fate is Fate.WINS

    def knows_winnings(self) -> bool:
        return True

    def possible_winnings(self, wager: Wager, stake: Cents) -> tuple[Cents, ...]:
        outcomes = [self._prices.outcome(wager.spot, pocket) for pocket in self._wheel]
        return winnings_among(outcomes, stake, self.table.rounding)

    def rides_on_marked_number(self, wager: str) -> bool:
        """A stack may name the number that it pays."""
        return not wager

    def sweeps_in_turns(self) -> bool:
        return True  # the outside, then the inside

    def ignores_value(self, row: Event) -> bool:
        return row.kind == "gap"

    def short_names(self) -> frozenset[str]:
        """Each of these may stand for a prisoner as well as for a wager beside it."""
        return frozenset(EVEN_MONEY if self._prison else ())

    def spell_out(self, row: Event, settlement: Settlement) -> list[Event]:
        return [self._prison.see_row(row, settlement) if self._prison else row]

    def take_row(self, row: Event) -> None:
        if row.kind == "gap":
            self.pocket = None
            if self._prison:
                self._prison.lose_track()
        elif row.kind == "standing":
            self._take_standing(row)

    def start_round(self, row: Event) -> None:
        self.pocket = row.number
        self._lost_zeros.see_spin(row, self.table.layout)
        if self._prison:
            self._prison.doubt_the_mishandled()
        self._stakes.judge(self._prison.stakes() if self._prison else {})
        if row.number not in self._wheel:
            self._report_wheel(row)
        if row.value is not None:
            self._judge_marked_number(row)

    def decide(self, row: Event, settlement: Settlement) -> None:
        pocket = row.number or 0
        prison = self._prison
        if pocket not in self._wheel:
            self._leave_undecided(settlement)
            return
        outcomes = self._prices.outcomes_on(pocket)
        at_even_money: list[Wager] = []
        for spot, there in list(self.table.layout.spots.items()):
            if prison and spot.name in EVEN_MONEY:
                at_even_money += there.values()
                continue
            outcome = outcomes.get(spot) or self._prices.outcome(spot, pocket)
            for wager in list(there.values()):
                if wager.terms.in_parts and outcome.fate is Fate.WINS:
                    self._decide_call_bet(wager, outcome, settlement)
                else:
                    settlement.decide(wager, outcome)
        if prison:
            prison.decide(at_even_money, pocket, settlement)
        self.ends_hand = not (prison and prison.may_hold_any)

    def _decide_call_bet(self, wager: Wager, win: Outcome, settlement: Settlement) -> None:
        claim = settlement.decide(wager, win)
        claim.blind |= not self._stakes.is_in_units(wager)  # nothing says how it was laid out
        pieces = self._prices.pieces(wager.spot)
        settlement.lose_chips(claim, wager.stake * (pieces - len(win.pieces)) // pieces)

    def _leave_undecided(self, settlement: Settlement) -> None:
        """The rulebook is not this table's, so it cannot say what even an outside wager does on this pocket."""
        for wager in list(self.table.layout):
            settlement.decide(wager, _OFF_THE_WHEEL)
        if self._prison:
            self._prison.lose_track()
        self.ends_hand = True

    def _take_standing(self, row: Event) -> None:
        wager = self.table.layout.find(row.player or "", row.wager or "", row.number)
        if wager is None:
            return
        if self._prison and row.wager in EVEN_MONEY:
            self._prison.take_standing(wager, row)
        elif row.marker in (PRISON, DOUBLE_PRISON):
            wager.lose_sight()
            self.table.ledger.skip("prison", row.line)

    def _report_wheel(self, row: Event) -> None:
        if self._wheel_reported:
            return
        self._wheel_reported = True
        message = (
            f"The ball fell in {pocket_name(row.number or 0)}, but the rulebook's wheel has "
            f"{WHEEL_NAMES[self._prices.zeros]}. The table may have the wrong rulebook."
        )
        self.table.ledger.report("table_nonconforming", row, self.table.book.cite("play.zeros"), message)

    def _judge_marked_number(self, row: Event) -> None:
        ledger = self.table.ledger
        fell_in = pocket_name(row.number or 0)
        ledger.count_test("result_wrong")
        if row.value != fell_in:
            ledger.breach("result_wrong", row, f"The ball fell in {fell_in}, but {row.value} was marked or displayed.")
