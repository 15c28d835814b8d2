"""A game of baccarat in progress."""

from typing import Final

from mypy_extensions import mypyc_attr

from games.baccarat.checks.coup import Coup
from games.baccarat.checks.marks import Marks
from games.baccarat.judging import judge_draws, judge_result
from games.baccarat.sentences import describe_coup
from games.baccarat.tableau import BANKER, PLAYER
from games.baccarat.vocabulary import IN_PAIRS
from games.baccarat.wagers.pay_table import pay_table_of
from games.cards.deck import Dealt
from games.cards.play import CardPlay
from games.log.events import Event
from games.money import Cents
from games.table.layout import Wager
from games.table.outcomes import Fate, winnings_among
from games.table.play import Undertakings
from games.table.settlement import Settlement
from games.table.state import Table

# The first four cards: to which hand each goes, and its place there.
_ALTERNATE: Final = ((PLAYER, 0), (BANKER, 0), (PLAYER, 1), (BANKER, 1))
_IN_PAIRS: Final = ((PLAYER, 0), (PLAYER, 1), (BANKER, 0), (BANKER, 1))


@mypyc_attr(allow_interpreted_subclasses=True)
class BaccaratPlay(CardPlay):
    def __init__(self, table: Table, undertakings: Undertakings) -> None:
        super().__init__(table)
        self.coup = Coup()  # in progress, or else the last
        self.deals_in_pairs = False
        self._pay_table = pay_table_of(table.book)
        self._marks = Marks(table)

    @property
    def state(self) -> str:
        if not self.in_round or self.can_be_judged():
            return "Bets are open"
        hands = self.next_hands()
        return f"{hands[0].title()}'s card is next" if len(hands) == 1 and hands[0] else "The cards are coming out"

    def next_hands(self) -> tuple[str | None, ...]:
        """As the coup gives them, but in this table's order of dealing."""
        if self.deals_in_pairs and len(self.coup.hands[PLAYER]) < 2:
            return (PLAYER,)
        return self.coup.next_hands()

    def take_row(self, row: Event) -> None:
        if row.kind == "setup" and row.item == "deal_order":
            self.deals_in_pairs = row.value == IN_PAIRS
        elif row.kind == "shuffle":
            self._marks.see_shuffle()
        elif row.kind == "gap":
            self._marks.lose_sight()
        super().take_row(row)

    def after_waiting(self, rows: list[Event], settlement: Settlement) -> list[Event]:
        return self._marks.without_collections(rows, settlement)

    def collects_debt(self, take: Event) -> bool:
        return self._marks.collect_between_coups(take)

    def would_have_won(self, wager: Wager) -> bool:
        return not self.is_void and self._pay_table[wager.terms.name].on_coup(self.coup).fate is Fate.WINS

    def knows_winnings(self) -> bool:
        return True

    def possible_winnings(self, wager: Wager, stake: Cents) -> tuple[Cents, ...]:
        in_full = winnings_among(self._pay_table[wager.terms.name].outcomes, stake, self.table.rounding)
        commission = wager.commission
        if commission is None:
            return in_full
        net = [won - owed for won in in_full for owed in commission.owed(None, stake) if won > owed]
        return (*net, *in_full)

    def clear_hands(self) -> None:
        self.coup = Coup()
        self._marks.see_coup()

    def take_round_row(self, row: Event) -> None:
        self.coup.take(row)

    def has_result(self) -> bool:
        return bool(self.coup.results) or None in self.coup.next_hands()

    def describe_result(self) -> str:
        return describe_coup(self.coup)

    def decide_round(self, row: Event, settlement: Settlement) -> None:
        coup = self.coup
        coup.end(self.is_whole)
        ledger = self.table.ledger
        judge_draws(ledger, coup, row)
        for result in coup.results:
            judge_result(ledger, coup, result)
        for spot, wagers in list(self.table.layout.spots.items()):
            outcome = self._pay_table[spot.name].on_coup(coup)
            for wager in list(wagers.values()):
                claim = settlement.decide(wager, outcome)
                claim.placed = outcome.fate is Fate.STANDS_OFF  # so a row may say that the player took it down

    def order_of_dealing(self) -> list[Dealt]:
        hands = self.coup.hands
        order: list[Dealt] = []
        for hand, place in _IN_PAIRS if self.deals_in_pairs else _ALTERNATE:
            if place == len(hands[hand]):
                return order
            order.append(hands[hand][place])
        order += hands[PLAYER][2:3]
        # Banker's third card has no sure place while Player's may yet be recorded, or beside a fourth for Player.
        players_may_come = not self.is_whole and PLAYER in self.coup.next_hands()
        if len(hands[PLAYER]) <= 3 and not players_may_come:
            order += hands[BANKER][2:]
        return order
