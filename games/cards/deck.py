"""Playing cards, and as much of each as a record shows."""

from functools import lru_cache
from typing import Final

from games.log.events import Event
from games.shared import Shared

RANKS: Final = "A23456789TJQK"
SUITS: Final = "SHDC"
SUIT_SYMBOLS: Final = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
NOT_SEEN: Final = "?"
TEN_VALUE: Final = "0"  # a ten, jack, queen or king
CARDS_IN_DECK: Final = len(RANKS) * len(SUITS)

_RANK_NAMES: Final = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king", TEN_VALUE: "ten-value card"}
SUIT_NAMES: Final = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}


class Card(Shared):
    """There is one of each, in ``CARDS``."""

    def __init__(self, text: str, code: int) -> None:
        self.code = code  # its place in ``BY_CODE``, which is never stored
        self.text = text  # as it is stored: ``TH``, ``8``, ``0``, ``?``
        self.rank = RANKS.find(text[0]) + 1  # from 1 for an ace to 13 for a king; 0 if it is not known
        self.suit = text[1:]  # blank if it is not known
        self.points = 10 if text[0] == TEN_VALUE else min(self.rank, 10)  # an ace is 1; 0 if it was not seen
        self.seen = text != NOT_SEEN
        self.is_red = self.suit in ("H", "D")

    def __repr__(self) -> str:
        return self.text

    @property
    def rank_name(self) -> str:
        """``ace``, ``5``, ``king``."""
        return _RANK_NAMES.get(self.text[0], self.text[0]) if self.seen else "card that was not seen"

    @property
    def name(self) -> str:
        """``king of hearts``, or ``king``."""
        return f"{self.rank_name} of {SUIT_NAMES[self.suit]}" if self.suit else self.rank_name

    @property
    def shown(self) -> str:
        """As it is printed: 10, not T, and the suit's symbol."""
        return self.text[0].replace("T", "10") + SUIT_SYMBOLS.get(self.suit, "")


_TEXTS: Final = [NOT_SEEN, *[rank + suit for rank in RANKS + TEN_VALUE for suit in ("", *SUITS)]]
BY_CODE: Final = [Card(text, code) for code, text in enumerate(_TEXTS)]
CARDS: Final = {card.text: card for card in BY_CODE}
UNKNOWN: Final = CARDS[NOT_SEEN]
DECK: Final = tuple([CARDS[rank + suit] for suit in SUITS for rank in RANKS])

Dealt = tuple[Card, Event]  # a card, and the row that shows it


@lru_cache(maxsize=8192)
def cards_in(stored: str | None) -> tuple[Card, ...]:
    return tuple([CARDS[text] for text in stored.split(" ")]) if stored else ()


def cards_of(row: Event) -> tuple[Card, ...]:
    return cards_in(getattr(row, "cards", None))


def hand_of(row: Event) -> str | None:
    hand: str | None = getattr(row, "hand", None)
    return hand


def with_article(name: str) -> str:
    """``an 8``, ``an ace``, ``a king``."""
    return f"an {name}" if name[0] in "8a" else f"a {name}"
