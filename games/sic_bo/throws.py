"""The throws of three dice, and what a record shows of one."""

from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

from games.log.events import Event

FACES = range(1, 7)
DICE = ("die1", "die2", "die3")
NOT_SEEN = "?"

Faces = tuple[int, ...]  # in rising order

# Each of the 56 throws, with how many of the 216 ways give it.
WAYS: dict[Faces, int] = Counter(tuple(sorted(dice)) for dice in product(FACES, repeat=3))
ALL_WAYS = 216


class ThreeDiceEvent(Event):
    die3: int | None = None


class Sighting(NamedTuple):
    """What the record shows of a throw. It may lack some faces, or the total."""

    faces: Faces
    total: int | None


def dice_of(roll: Event) -> tuple[int | None, ...]:
    """In the record's order. ``None`` is a die that was not seen."""
    return (roll.die1, roll.die2, getattr(roll, "die3", None))


def sighting_of(roll: Event) -> Sighting:
    seen = sorted(face for face in dice_of(roll) if face)
    return Sighting(tuple(seen), roll.total)


@cache
def throws_fitting(sighting: Sighting) -> tuple[Faces, ...]:
    seen = Counter(sighting.faces)
    with_those_faces = [throw for throw in WAYS if seen <= Counter(throw)]
    return tuple(throw for throw in with_those_faces if sighting.total in (None, sum(throw)))


def describe_throw(roll: Event) -> str:
    """``9 (1-3-5)``, or as much of that as was seen: ``9``, ``1-?-5``."""
    dice = dice_of(roll)
    faces = "-".join(str(face or NOT_SEEN) for face in dice)
    if roll.total is None:
        return faces
    return f"{roll.total} ({faces})" if any(dice) else str(roll.total)
