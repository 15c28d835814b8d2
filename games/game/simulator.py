"""What a game declares so that sample play can be dealt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from games.game.sample_floor import SampleFloor
from games.game.script import Script
from games.rulebooks.model import Rulebook


@dataclass(frozen=True, slots=True)
class Crew:
    """The posts through which a table's dealers rotate. One more dealer is always on a break."""

    paying: tuple[str | None, ...] = (None,)  # these share the seats evenly; None is a post with no name
    others: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Simulator:
    table_prefix: str  # "AB" gives the tables AB-1, AB-2 and so on
    # The codes of the findings that can be planted under a rulebook. One that is listed twice is twice as likely.
    mistakes: Callable[[Rulebook], Sequence[str]]
    deal: Callable[[Script], None]  # writes the rows between a session's ``open`` and its ``close``
    sample_floor: SampleFloor = field(default_factory=SampleFloor)
    # What a plan's weights are of, in their order. With none, the randomiser cannot be made crooked.
    results: Callable[[Rulebook], Sequence[str]] | None = None
    bad_shuffles: Sequence[str] = ()  # what a plan may ask for

    def table_code(self, number: int) -> str:
        return f"{self.table_prefix}-{number}"
