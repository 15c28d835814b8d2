"""A card game in progress. It gathers each round's rows, and judges them once no more can come."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Final

from mypy_extensions import mypyc_attr

from games.cards.checks.shoe import Shoe
from games.cards.deck import UNKNOWN, Card, Dealt, cards_of
from games.cards.vocabulary import CARRIED_ITEMS
from games.log.events import Event
from games.table.layout import Wager
from games.table.outcomes import Fate, Outcome
from games.table.play import Play
from games.table.settlement import Settlement
from games.table.stakes import judge_limits
from games.table.state import Table

VOID: Final = Outcome(Fate.GOES_BACK, why="out of play")
# Outcomes that the record cannot tell, by the reason that is listed.
CARDS_UNKNOWN: Final = Outcome(Fate.UNKNOWN, why="cards")
SUITS_UNKNOWN: Final = Outcome(Fate.UNKNOWN, why="suits")
AFTER_WRONG_DRAW: Final = Outcome(Fate.UNKNOWN, why="wrong_draw")


@mypyc_attr(allow_interpreted_subclasses=True)
class CardPlay(Play):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        table.narrator = self
        self.round_row: Event | None = None  # of the round in progress, or else of the last
        self.in_round = False
        self.is_void = False
        # Whether the round ended with all its rows. Until it has, a card that is missing may only be unrecorded.
        self.is_whole = False
        self.shoe = Shoe(table)
        self._cards: list[Card] = []  # of the round, as its rows give them
        self._last_deal_line = 0
        self._late_bets: list[Event] = []  # among the round's rows
        self._burns: list[tuple[int, Event]] = []  # in the round, each after so many of those

    # What a game gives

    @abstractmethod
    def clear_hands(self) -> None:
        """A round starts."""

    @abstractmethod
    def take_round_row(self, row: Event) -> None:
        """Gather a row that belongs to the round in progress, other than ``void``. Judge nothing yet."""

    @abstractmethod
    def has_result(self) -> bool:
        """Whether correct dealing, recorded as it happens, would add no card and no play to the round."""

    @abstractmethod
    def decide_round(self, row: Event, settlement: Settlement) -> None:
        """Judge the draws, and decide every wager on the layout. It is not called for a void round."""

    @abstractmethod
    def order_of_dealing(self) -> list[Dealt]:
        """The round's cards as they left the shoe, up to the first whose place is not known.

        It may be asked at any row, and for a void round. A card that was drawn but is not recorded stands as
        ``UNKNOWN``, with the ``round`` row.
        """

    def describe_result(self) -> str:
        """What a wager won or lost on, as in "won on Banker's 7 to Player's 6". Blank for "the round"."""
        return ""

    def joins_round(self, row: Event) -> bool:
        """Whether a ``bet`` or ``remove`` among a round's rows is for that round. It is asked once for each."""
        return False

    # Betting

    def out_of_turn(self, wager: Wager) -> str | None:
        return None

    def lock(self, wager: Wager) -> str | None:
        return None

    def sweeps_in_turns(self) -> bool:
        return True  # a side wager may be taken before the last card is out

    def ignores_value(self, row: Event) -> bool:
        return row.kind == "gap"

    # A round

    def start_round(self, row: Event) -> None:
        table = self.table
        for wager, change in table.changed.items():
            if wager.on_layout and not (wager.excused or wager.unread):
                judge_limits(table, wager, change)
        self.round_row = row
        self.in_round = True
        self.is_void = False
        self.is_whole = False
        self.ends_hand = True
        self._cards = []
        self.shoe.start_round(row)
        self.clear_hands()

    def is_complete(self) -> bool:
        return False  # a card too many, or a void, may come after the payments

    def can_be_judged(self) -> bool:
        return self.is_void or self.has_result()

    def cannot_wait(self, row: Event) -> bool:
        kind = row.kind
        if kind == "bet" or kind == "remove":
            if row.item and "late" in row.item:
                self._late_bets.append(row)
            return self.joins_round(row)
        return kind == "crew" or kind == "burn"

    def take_row(self, row: Event) -> None:
        kind = row.kind
        if kind in self.table.vocabulary.belongs_to_round:
            self._take_own_row(row, kind)
        elif kind == "burn":
            self._burn(row)
        elif kind == "shuffle":
            self.shoe.shuffle(row)
        elif kind == "setup":
            self.shoe.set_up(row)
        elif kind == "gap":
            self.shoe.lose_sight()

    def _take_own_row(self, row: Event, kind: str) -> None:
        if kind == "deal":
            cards = cards_of(row)
            self.shoe.count(cards, row)
            if self.in_round:
                self._cards.extend(cards)
                self._last_deal_line = row.line
            else:
                self.shoe.put_in_order(self._leave_unplaced(cards, row))
        if not self.in_round:
            self.table.ledger.skip("no_round", row.line)
        elif kind == "void":
            self.is_void = True
        else:
            self.take_round_row(row)

    def see_end_of_round(self, whole: bool) -> None:
        self.is_whole = whole

    def decide(self, row: Event, settlement: Settlement) -> None:
        self.in_round = False
        self._hand_cards_to_shoe(row)
        if not self.is_void:
            self.decide_round(row, settlement)
            return
        self.table.ledger.void_round()
        for wager in list(self.table.layout):
            settlement.decide(wager, VOID)

    def see_round_judged(self, settlement: Settlement) -> None:
        """A late bet that more cards followed went down on this round. It did not count, and it does not stay."""
        for row in self._late_bets:
            if row.line < self._last_deal_line:
                _withdraw(row, settlement)
        self._late_bets.clear()

    def name_round(self) -> str:
        if self.is_void:
            return f"a void {self.table.wording.round}"
        return self.describe_result()

    def finish(self) -> None:
        self.shoe.finish()

    # The shoe

    def judge_so_far(self) -> None:
        """It stops at a card that may yet be turned over, which would move the end of a run to another row."""
        known: list[Dealt] = []
        for card, row in self._with_burns(self.order_of_dealing(), len(self._cards)):
            if row is self.round_row:
                break
            known.append((card, row))
        self.shoe.put_in_order(known)

    def passing_setup_items(self) -> frozenset[str]:
        return frozenset(("card_count", "decks", *CARRIED_ITEMS))  # the shoe carries its decks itself

    def rows_to_carry(self, events: Sequence[Event]) -> list[Event]:
        return self.shoe.rows_to_carry()

    def _burn(self, row: Event) -> None:
        self.shoe.count(cards_of(row), row)
        if self.in_round:
            self._burns.append((len(self._cards), row))
        else:
            self.shoe.put_in_order(_burnt(row))

    def _hand_cards_to_shoe(self, round_row: Event) -> None:
        order = self.order_of_dealing()
        recorded = self._cards
        unseen = recorded.count(UNKNOWN)
        placed = [card for card, _ in order if card.seen]
        if len(placed) < len(recorded) - unseen:
            unplaced = [card for card in recorded if card.seen]
            for card in placed:
                unplaced.remove(card)
            order = order + self._leave_unplaced(unplaced, round_row)
        elif unseen or not (recorded or self.is_void):
            self.shoe.list_unchecked("shoe_order", round_row)
        self.shoe.put_in_order(self._with_burns(order, len(recorded)) if self._burns else order)
        self._burns.clear()

    def _leave_unplaced(self, cards: Sequence[Card], row: Event) -> list[Dealt]:
        """Gives what stands for them in the order, so that a run may go on after them."""
        self.shoe.list_unchecked("shoe_order", row)
        self.shoe.leave_unplaced(cards)
        return [(UNKNOWN, row)] * len(cards)

    def _with_burns(self, order: list[Dealt], recorded: int) -> list[Dealt]:
        """A burn comes after as many cards as the rows before it gave."""
        with_burns = list(order)
        for place, row in reversed(self._burns):
            if place == recorded and len(order) >= recorded:
                with_burns[len(order) : len(order)] = _burnt(row)
            elif place <= len(order):
                with_burns[place:place] = _burnt(row)
        return with_burns


def _withdraw(late_bet: Event, settlement: Settlement) -> None:
    for act in settlement.betting.acts:
        if act.row.line == late_bet.line and not act.after_result:  # one that was paid has gone with its payment
            settlement.placing.take_off(act.wager, late_bet.amount or act.wager.stake)
            settlement.table.ledger.keep_in_this_round(late_bet)


def _burnt(row: Event) -> list[Dealt]:
    """A burn that shows no cards is of one."""
    return [(card, row) for card in cards_of(row) or (UNKNOWN,)]
