"""The side wagers. Each is known if it comes to the same whatever the unrecorded ranks and suits were."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Final

from games.blackjack.house import House
from games.blackjack.schema import CASES, PRICES
from games.blackjack.totals import BLACKJACK, Count
from games.cards.deck import SUITS, Card
from games.cards.play import CARDS_UNKNOWN, SUITS_UNKNOWN
from games.problems import listed
from games.table.outcomes import Fate, Outcome

LOSES: Final = ""  # in place of a key of the pay table
_RED: Final = ("H", "D")


def pair_key(ranks: Sequence[int], suits: Sequence[str]) -> str:
    if ranks[0] != ranks[1]:
        return LOSES
    if suits[0] == suits[1]:
        return "perfect"
    return "coloured" if (suits[0] in _RED) == (suits[1] in _RED) else "mixed"


def poker_key(ranks: Sequence[int], suits: Sequence[str]) -> str:
    low, middle, high = sorted(ranks)
    is_flush = suits[0] == suits[1] and suits[1] == suits[2]
    if low == high:
        return "suited_trips" if is_flush else "three_of_a_kind"
    if high == middle + 1 and (middle == low + 1 or (low == 1 and high == 13)):
        return "straight_flush" if is_flush else "straight"
    return "flush" if is_flush else LOSES


def key_of(ranks: Sequence[int], suits: Sequence[str]) -> str:
    """Two cards are for a pair, and three for a poker hand."""
    return pair_key(ranks, suits) if len(ranks) == 2 else poker_key(ranks, suits)


@lru_cache(maxsize=65536)
def side_outcome(house: House, wager: str, cards: tuple[Card, ...]) -> Outcome:
    keys = _keys_possible(tuple([card.rank for card in cards]), tuple([card.suit for card in cards]))
    prices = house.prices[wager]
    held = listed([card.shown for card in cards])
    if keys == {LOSES}:
        return Outcome(Fate.LOSES, Fraction(-1), why=f"with {held}")
    if LOSES in keys or len({prices[key].ratio for key in keys}) > 1:
        return SUITS_UNKNOWN if all(card.seen for card in cards) else CARDS_UNKNOWN
    plainest = next(key for key in reversed(PRICES[house.mechanics[wager]]) if key in keys)
    price = prices[plainest]
    made = "a pair" if len(cards) == 2 and len(keys) > 1 else CASES[plainest]
    return Outcome(Fate.WINS, price.ratio, price.cited, f"with {made} ({held}), at {price.text}")


def _keys_possible(ranks: tuple[int, ...], suits: tuple[str, ...]) -> set[str]:
    if all(ranks) and all(suits):
        return {key_of(ranks, suits)}
    # Ranks and suits count apart, so one example of each pattern of ranks will do.
    any_ranks = product(*[(rank,) if rank else range(1, 14) for rank in ranks])
    patterns = {key_of(example, SUITS): example for example in any_ranks}
    any_suits = list(product(*[suit or SUITS for suit in suits]))
    return {key_of(example, suited) for example in patterns.values() for suited in any_suits}


def insurance_outcome(house: House, wager: str, dealers: Count) -> Outcome:
    if BLACKJACK not in dealers.endings:
        return Outcome(Fate.LOSES, Fraction(-1), why="as the dealer had no blackjack")
    if not dealers.is_blackjack:
        return CARDS_UNKNOWN
    price = house.prices[wager]["any"]
    return Outcome(Fate.WINS, price.ratio, price.cited, f"as the dealer had blackjack, at {price.text}")
