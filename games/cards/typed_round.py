"""A round as the recorder follows it: from the rows on record, and then from each key of an entry."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from games.cards.events import CardEvent
from games.game.shorthand import Cells, EntryError, RoundSoFar, Turn
from games.log.events import Event

NO_MORE_CARDS = "No more cards"  # a note: with a player, for the hand in play; with none, for the round
DEAL_ORDER = "deal_order"  # the setup item


class Place(NamedTuple):
    player: str  # blank for a hand that is no seat's
    hand: str


class TypedRound(ABC):
    """The order of dealing says whose card is next. The rules may refuse a bare card, but never one that is named."""

    def __init__(self, so_far: RoundSoFar) -> None:
        self.blind = so_far.blind
        self.rows: list[Cells] = []  # that the entry has made
        self.is_over = False  # by the record
        self.has_next_bets = False
        for row in so_far.rows[1:]:
            self._follow(row)

    @abstractmethod
    def see(self, row: Event) -> None:
        """Take any row of the round."""

    @abstractmethod
    def next_place(self, card: str) -> Place:
        """For a card that names no hand. Raises ``EntryError``."""

    @abstractmethod
    def place_named(self, name: str) -> Place:
        """Raises ``EntryError``."""

    @abstractmethod
    def press(self, key: str, named: Place | None) -> None:
        """Record what a key other than a card stands for. ``named`` is the hand that was named just before it."""

    @abstractmethod
    def turn(self) -> Turn:
        """Where the round stands, unless it ``is_over``."""

    def deal(self, card: str, named: Place | None) -> None:
        place = named or self.next_place(card)
        self.record(event="deal", player=place.player, hand=place.hand, cards=card)

    def record(self, **cells: str) -> None:
        if self.has_next_bets:
            raise EntryError("The next bets are down. Type n to start their round, or undo them to add to the last.")
        self.rows.append(cells)
        row = CardEvent(0, None, cells["event"], cells.get("player") or None, value=cells.get("value"))
        row.hand = cells.get("hand")
        row.cards = cells.get("cards")
        self._follow(row)

    def _follow(self, row: Event) -> None:
        if row.kind == "bet" and self.is_for_next_round(row):
            self.has_next_bets = True
        is_last_note = row.kind == "note" and row.value == NO_MORE_CARDS and row.player is None
        if self.has_next_bets or is_last_note or row.kind == "void":
            self.is_over = True
        self.see(row)

    def is_for_next_round(self, bet: Event) -> bool:
        return "late" not in (bet.item or "")
