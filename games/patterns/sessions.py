"""A session as a study takes it."""

from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from games.game import Game
from games.game.census import Census, Mistake

Data = dict[str, Any]  # a part of a study, as its JSON has it


def kind_of_record(game: str, *, winners_only: bool) -> str:
    """Rates of mistakes can be compared only within one: losers are many, and are seldom settled wrongly."""
    return f"{game}, winners only" if winners_only else game


@dataclass(frozen=True, slots=True, eq=False)
class StudiedSession:
    name: int | str  # its id, or its file
    game: Game
    table: str | None
    day: date | None
    census: Census  # with only the mistakes that still stand

    @property
    def kind_of_record(self) -> str:
        return kind_of_record(self.game.name, winners_only=bool(self.census.winners_only))


class Slip(NamedTuple):
    """A mistake, and the session in which it was made."""

    session: StudiedSession
    mistake: Mistake
