"""Whether a shoe holds what it should: its decks, its count, and the copies of each card."""

from collections.abc import Sequence
from typing import Final

from mypy_extensions import mypyc_attr

from games.cards.deck import BY_CODE, CARDS_IN_DECK, RANKS, SUITS, Card
from games.problems import listed

_TEN_VALUES_IN_DECK: Final = 16


@mypyc_attr(allow_interpreted_subclasses=True)
class Copies:
    """Of each card, since a shuffle. One with no suit counts towards its rank."""

    def __init__(self) -> None:
        self._by_code = [0] * len(BY_CODE)
        self._by_rank = [0] * (len(RANKS) + 1)
        self._ten_values = 0
        self.lack_detail = False  # some card had no suit, or no rank

    def add(self, cards: Sequence[Card], decks: int) -> str | None:
        """Gives a sentence on the first that is one too many."""
        for card in cards:
            if card.rank and card.suit:
                self._by_code[card.code] += 1
                if self._by_code[card.code] > decks:
                    return _too_many(f"The {card.name}", self._by_code[card.code], decks, 1)
            elif card.seen:
                self.lack_detail = True
            if card.rank:
                self._by_rank[card.rank] += 1
                if self._by_rank[card.rank] > decks * len(SUITS):
                    return _too_many(f"The {card.rank_name}", self._by_rank[card.rank], decks, len(SUITS))
            if card.points == 10:
                self._ten_values += 1
                if self._ten_values > decks * _TEN_VALUES_IN_DECK:
                    return _too_many("A ten-value card", self._ten_values, decks, _TEN_VALUES_IN_DECK)
        return None


def decks_fault(decks: int, allowed: Sequence[int]) -> str | None:
    if decks in allowed:
        return None
    return f"The shoe has {_decks([decks])}, and the rulebook allows {_either(allowed)}."


def count_fault(count: int, decks: Sequence[int]) -> str | None:
    """``decks`` are the numbers of them that the shoe may hold."""
    right = [CARDS_IN_DECK * number for number in decks]
    if count in right:
        return None
    return f"The count was {count} cards, and a shoe of {_decks(decks)} holds {_either(right)}."


def _too_many(card: str, times: int, decks: int, in_deck: int) -> str:
    holds = f"a shoe of {_decks([decks])} holds {decks * in_deck}"
    return f"{card} has come {times} times since the shuffle, and {holds}."


def _decks(numbers: Sequence[int]) -> str:
    return "1 deck" if list(numbers) == [1] else f"{_either(numbers)} decks"


def _either(numbers: Sequence[int]) -> str:
    return listed([str(number) for number in numbers], "or")
