"""A game of roulette in progress."""

from mypy_extensions import mypyc_attr

from games.log.events import Event
from games.roulette.terms import prices_of
from games.roulette.wheel import Pocket, pocket_name
from games.table.layout import Wager
from games.table.play import Play, Undertakings
from games.table.settlement import Settlement
from games.table.stakes import judge_limits
from games.table.state import Table


@mypyc_attr(allow_interpreted_subclasses=True)
class RoulettePlay(Play):
    def __init__(self, table: Table, undertakings: Undertakings) -> None:
        super().__init__(table)
        self._prices = prices_of(table.book)
        self.pocket: Pocket | None = None  # of the last spin

    @property
    def state(self) -> str:
        return "Bets are open" if self.pocket is None else f"Last number {pocket_name(self.pocket)}"

    @property
    def numbers(self) -> dict[str, int]:
        return {} if self.pocket is None else {"dolly": self.pocket}

    def out_of_turn(self, wager: Wager) -> str | None:
        return None

    def lock(self, wager: Wager) -> str | None:
        return None

    def take_row(self, row: Event) -> None:
        if row.kind == "gap":
            self.pocket = None

    def start_round(self, row: Event) -> None:
        table = self.table
        self.pocket = row.number
        for wager, change in table.changed.items():
            if wager.on_layout and not (wager.excused or wager.unread):
                judge_limits(table, wager, change)
        fell_in = pocket_name(row.number or 0)
        if row.value is not None:
            table.ledger.count_test("result_wrong")
        if row.value not in (None, fell_in):
            table.ledger.breach("result_wrong", row, f"The ball fell in {fell_in}, but {row.value} was marked.")

    def decide(self, row: Event, settlement: Settlement) -> None:
        for wager in list(self.table.layout):
            settlement.decide(wager, self._prices.outcome(wager.spot, row.number or 0))
        self.ends_hand = True
