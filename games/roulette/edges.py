"""The exact edges, from the same outcomes that settle a spin."""

from fractions import Fraction

from games.roulette.terms import prices_of
from games.roulette.wheel import wheel_of
from games.rulebooks.model import Rulebook


def edges(book: Rulebook) -> dict[str, Fraction]:
    prices = prices_of(book)
    wheel = wheel_of(book)
    by_wager = {}
    for name, terms in prices.terms.items():
        spot = terms.spot(next(iter(terms.numbers)))  # each of a wager's spots has the same edge
        gain = sum((prices.outcome(spot, pocket).ratio for pocket in wheel), Fraction(0))
        by_wager[name] = -gain / len(wheel)
    return by_wager
