"""The exact house edges, from the same pay table that settles a coup. A stand-off counts as a result."""

from collections import Counter
from fractions import Fraction

from games.baccarat.chances import chance_of_pair, sequences_in, ways_to_fall
from games.baccarat.wagers.pay_table import Prices, pay_table_of
from games.cards.schema import decks_of
from games.rulebooks.model import Rulebook
from games.table.outcomes import Outcome


def edges(book: Rulebook) -> dict[str, Fraction]:
    decks = decks_of(book)
    return {name: _edge(prices, decks) for name, prices in pay_table_of(book).items()}


def chances_of(prices: Prices, decks: int) -> dict[Outcome, Fraction]:
    """Of each outcome of one wager."""
    if prices.mechanic.pair_of:
        pair = chance_of_pair(decks)
        return {prices.on_pair(True): pair, prices.on_pair(False): 1 - pair}
    ways: Counter[Outcome] = Counter()
    for fall, count in ways_to_fall(decks).items():
        ways[prices.on_fall(fall)] += count
    return {outcome: Fraction(count, sequences_in(decks)) for outcome, count in ways.items()}


def _edge(prices: Prices, decks: int) -> Fraction:
    gains = (chance * prices.gain(outcome) for outcome, chance in chances_of(prices, decks).items())
    return -sum(gains, Fraction())
