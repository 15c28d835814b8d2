"""The pockets, and their order round each wheel."""

import re
from typing import Final

from games.problems import quoted
from games.rulebooks.model import Rulebook

# A pocket is its own number, but for these two. Stored sessions hold them so, and they never change.
Pocket = int
DOUBLE_ZERO: Final = 37
TRIPLE_ZERO: Final = 38

ZEROS: Final = (0, DOUBLE_ZERO, TRIPLE_ZERO)
NUMBERS: Final = tuple(range(1, 37))
POCKETS: Final = (*ZEROS, *NUMBERS)  # of all the wheels, in the order in which they are written
RED: Final = frozenset((1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36))

_NAMES: Final = {pocket: str(pocket) for pocket in POCKETS} | {DOUBLE_ZERO: "00", TRIPLE_ZERO: "000"}
_BY_NAME: Final = {name: pocket for pocket, name in _NAMES.items()} | {f"0{pocket}": pocket for pocket in range(1, 10)}
_FROM_A_SPREADSHEET: Final = re.compile(r"'?([0-9]+)(?:\.0*)?")  # '00 keeps it text, and 17.0 is a float

_EUROPEAN: Final = "32 15 19 4 21 2 25 17 34 6 27 13 36 11 30 8 23 10 5 24 16 33 1 20 14 31 9 22 18 29 7 28 12 35 3 26"
_CLOCKWISE: Final = {
    1: f"0 {_EUROPEAN}",
    2: "0 28 9 26 30 11 7 20 32 17 5 22 34 15 3 24 36 13 1 00 27 10 25 29 12 8 19 31 18 6 21 33 16 4 23 35 14 2",
    3: f"0 000 00 {_EUROPEAN}",
}
# By how many zeros it has: a wheel's pockets, clockwise from 0.
WHEELS: Final = {zeros: tuple(_BY_NAME[name] for name in order.split()) for zeros, order in _CLOCKWISE.items()}
WHEEL_NAMES: Final = {1: "one zero", 2: "two zeros", 3: "three zeros"}


def zeros_of(book: Rulebook) -> int:
    return int(book.text("play.zeros"))


def wheel_of(book: Rulebook) -> tuple[Pocket, ...]:
    return WHEELS[zeros_of(book)]


def pocket_name(pocket: Pocket) -> str:
    return _NAMES[pocket]


def read_pocket(text: str) -> Pocket:
    figures = _FROM_A_SPREADSHEET.fullmatch(text)
    if figures is None or figures[1] not in _BY_NAME:
        raise ValueError(f"{quoted(text)} is not a number on the wheel. Use 0, 00, 000, or 1 to 36.")
    return _BY_NAME[figures[1]]


def colour_of(pocket: Pocket) -> str:
    if pocket in ZEROS:
        return "green"
    return "red" if pocket in RED else "black"


def neighbours_of(pocket: Pocket, zeros: int) -> tuple[Pocket, ...]:
    """The pocket and two on each side of it, clockwise."""
    wheel = WHEELS[zeros]
    place = wheel.index(pocket)
    return tuple(wheel[(place + step) % len(wheel)] for step in range(-2, 3))
