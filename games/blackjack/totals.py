"""Counting a hand. A card that was not seen may be any, so a hand has a set of ways in which it may have ended."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from games.cards.deck import Card
from games.shared import Shared

# How a hand ends, where that is not just its total.
BUST: Final = 22
BLACKJACK: Final = 23
SHORT: Final = 0  # it had to draw, and has not
HOLE: Final = 1  # it has fewer than two cards

# On what a hand stops.
AT_21: Final = 0
AT_ANY_17: Final = 1
AT_HARD_17: Final = 2

_ANY_CARD: Final = tuple(range(1, 11))

Sum = tuple[int, bool]  # with each ace as 1, and whether there is an ace


def total_of(cards: Sequence[Card]) -> tuple[int, bool]:
    """The best total of cards that were all seen, and whether it is soft."""
    points = [card.points for card in cards]
    return _best((sum(points), 1 in points))


def dealer_draws_on(total: int, soft: bool, hits_soft_17: bool) -> bool:
    return total < 17 or (total == 17 and soft and hits_soft_17)


def _best(held: Sum) -> tuple[int, bool]:
    hard, has_ace = held
    soft = has_ace and hard <= 11
    return (hard + 10 if soft else hard, soft)


class Count(Shared):
    """What some cards come to under the rules of drawing. ``count_of`` makes each only once."""

    def __init__(self, points: tuple[int, ...], stop: int, may_be_blackjack: bool, double_at: int, most: int) -> None:
        self._stop = stop
        self._may_be_blackjack = may_be_blackjack and not double_at
        self._double_at = double_at
        self._most = double_at + 1 if double_at else most

        self.counted = 0  # the cards after these were too many, whatever any unseen one was
        self.is_sure = True  # whether each of the counted ones was certainly allowed
        sums: set[Sum] = {(0, False)}
        endings: set[int] = set()
        for card in points:
            drawing = {held for held in sums if self._may_draw(held)}
            if not drawing:
                break
            if len(drawing) < len(sums):
                endings |= {self._ending(held) for held in sums - drawing}
                self.is_sure = False
            values = (card,) if card else _ANY_CARD
            sums = {(hard + value, has_ace or value == 1) for hard, has_ace in drawing for value in values}
            self.counted += 1
        endings |= {self._ending(held) for held in sums}
        if self._could_become_blackjack(points):
            endings.add(BLACKJACK)

        self.endings = tuple(sorted(endings))
        self.may_draw = any(self._may_draw(held) for held in sums)
        self.total: int | None = None
        self.soft = False
        if points and all(points[: self.counted]):
            self.total, self.soft = _best(sums.pop())
        self.is_blackjack = self.endings == (BLACKJACK,)
        self.is_bust = self.endings == (BUST,)
        self.is_short = self.endings == (SHORT,)
        self.label = self._label()

    def _label(self) -> str:
        """``blackjack``, ``soft 17``, ``24``. Blank if it is not known."""
        if self.is_blackjack:
            return "blackjack"
        if self.total is None:
            return ""
        return f"soft {self.total}" if self.soft and self.total < 21 and self.counted > 1 else str(self.total)

    def _may_draw(self, held: Sum) -> bool:
        total, soft = _best(held)
        if self.counted < 2:
            return True
        if self._most and self.counted >= self._most:
            return False
        if self.counted == self._double_at:
            return total <= 21
        if self._stop == AT_21:
            return total < 21
        return dealer_draws_on(total, soft, self._stop == AT_HARD_17)

    def _ending(self, held: Sum) -> int:
        total = _best(held)[0]
        if self.counted < 2:
            return HOLE
        if (self._stop != AT_21 or self._double_at) and self._may_draw(held):
            return SHORT
        if total == 21 and self.counted == 2 and self._may_be_blackjack:
            return BLACKJACK
        return min(total, BUST)

    def _could_become_blackjack(self, points: tuple[int, ...]) -> bool:
        return self._may_be_blackjack and len(points) < 2 and all(card in (0, 1, 10) for card in points)


@lru_cache(maxsize=65536)
def count_of(points: tuple[int, ...], stop: int, may_be_blackjack: bool, double_at: int, most: int) -> Count:
    """``points`` has 0 for an unseen card. The hand doubled on ``double_at`` cards, and may hold ``most``; 0 is no."""
    return Count(points, stop, may_be_blackjack, double_at, most)
