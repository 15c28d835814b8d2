"""A session as a study takes it."""

from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from games.game import Game
from games.game.census import Census, Mistake

Data = dict[str, Any]  # a part of a study, as its JSON has it


@dataclass(frozen=True, slots=True, eq=False)
class StudiedSession:
    name: int | str  # its id, or its file
    game: Game
    table: str | None
    day: date | None
    census: Census  # with only the mistakes that still stand

    @property
    def kind_of_record(self) -> str:
        """Rates of mistakes can be compared only within one: losers are many, and are seldom settled wrongly."""
        return f"{self.game.name}, winners only" if self.census.winners_only else self.game.name


class Slip(NamedTuple):
    """A mistake, and the session in which it was made."""

    session: StudiedSession
    mistake: Mistake
