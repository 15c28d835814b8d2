"""Drawing a round's result."""

from collections.abc import Sequence
from typing import NamedTuple

from games import Event
from games.game import Game
from games.game.cloth import Position
from games.game.deal import Deal

_DIE_SPACING = 60  # on the cloth

# The places of each face's pips, in a grid of three by three that is numbered row by row.
_PIPS = {
    0: (),  # a die that was not seen
    1: (4,),
    2: (2, 6),
    3: (2, 4, 6),
    4: (0, 2, 6, 8),
    5: (0, 2, 4, 6, 8),
    6: (0, 2, 3, 5, 6, 8),
}


class Die(NamedTuple):
    face: int
    x: int  # from the first die, on the cloth
    pips: list[Position]  # on a die 24 wide


class Result(NamedTuple):
    """A game's ``Display``, ready for a template."""

    caption: str
    figure: str
    dice: list[Die]
    colour: str = ""


def result_of(game: Game, rows: Sequence[Event], deal: Deal | None = None) -> Result | None:
    """None if the rows are no round's, as those before a session's first round are not."""
    if deal:
        return Result(deal.caption, deal.figure, []) if deal.caption else None
    vocabulary = game.vocabulary
    if not rows or rows[0].kind not in vocabulary.starts_round | vocabulary.voids_round:
        return None
    display = game.cloth.display(rows)
    return Result(display.caption, display.figure, row_of_dice(display.dice, _DIE_SPACING), display.colour)


def row_of_dice(faces: Sequence[int], spacing: int) -> list[Die]:
    return [Die(face, index * spacing, _pips(face)) for index, face in enumerate(faces)]


def _pips(face: int) -> list[Position]:
    pips = []
    for place in _PIPS[face]:
        row, column = divmod(place, 3)
        pips.append(Position(6 + 6 * column, 6 + 6 * row))
    return pips
