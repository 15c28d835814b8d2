"""The exact chance of each way in which a coup can fall, from a full shoe."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import perm, prod
from typing import NamedTuple

from games.baccarat.tableau import POINTS, Fall, Score, banker_draws, player_draws
from games.cards.deck import CARDS_IN_DECK, RANKS, SUITS

_MOST_CARDS = 6  # in a coup

_Shoe = list[int]  # how many cards of each number of points are left


class Ending(NamedTuple):
    """All that any wager turns on."""

    fall: Fall
    player_has_pair: bool
    banker_has_pair: bool


def sequences_in(decks: int) -> int:
    """The ways in which the first six cards can come out."""
    return perm(decks * CARDS_IN_DECK, _MOST_CARDS)


@lru_cache(maxsize=16)
def ways_to_fall(decks: int) -> Mapping[Fall, int]:
    """How many of those sequences give each fall."""
    shoe = _full_shoe(decks)
    ways: Counter[tuple[int, int, int, int]] = Counter()
    for player, players_ways in _first_two(shoe):
        for banker, bankers_ways in _first_two(shoe):
            _count_draws(shoe, player, banker, players_ways * bankers_ways, ways)
    return _in_sequences(ways, decks)


@lru_cache(maxsize=16)
def ways_to_end(decks: int) -> Mapping[Ending, int]:
    """As ``ways_to_fall``, with the pairs. A pair has an even total, so it is not independent of the rest."""
    by_pairs: dict[tuple[bool, bool], Counter[tuple[int, int, int, int]]] = defaultdict(Counter)
    for (points, pairs), count in _first_four(decks).items():
        shoe = _full_shoe(decks)
        for card in points:
            shoe[card] -= 1
        _count_draws(shoe, sum(points[:2]) % 10, sum(points[2:]) % 10, count, by_pairs[pairs])
    return {
        Ending(fall, *pairs): count
        for pairs, ways in by_pairs.items()
        for fall, count in _in_sequences(ways, decks).items()
    }


def _first_four(decks: int) -> Counter[tuple[tuple[int, ...], tuple[bool, bool]]]:
    """Their ways, by the points of Player's two cards and Banker's, and whether each hand is a pair."""
    openings: Counter[tuple[tuple[int, ...], tuple[bool, bool]]] = Counter()
    hands = list(combinations_with_replacement(range(1, len(RANKS) + 1), 2))
    for player, banker in product(hands, repeat=2):
        ranks = player + banker
        pairs = (player[0] == player[1], banker[0] == banker[1])
        orders = 2 ** pairs.count(False)
        ways = prod(perm(decks * len(SUITS), ranks.count(rank)) for rank in set(ranks))
        points = tuple(rank if rank < 10 else 0 for rank in ranks)
        openings[points, pairs] += orders * ways
    return openings


def _full_shoe(decks: int) -> _Shoe:
    of_a_rank = decks * len(SUITS)
    return [4 * of_a_rank] + [of_a_rank] * 9  # tens and pictures count nothing


def _in_sequences(ways: Counter[tuple[int, int, int, int]], decks: int) -> dict[Fall, int]:
    """A coup of fewer than six cards stands for every sequence that starts so."""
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
