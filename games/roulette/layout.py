"""Where a chip can lie on each wheel's layout, and the pockets that it covers there.

A row's ``number`` says which of a wager's spots is meant. Stored sessions hold it so, and it never changes:

- ``straight``: the pocket
- ``split``, ``street``, ``corner`` and ``six_line``: one bit for each pocket, so 17-20 is ``2**17 + 2**20``
- ``column`` and ``dozen``: 1 to 3
- any other: ``None``
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Final, NamedTuple

from games.roulette.wheel import DOUBLE_ZERO, NUMBERS, POCKETS, RED, TRIPLE_ZERO, WHEELS, Pocket, pocket_name

SHAPES: Final = {"split": 2, "street": 3, "corner": 4, "six_line": 6}  # with how many pockets each covers
INSIDE: Final = ("straight", "split", "street", "corner", "top_line", "six_line")  # as a dealer counts them
EVEN_MONEY: Final = ("red", "black", "odd", "even", "low", "high")
OUTSIDE: Final = ("column", "dozen", *EVEN_MONEY)

_TWO_ZEROS: Final = (
    (0, 1),
    (0, 2),
    (DOUBLE_ZERO, 2),
    (DOUBLE_ZERO, 3),
    (0, DOUBLE_ZERO),
    (0, 1, 2),
    (0, DOUBLE_ZERO, 2),
    (DOUBLE_ZERO, 2, 3),
)
# By how many zeros the wheel has. 000 lies across the head of the layout, and touches only 0 and 00.
_AT_THE_ZEROS: Final[dict[int, tuple[tuple[Pocket, ...], ...]]] = {
    1: ((0, 1), (0, 2), (0, 3), (0, 1, 2), (0, 2, 3), (0, 1, 2, 3)),
    2: _TWO_ZEROS,
    3: (*_TWO_ZEROS, (0, TRIPLE_ZERO), (DOUBLE_ZERO, TRIPLE_ZERO), (0, DOUBLE_ZERO, TRIPLE_ZERO)),
}
_TOP_LINE: Final = (0, DOUBLE_ZERO, 1, 2, 3)


class Chip(NamedTuple):
    """A spot on the layout, as a row names it."""

    wager: str
    number: int | None = None


@cache
def spots_of(zeros: int) -> Mapping[Chip, frozenset[Pocket]]:
    """Every spot on the layout of a wheel with so many zeros, and the pockets that it covers."""
    spots = {Chip("straight", pocket): frozenset([pocket]) for pocket in POCKETS if pocket in WHEELS[zeros]}
    shape_of_size = {size: name for name, size in SHAPES.items()}
    for pockets in (*_AT_THE_ZEROS[zeros], *_among_the_numbers()):
        spots[Chip(shape_of_size[len(pockets)], shape_number(pockets))] = frozenset(pockets)
    if zeros == 2:
        spots[Chip("top_line")] = frozenset(_TOP_LINE)
    for third in range(3):
        spots[Chip("column", third + 1)] = frozenset(NUMBERS[third::3])
        spots[Chip("dozen", third + 1)] = frozenset(NUMBERS[12 * third : 12 * third + 12])
    spots[Chip("red")] = RED
    spots[Chip("black")] = frozenset(NUMBERS) - RED
    spots[Chip("odd")] = frozenset(NUMBERS[0::2])
    spots[Chip("even")] = frozenset(NUMBERS[1::2])
    spots[Chip("low")] = frozenset(NUMBERS[:18])
    spots[Chip("high")] = frozenset(NUMBERS[18:])
    return spots


def _among_the_numbers() -> Iterator[tuple[Pocket, ...]]:
    """They lie in twelve streets of three."""
    for number in NUMBERS:
        starts_street = number % 3 == 1
        ends_street = number % 3 == 0
        has_street_beyond = number <= 33
        if not ends_street:
            yield number, number + 1
        if has_street_beyond:
            yield number, number + 3
        if has_street_beyond and not ends_street:
            yield number, number + 1, number + 3, number + 4
        if starts_street:
            yield tuple(range(number, number + 3))
        if starts_street and has_street_beyond:
            yield tuple(range(number, number + 6))


@cache
def every_spot() -> Mapping[Chip, frozenset[Pocket]]:
    """Of all the wheels."""
    return {chip: pockets for zeros in WHEELS for chip, pockets in spots_of(zeros).items()}


@cache
def _by_pockets() -> Mapping[frozenset[Pocket], Chip]:
    return {pockets: chip for chip, pockets in every_spot().items()}


def pockets_of(wager: str, number: int | None) -> frozenset[Pocket]:
    """What a chip covers. Empty if it is on no wheel's layout, as a call bet is."""
    return every_spot().get(Chip(wager, number), frozenset())


def chip_covering(pockets: Iterable[Pocket]) -> Chip | None:
    """The spot that covers just these pockets, on any wheel's layout."""
    return _by_pockets().get(frozenset(pockets))


def shape_number(pockets: Iterable[Pocket]) -> int:
    return sum(1 << pocket for pocket in set(pockets))


def name_pockets(pockets: Iterable[Pocket]) -> str:
    """``0-00-2``"""
    return "-".join(pocket_name(pocket) for pocket in sorted(pockets, key=POCKETS.index))
