"""A simulated hand, and the side wagers that its first cards win."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.cards.deck import Card
from games.money import Cents

ACE = 1
_STRAIGHTS = [*({low, low + 1, low + 2} for low in range(1, 12)), {12, 13, ACE}]


@dataclass(eq=False)
class Hand:
    cards: list[Card]
    stake: Cents = 0
    number: int = 1
    is_split: bool = False
    has_surrendered: bool = False
    took_even_money: bool = False

    @property
    def hard_total(self) -> int:
        return sum(card.points for card in self.cards)

    @property
    def is_soft(self) -> bool:
        return self.hard_total <= 11 and any(card.points == ACE for card in self.cards)

    @property
    def total(self) -> int:
        return self.hard_total + 10 if self.is_soft else self.hard_total

    @property
    def is_bust(self) -> bool:
        return self.hard_total > 21

    @property
    def is_blackjack(self) -> bool:
        return len(self.cards) == 2 and self.total == 21 and not self.is_split

    @property
    def is_pair(self) -> bool:
        return len(self.cards) == 2 and self.cards[0].points == self.cards[1].points

    @property
    def is_split_ace(self) -> bool:
        return self.is_split and self.cards[0].points == ACE


def kind_of_pair(first: Card, second: Card) -> str | None:
    """As the pay table of Perfect Pairs names it."""
    if first.rank != second.rank:
        return None
    if first.suit == second.suit:
        return "perfect"
    return "coloured" if first.is_red == second.is_red else "mixed"


def poker_hand(cards: Sequence[Card]) -> str | None:
    """As the pay table of 21+3 names it."""
    ranks = {card.rank for card in cards}
    is_flush = len({card.suit for card in cards}) == 1
    if len(ranks) == 1:
        return "suited_trips" if is_flush else "three_of_a_kind"
    if ranks in _STRAIGHTS:
        return "straight_flush" if is_flush else "straight"
    return "flush" if is_flush else None
