"""A game of sic bo in progress."""

from mypy_extensions import mypyc_attr

from games.log.events import Event
from games.money import Cents
from games.sic_bo.throws import WAYS, describe_throw, sighting_of
from games.sic_bo.wagers.pay_table import pay_table_of
from games.table.layout import Wager
from games.table.outcomes import Fate, winnings_among
from games.table.play import Play, Undertakings
from games.table.settlement import Settlement
from games.table.stakes import judge_limits
from games.table.state import Table


@mypyc_attr(allow_interpreted_subclasses=True)
class SicBoPlay(Play):
    def __init__(self, table: Table, undertakings: Undertakings) -> None:
        super().__init__(table)
        self._pay_table = pay_table_of(table.book)
        self._last_roll: Event | None = None

    @property
    def state(self) -> str:
        return "Bets are open" if self._last_roll is None else f"Last throw {describe_throw(self._last_roll)}"

    def out_of_turn(self, wager: Wager) -> str | None:
        return None  # any wager may be made before any throw

    def lock(self, wager: Wager) -> str | None:
        return None

    def would_have_won(self, wager: Wager) -> bool:
        if self._last_roll is None:
            return False
        outcomes = self._pay_table.outcomes(sighting_of(self._last_roll), [wager.spot])
        return outcomes[wager.spot].fate is Fate.WINS

    def sweeps_in_turns(self) -> bool:
        return True  # the layout is cleared a part at a time

    def knows_winnings(self) -> bool:
        return True

    def possible_winnings(self, wager: Wager, stake: Cents) -> tuple[Cents, ...]:
        outcomes = [self._pay_table.outcome(wager.terms.name, wager.number, throw) for throw in WAYS]
        return winnings_among(outcomes, stake, self.table.rounding)

    def take_row(self, row: Event) -> None:
        if row.kind == "gap":
            self._last_roll = None

    def ignores_value(self, row: Event) -> bool:
        """Nothing carries over from throw to throw, so a gap has no state to give."""
        return row.kind == "gap"

    def start_round(self, row: Event) -> None:
        table = self.table
        for wager, change in table.changed.items():
            if wager.on_layout and not (wager.excused or wager.unread):
                judge_limits(table, wager, change)

    def decide(self, row: Event, settlement: Settlement) -> None:
        spots = self.table.layout.spots
        covered = list(spots)
        outcomes = self._pay_table.outcomes(sighting_of(row), covered)
        for spot in covered:
            outcome = outcomes[spot]
            for wager in list(spots[spot].values()):
                settlement.decide(wager, outcome)
        self._last_roll = row
        self.ends_hand = True
