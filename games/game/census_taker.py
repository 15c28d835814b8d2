"""What a game adds to the census of a session. Dealers and their mistakes are counted alike in every game."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.game.census import Winnings
from games.game.patrons import Patrons
from games.game.randomiser import Randomiser
from games.log.events import Event
from games.money import Cents
from games.rulebooks.model import Rulebook
from games.table.claims import Claim
from games.table.layout import Wager
from games.table.play import Play


@dataclass(frozen=True, slots=True, eq=False)
class Prospect:
    """One wager before one round, for each way in which the round can fall."""

    cash: tuple[Cents | None, ...]  # what it wins or loses; None where it is not decided
    worth: tuple[float, ...]  # that, or else what it is worth from then on


class Forecast(NamedTuple):
    """The working wagers before one round, and how the round then fell."""

    chances: Sequence[float]  # of each way to fall; the same throughout a session
    fell: int  # which of them it was
    prospects: list[tuple[Wager, Prospect | None]]  # None where the wager's worth cannot be known


@dataclass(frozen=True, kw_only=True)
class CensusTaker:
    """Every part may be left out. A study then lists the test that needs it as not checked."""

    randomiser: Randomiser | None = None
    # Where a patron handles the randomiser: who has it for the round that this row is about to start.
    handler: Callable[[Play, Event, Patrons], str | None] | None = None

    # Whether each round decides the wagers that were made for it. If so, and with forecasts, late bets are
    # tested, and a record that holds only the winners is told from one that holds every wager.
    one_round_wagers: bool = False

    # To set winnings beside the edges, a game gives one of these three.
    # Where the row that is about to start a round shows its result:
    forecast: Callable[[Play, Event], Forecast] | None = None
    # Or from all of that round's own rows: a forecast for each group of wagers that falls independently of the rest.
    forecasts_from_rows: Callable[[Play, Sequence[Event]], list[Forecast]] | None = None
    # Or afterwards, from the numbers that were marked as the round started, and some wagers that it decided:
    reckon: Callable[[Rulebook, Mapping[str, int], Sequence[Claim]], Winnings] | None = None

    # From a session's rows: the wagers that such a record decides on some results only. Their forecasts are dropped.
    left_out_of: Callable[[Rulebook, Sequence[Event]], Collection[str]] | None = None
    # Wagers whose edge depends on how they are played. They get no forecast, and their mistakes are in no result.
    skilled_wagers: frozenset[str] = frozenset()
    # What a study cannot test in this game, as a sentence under the name of each test.
    not_checked: Mapping[str, str] = field(default_factory=dict)

    @property
    def has_forecasts(self) -> bool:
        return self.forecast is not None or self.forecasts_from_rows is not None
