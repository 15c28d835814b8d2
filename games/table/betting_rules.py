"""What the betting asks of a game: whether a wager may be made, or taken down, as the game now stands."""

from abc import ABC, abstractmethod

from mypy_extensions import mypyc_attr

from games.log.events import Event
from games.money import Cents
from games.table.layout import Wager


@mypyc_attr(allow_interpreted_subclasses=True)
class BettingRules(ABC):
    @abstractmethod
    def out_of_turn(self, wager: Wager) -> str | None:
        """Why this wager may not be made or raised now, if it may not."""

    @abstractmethod
    def lock(self, wager: Wager) -> str | None:
        """Since when this wager, of a kind that locks, has been locked, if it is."""

    def works_uncalled(self, wager: Wager) -> bool:
        """Whether this wager would work in the next round with no call."""
        return True

    def would_have_won(self, wager: Wager) -> bool:
        """Whether the last round would have won this wager, had it been there."""
        return False

    def knows_winnings(self) -> bool:
        """Whether it gives ``possible_winnings``. If not, a payment that names no wager is reported as a whole."""
        return False

    def possible_winnings(self, wager: Wager, stake: Cents) -> tuple[Cents, ...]:
        """Each sum that some round could win it. By these a loser or a late bet is known in a payment."""
        return ()

    def collects_debt(self, take: Event) -> bool:
        """Whether a ``take`` that follows no round is of money owed from earlier ones. The game then judges it."""
        return False

    def sweeps_in_turns(self) -> bool:
        """Whether one player's losers may go in several sweeps, so that a blank one is only what the others leave."""
        return False
