"""The exact edges of the side wagers, off the top of a full shoe. That of the main wager depends on the player."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, prod

from games.blackjack.house import House, house_of
from games.blackjack.vocabulary import INSURANCE, MAIN
from games.blackjack.wagers.sides import LOSES, key_of
from games.cards.deck import CARDS_IN_DECK, DECK
from games.rulebooks.model import Rulebook

_TENS_IN_DECK = 16


def edges(book: Rulebook) -> dict[str, Fraction]:
    house = house_of(book)
    return {name: _edge(house, name) for name, mechanic in house.mechanics.items() if mechanic != MAIN}


def _edge(house: House, wager: str) -> Fraction:
    chances = chances_of(house.mechanics[wager], house.decks)
    prices = house.prices[wager]
    won = sum(chance * prices[key].ratio for key, chance in chances.items() if key != LOSES)
    return chances[LOSES] - won


@lru_cache(maxsize=64)
def chances_of(mechanic: str, decks: int) -> dict[str, Fraction]:
    """By the key of the pay table. Insurance is against an ace, with no other card known."""
    if mechanic == INSURANCE:
        ten = Fraction(_TENS_IN_DECK * decks, CARDS_IN_DECK * decks - 1)
        return {"any": ten, LOSES: 1 - ten}
    size = 2 if mechanic == "perfect_pairs" else 3
    ways: Counter[str] = Counter()
    for cards in combinations_with_replacement(DECK, size):
        key = key_of([card.rank for card in cards], [card.suit for card in cards])
        ways[key] += prod(comb(decks, cards.count(card)) for card in set(cards))
    return {key: Fraction(count, ways.total()) for key, count in ways.items()}
