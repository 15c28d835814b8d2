"""The orders of cards that a shuffle should have destroyed."""

from functools import cache
from itertools import product
from typing import Final

from games.cards.checks.runs import APART, Order
from games.cards.deck import CARDS, RANKS, SUITS

_ACE_HIGH: Final = RANKS[1:] + RANKS[0]


@cache
def new_decks() -> Order:
    """Makers pack a deck suit by suit, in any order of suits, each rising or falling, with the ace low or high.

    So this holds every suit followed by every other, or by itself where two decks meet.
    """
    pairs: list[bytes] = []
    for ranks in (RANKS, _ACE_HIGH):
        rising = [bytes([CARDS[rank + suit].code for rank in ranks]) for suit in SUITS]
        suits = rising + [cards[::-1] for cards in rising]
        pairs += [first + second for first, second in product(suits, repeat=2)]
    # A run that starts in a pair's second suit also starts in another pair's first.
    return Order(bytes([APART]).join(pairs), starts=len(pairs) * len(RANKS), steps=(1,))


def last_shoe(codes: bytes) -> Order:
    return Order(codes, starts=2 * len(codes), steps=(1, -1))
