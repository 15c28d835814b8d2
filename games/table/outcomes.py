"""What a round means for a wager."""

from enum import Enum
from fractions import Fraction
from typing import Final, NamedTuple

from games.money import Cents, Rounding
from games.rulebooks.model import Citation
from games.shared import Shared

_NOTHING: Final = Fraction(0)


class Fate(Enum):
    WINS = "wins"
    LOSES = "loses"
    STANDS_OFF = "stands off"
    MOVES = "moves"  # to a number, or a step nearer its goal
    IS_OFF = "is off"  # the round would have decided it, had it been working
    GOES_BACK = "goes back"  # it could not win, as where it is off and its base was decided
    IS_HELD = "is held"  # it stays on the layout, and a later round says whether it goes back
    UNKNOWN = "unknown"  # decided, but the record cannot say how; ``why`` is then the reason for not checking


class Piece(NamedTuple):
    """Some of a winning stake, as the wager where it lies."""

    wager: str
    share: Fraction  # of the whole stake
    price: Fraction


class Outcome(Shared):
    def __init__(
        self,
        fate: Fate,
        ratio: Fraction = _NOTHING,
        cited: Citation | None = None,
        why: str = "",
        *,
        decided_by: Citation | None = None,
        by_setting_alone: bool = False,
        number: int | None = None,
        progress: frozenset[int] | None = None,
        pieces: tuple[Piece, ...] = (),
    ) -> None:
        self.fate = fate
        self.ratio = ratio  # the player's gain for each unit staked
        self.cited = cited  # of the ratio, or of whatever kept the wager from working
        self.why = why  # how the ratio comes about, or why the wager is off
        self.decided_by = decided_by  # of the table that gave the fate, where that is not the wager's own rule
        self.by_setting_alone = by_setting_alone  # what is ``cited`` decides it, whatever the wager's own rule
        self.number = number  # to which it moves
        self.progress = progress
        self.pieces = pieces  # that won, where the game works a stack from them
        self._numerator: int = ratio.numerator
        self._denominator: int = ratio.denominator
        self.loses_stake = self._numerator == -1 and self._denominator == 1

    def due(self, stake: Cents, rounding: Rounding) -> Cents:
        if self.loses_stake:
            return -stake  # as it lies, in whatever chips
        return rounding.divide(stake * self._numerator, self._denominator)

    def right_amounts(self, stake: Cents, rounding: Rounding) -> tuple[Cents, ...]:
        """What is due, then any other amount that is right too."""
        if self.loses_stake:
            return (-stake,)
        return rounding.right_amounts(stake * self._numerator, self._denominator)


LOSS: Final = Outcome(Fate.LOSES, Fraction(-1))
STAND_OFF: Final = Outcome(Fate.STANDS_OFF)


def winnings_among(outcomes: list[Outcome], stake: Cents, rounding: Rounding) -> tuple[Cents, ...]:
    """Each different sum that they win on a stake."""
    won = {outcome.due(stake, rounding) for outcome in outcomes if outcome.fate is Fate.WINS}
    return tuple(sorted([amount for amount in won if amount > 0]))
