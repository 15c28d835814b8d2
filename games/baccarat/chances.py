"""The exact chance of each way in which a coup can fall, from a full shoe."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import perm

from games.baccarat.tableau import POINTS, Fall, Score, banker_draws, player_draws
from games.cards.deck import CARDS_IN_DECK, SUITS

_MOST_CARDS = 6  # in a coup

_Shoe = list[int]  # how many cards of each number of points are left


def sequences_in(decks: int) -> int:
    """The ways in which the first six cards can come out."""
    return perm(decks * CARDS_IN_DECK, _MOST_CARDS)


@lru_cache(maxsize=16)
def ways_to_fall(decks: int) -> Mapping[Fall, int]:
    """How many of those sequences give each fall."""
    of_a_rank = decks * len(SUITS)
    shoe = [4 * of_a_rank] + [of_a_rank] * 9  # tens and pictures count nothing
    ways: Counter[tuple[int, int, int, int]] = Counter()
    for player, players_ways in _first_two(shoe):
        for banker, bankers_ways in _first_two(shoe):
            _count_draws(shoe, player, banker, players_ways * bankers_ways, ways)

    falls = {}
    for (player, players_cards, banker, bankers_cards), count in ways.items():
        dealt = players_cards + bankers_cards
        undealt_ways = perm(decks * CARDS_IN_DECK - dealt, _MOST_CARDS - dealt)
        falls[Fall(Score(player, players_cards), Score(banker, bankers_cards))] = count * undealt_ways
    return falls


def chance_of_pair(decks: int) -> Fraction:
    """For either hand."""
    return Fraction(decks * len(SUITS) - 1, decks * CARDS_IN_DECK - 1)


def _first_two(shoe: _Shoe) -> Iterator[tuple[int, int]]:
    """Each total and its ways. The two cards are out of the shoe until the next is asked for."""
    for first, second in combinations_with_replacement(POINTS, 2):
        orders = 1 if first == second else 2
        ways = orders * shoe[first]
        shoe[first] -= 1
        ways *= shoe[second]
        shoe[second] -= 1
        if ways:
            yield (first + second) % 10, ways
        shoe[first] += 1
        shoe[second] += 1


def _count_draws(shoe: _Shoe, player: int, banker: int, so_far: int, ways: Counter[tuple[int, int, int, int]]) -> None:
    thirds = POINTS if player_draws(player, banker) else [None]
    for third in thirds:
        count = so_far if third is None else so_far * shoe[third]
        if not count:
            continue
        total = (player + (third or 0)) % 10
        cards = 2 if third is None else 3
        if not banker_draws(player, banker, third):
            ways[total, cards, banker, 2] += count
            continue
        for last in POINTS:
            left = shoe[last] - (last == third)
            ways[total, cards, (banker + last) % 10, 3] += count * left
