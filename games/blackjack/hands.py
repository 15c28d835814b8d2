"""One hand, the dealer's or a box's, and the plays that were made on it."""

from typing import Final

from mypy_extensions import mypyc_attr

from games.blackjack.totals import AT_21, HOLE, SHORT, Count, count_of
from games.cards.deck import Card, Dealt
from games.log.events import Event
from games.money import Cents

_NO_CARDS: Final = count_of((), AT_21, True, 0, 0)


@mypyc_attr(allow_interpreted_subclasses=True)
class Hand:
    __slots__ = (
        "count",
        "dealt",
        "doubles",
        "from_split",
        "number",
        "split_aces",
        "surrendered",
        "took_even_money",
    )

    def __init__(self, number: int, dealt: list[Dealt]) -> None:
        self.number = number  # 0 for the dealer's
        self.dealt = dealt  # every card that the record gives it
        self.from_split = False
        self.split_aces = False
        self.doubles: tuple[Event, ...] = ()
        self.surrendered = False
        self.took_even_money = False
        self.count: Count = _NO_CARDS

    def recount(self, stop: int = AT_21, double_at: int = 0, most: int = 0) -> None:
        points = tuple([dealt[0].points for dealt in self.dealt])
        self.count = count_of(points, stop, not self.from_split, double_at, most)

    def stake(self, original: Cents) -> Cents:
        """With its double. One that gives no amount is for the original stake."""
        return original + sum([row.amount or original for row in self.doubles])

    @property
    def cards(self) -> list[Card]:
        """Those that count."""
        return [card for card, _ in self.dealt[: self.count.counted]]

    @property
    def extra(self) -> list[Card]:
        """Those that were too many."""
        return [card for card, _ in self.dealt[self.count.counted :]]

    @property
    def total(self) -> int | None:
        return self.count.total

    @property
    def soft(self) -> bool:
        return self.count.soft

    @property
    def label(self) -> str:
        return self.count.label

    @property
    def is_blackjack(self) -> bool:
        return self.count.is_blackjack

    @property
    def is_bust(self) -> bool:
        return self.count.is_bust

    @property
    def doubled(self) -> bool:
        return bool(self.doubles)

    @property
    def may_draw(self) -> bool:
        return self.count.may_draw

    @property
    def must_draw(self) -> bool:
        """It certainly lacks a card: one of its first two, its double's, or one that the dealer's rule asks for."""
        return HOLE in self.count.endings or self.count.endings == (SHORT,)


@mypyc_attr(allow_interpreted_subclasses=True)
class Move:
    """A split, double, surrender or even money."""

    def __init__(self, row: Event, number: int, dealt_before: int) -> None:
        self.row = row
        self.kind = row.kind
        self.number = number  # of the hand
        self.dealt_before = dealt_before  # how many cards the earlier rows had dealt to that hand
        # How things stood when it was made. The box works these out as it lays out its hands.
        self.cards: list[Card] = []
        self.from_split = False
        self.split_aces = False
        self.hands = 1  # in the box
        self.follows = ""  # an earlier play that had closed the hand

    def made_on(self, hand: Hand, held: int, hands: int) -> None:
        self.cards = [card for card, _ in hand.dealt[:held]]
        self.from_split = hand.from_split
        self.split_aces = hand.split_aces
        self.hands = hands
        self.follows = ""
        if hand.doubles:
            self.follows = "doubled"
        elif hand.surrendered:
            self.follows = "surrendered"
        elif hand.took_even_money:
            self.follows = "taken even money"
