"""Looking in a shoe for a run of cards from some known order, and bounding the chance of one.

Cards are given as bytes, each a card's ``code``. A card that was not seen fits any, and proves nothing.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Final, NamedTuple

from games.cards.deck import BY_CODE, CARDS_IN_DECK, SUITS, Card
from games.shared import Shared

LEAST_RUN: Final = 12  # cards that were seen. An honest shuffle by hand may leave a few together.
LONGEST_RUN: Final = 52  # with those that were not
MOST_CHANCE: Final = Fraction(1, 20_000_000)  # in one shoe, for each of the two kinds of run
APART: Final = 255  # between two orders; no card fits it

_TEN_VALUE_RANKS: Final = 4


def _fit(first: Card, second: Card) -> bool:
    """Whether they may be the same card."""
    if not (first.seen and second.seen):
        return True
    same_rank = first.rank == second.rank if first.rank and second.rank else first.points == second.points
    return same_rank and (first.suit == second.suit or not (first.suit and second.suit))


def _cards_that_would_fit(first: Card, second: Card) -> int:
    """Of a deck, as far as the less detailed of the two can tell."""
    ranks = 1 if first.rank and second.rank else _TEN_VALUE_RANKS
    suits = 1 if first.suit and second.suit else len(SUITS)
    return ranks * suits


_FITTING: Final = [[other.code for other in BY_CODE if _fit(card, other)] for card in BY_CODE]


class Match(NamedTuple):
    first: int  # places in the shoe
    last: int
    order_first: int  # the places in the order that go with them
    order_last: int
    chance: Fraction  # in one shoe, of any run that is as unlikely


class Order(Shared):
    """Cards to look for. Sets of its places are bits, so that one step tries a card against every place."""

    def __init__(self, codes: bytes, *, starts: int, steps: tuple[int, ...]) -> None:
        """``starts`` is how many different runs begin in it. ``steps`` holds 1 to read it forwards, -1 backwards."""
        self.codes = codes
        self._starts = starts
        self._steps = steps
        self._places = [0] * (APART + 1)  # by code
        for place, code in enumerate(codes):
            self._places[code] |= 1 << place
        self._seen = sum([self._places[card.code] for card in BY_CODE if card.seen])
        self._fitting: dict[int, int] = {}

    def search(self, shoe: bytearray, last: int, decks: tuple[int, int]) -> tuple[Match | None, int]:
        """The first run that ends at ``last`` or later. With none, where the next search should start.

        ``decks`` are the fewest and the most that the shoe may hold.
        """
        while last < len(shoe):
            fitting = self._longest_fit(shoe, last)
            if fitting < LEAST_RUN:
                last += LEAST_RUN - fitting
                continue
            matches = [match for step in self._steps for match in self._matches(shoe, last, step, decks)]
            if matches:
                return min(matches, key=lambda match: match.chance), last
            last += 1
        return None, last

    def _places_fitting(self, code: int) -> int:
        places = self._fitting.get(code)
        if places is None:
            places = sum([self._places[other] for other in _FITTING[code]])
            self._fitting[code] = places
        return places

    def _longest_fit(self, shoe: bytearray, last: int) -> int:
        """How many cards up to ``last`` fit somewhere, counted as far as a run needs. It is seldom more than two."""
        forwards = self._places_fitting(shoe[last])
        backwards = forwards if -1 in self._steps else 0
        length = 0
        while forwards or backwards:
            length += 1
            if length == LEAST_RUN or length > last:
                break
            places = self._places_fitting(shoe[last - length])
            forwards = (forwards >> 1) & places
            backwards = (backwards << 1) & places
        return length

    def _matches(self, shoe: bytearray, last: int, step: int, decks: tuple[int, int]) -> Iterator[Match]:
        ends = self._ends_of_runs(shoe, last, step)
        while ends:
            end = ends.bit_length() - 1
            ends ^= 1 << end
            match = self._weigh(shoe, last, end, step, decks)
            if match:
                yield match

    def _ends_of_runs(self, shoe: bytearray, last: int, step: int) -> int:
        """The places to which the shoe's cards up to ``last`` fit, with enough of them seen on both sides."""
        if not BY_CODE[shoe[last]].seen:
            return 0
        ends = self._seen
        with_at_least = [ends] + [0] * LEAST_RUN  # by how many were seen
        for back in range(min(LONGEST_RUN, last + 1)):
            code = shoe[last - back]
            ends &= _moved(self._places_fitting(code), back * step)
            if not ends:
                break
            if BY_CODE[code].seen:
                counting = ends & _moved(self._seen, back * step)
                for count in range(LEAST_RUN, 0, -1):
                    with_at_least[count] |= with_at_least[count - 1] & counting
        return with_at_least[LEAST_RUN]

    def _weigh(self, shoe: bytearray, last: int, end: int, step: int, decks: tuple[int, int]) -> Match | None:
        """The shortest run that ends here and that chance does not explain.

        In a shuffled shoe, given places hold given cards with a chance of at most the product, over them, of the cards
        that would fit over the cards left. A run may start at any place in the shoe, and at any start in the order.
        """
        fewest, most = decks
        ways = CARDS_IN_DECK * most * self._starts
        out_of = 1
        seen = 0
        for back in range(min(LONGEST_RUN, last + 1)):
            place = end - back * step
            if not 0 <= place < len(self.codes) or self.codes[place] not in _FITTING[shoe[last - back]]:
                return None
            card = BY_CODE[shoe[last - back]]
            known = BY_CODE[self.codes[place]]
            if not (card.seen and known.seen):
                continue
            left = CARDS_IN_DECK * fewest - seen
            ways *= min(left, _cards_that_would_fit(card, known) * fewest)
            out_of *= left
            seen += 1
            if seen >= LEAST_RUN and Fraction(ways, out_of) < MOST_CHANCE:
                return Match(last - back, last, place, end, Fraction(ways, out_of))
        return None


def _moved(places: int, by: int) -> int:
    return places << by if by >= 0 else places >> -by
