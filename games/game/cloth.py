"""A game's cloth, as plain data: its areas, where chips and markers lie, and how a round's result is shown.

Lengths are the drawing's own units, from its top left. A stack of chips is about 94 wide and 25 high.
A round chip is 40 across. Those that share a point are drawn smaller, to fit its ``Room``.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from games.game.deal import Deal
from games.log.events import Event
from games.rulebooks.model import Rulebook
from games.table.play import Play

Colour = Literal["", "red", "black", "green"]

IN_BOX = "box"  # in place of an area's key: the wager lies in its player's own box


class Position(NamedTuple):
    x: int
    y: int


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    label: str
    has_large_label: bool = False
    colour: Colour = ""
    label_drop: int = 0  # how far a large label is moved down from its place at the top
    dice: tuple[int, ...] = ()  # faces that are printed along its top, in place of the label
    note: str = ""  # small print along its foot, such as a price


class Room(NamedTuple):
    """The space that round chips may fill, with their point at its middle."""

    width: int = 42
    height: int = 56


class Target(NamedTuple):
    """A part of the cloth on which a click means a wager. Where two overlap, the later one is on top."""

    wager: str
    number: int | None
    x: int
    y: int
    width: int
    height: int
    result: str = ""  # the result for which it also stands, as the recorder's shorthand has it


class Winning(NamedTuple):
    """What a round's result marks on the cloth."""

    areas: Collection[str] = ()
    dolly: Position | None = None
    points: Collection[Position] = ()  # of a wager that lies on several points, only the chips on these have won


def _in_its_area(wager: str, number: int | None) -> Sequence[Position]:
    return ()


def _nothing_marked(rows: Sequence[Event]) -> Winning:
    return Winning()


class Marker(NamedTuple):
    """It stands by the number that the play gives under the marker's name."""

    positions: Mapping[int | None, Position]  # under None, where it rests while there is no such number
    is_disc: bool = False  # a disc reads ON or OFF; any other marker bears its name


class Boxes(NamedTuple):
    """Each player has a box, for their hands and chips. The cloth grows downwards to hold them."""

    top: int
    printed: int  # how many the cloth has; any more, or any with other names, are drawn all the same


class Legend(NamedTuple):
    """A line that is printed on the felt."""

    text: str
    position: Position  # of the start of its baseline


class Plan(NamedTuple):
    """The cloth of a table that is under one rulebook."""

    width: int
    height: int
    areas: Mapping[str, Area]
    area_of: Callable[[str, int | None], str]  # the key of the area for any wager and number, even one not offered
    result_at: Position  # the top left of a space 50 high and about 110 wide, or 60 for each die
    markers: Mapping[str, Marker] = {}
    # Where a wager's round chips lie. Each point has an equal share of the stake, and one may be given twice.
    # A wager with no points is a stack in its area.
    points_of: Callable[[str, int | None], Sequence[Position]] = _in_its_area
    winning: Callable[[Sequence[Event]], Winning] = _nothing_marked  # from a round's rows, as for a ``Display``
    targets: Sequence[Target] = ()
    rooms: Mapping[Position, Room] = {}  # for points that have more or less than the usual
    hands: Mapping[str, Area] = {}  # where each of the table's own hands is dealt, by its name
    boxes: Boxes | None = None
    legends: Sequence[Legend] = ()

    @property
    def has_round_chips(self) -> bool:
        return self.points_of is not _in_its_area


class Display(NamedTuple):
    """A round's result, as it is shown."""

    caption: str  # on the cloth, where there are no dice to draw
    figure: str = ""  # in a line of text, after any dice; blank for a void round
    dice: tuple[int, ...] = ()  # the face of each
    colour: Colour = ""  # of the figure


def _no_tag(wager: str, number: int | None) -> str:
    return ""


def _no_display(rows: Sequence[Event]) -> Display:
    return Display("")


class Cloth(NamedTuple):
    plan: Callable[[Rulebook], Plan]
    # From a round's rows, the first of which starts or voids it. A game with a ``deal`` needs none.
    display: Callable[[Sequence[Event]], Display] = _no_display
    tag: Callable[[str, int | None], str] = _no_tag  # four letters at most, that tell a wager from others in its area
    # Each round decides its wagers and leaves no state. Pages then omit the state, and sum up a player's many losers.
    rounds_stand_alone: bool = False
    deal: Callable[[Play], Deal] | None = None  # the cards of the round in progress, or else of the last
