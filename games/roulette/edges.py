"""The exact edges, from the same outcomes that settle a spin."""

from fractions import Fraction

from games.roulette.layout import EVEN_MONEY
from games.roulette.schema import ON_SECOND_ZERO, ON_ZERO, has_prison
from games.roulette.terms import prices_of
from games.roulette.wheel import NUMBERS, wheel_of, zeros_of
from games.rulebooks.model import Rulebook


def edges(book: Rulebook) -> dict[str, Fraction]:
    prices = prices_of(book)
    wheel = wheel_of(book)
    by_wager = {}
    for name, terms in prices.terms.items():
        spot = terms.spot(next(iter(terms.numbers)))  # each of a wager's spots has the same edge
        gain = sum((prices.outcome(spot, pocket).ratio for pocket in wheel), Fraction(0))
        if name in EVEN_MONEY and has_prison(book):
            gain -= zeros_of(book) * (1 - worth_in_prison(book))
        by_wager[name] = -gain / len(wheel)
    return by_wager


def worth_in_prison(book: Rulebook) -> Fraction:
    """Of a stake that a zero has just put there, the share that comes back in the long run."""
    pockets = len(wheel_of(book))
    wins = Fraction(len(NUMBERS) // 2, pockets)
    zero = Fraction(zeros_of(book), pockets)
    freed = {
        "loses": wins,
        "stays": wins / (1 - zero),
        "double_prison": wins / (1 - zero * wins),  # a zero and then a win bring it back to where it was
    }[book.text(ON_SECOND_ZERO)]
    # A player who may choose takes the better.
    return max(freed, Fraction(1, 2)) if book.text(ON_ZERO) == "en_prison_or_half" else freed
