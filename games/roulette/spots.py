"""The ``number`` cell of a wager: how it is read, and how it is written."""

import re

from games.log import spots
from games.log.cells import whole_number
from games.problems import listed, quoted
from games.roulette.layout import SHAPES, Chip, chip_covering, every_spot, name_pockets, pockets_of
from games.roulette.wheel import NUMBERS, Pocket, pocket_name, read_pocket

ON_A_POCKET = ("straight", "neighbours")
EXAMPLES = {
    "straight": "17",
    "split": "17-20",
    "street": "16-17-18",
    "corner": "13-14-16-17",
    "six_line": "13-18",
    "column": "2",
    "dozen": "2",
    "neighbours": "17",
    "finale": "7",
}

_BETWEEN = re.compile(r"\s*[-/,\u2010-\u2015]\s*|\s+")  # a word processor makes a dash of a hyphen
_PLAIN_READERS = {
    "column": whole_number("a column", 1, 3),
    "dozen": whole_number("a dozen", 1, 3),
    "finale": whole_number("a last figure", 0, 9),
}
_SHAPE_NAMES = {"straight": "straight up", "top_line": "top line", "six_line": "six line"}


def read_spot(wager: str, text: str) -> int:
    """The ``number`` of one of the wagers in ``EXAMPLES``. Raises ``ValueError`` to say why there is no such spot."""
    return spots.read_spot(text, lambda typed: _read_as_typed(wager, typed))


def _read_as_typed(wager: str, text: str) -> int:
    if wager in SHAPES:
        return _read_shape(wager, text)
    if wager in ON_A_POCKET:
        return read_pocket(text)
    if wager in ("column", "dozen") and _BETWEEN.search(text):
        return _read_shape(wager, text)
    return _PLAIN_READERS[wager](text)


def write_spot(wager: str, number: int) -> str:
    """What ``read_spot`` would read as this number."""
    if wager in SHAPES:
        pockets = pockets_of(wager, number)
        return name_pockets((min(pockets), max(pockets)) if wager == "six_line" else pockets)
    return pocket_name(number) if wager in ON_A_POCKET else str(number)


def read_pockets(text: str) -> list[Pocket]:
    return [read_pocket(part) for part in _BETWEEN.split(text.removeprefix("'"))]


def _read_shape(wager: str, text: str) -> int:
    shape = _shape_name(wager)
    try:
        pockets = read_pockets(text)
    except ValueError as error:
        raise ValueError(
            f"{quoted(text)} is not a {shape}. Write its numbers, from 0, 00, 000 and 1 to 36, as {EXAMPLES[wager]}."
        ) from error
    chip = chip_covering(pockets)
    if chip is None or chip.wager != wager:
        chip = _with_ends(wager, pockets)
    if chip is None or chip.number is None or len(set(pockets)) < len(pockets):
        raise ValueError(f"{quoted(text)} is not a {shape} on any layout: {_why_not(wager, pockets)}.")
    return chip.number


def _with_ends(wager: str, ends: list[Pocket]) -> Chip | None:
    """The one shape of its kind that has these for its lowest and highest numbers."""
    if len(ends) != 2:
        return None
    alike = [
        chip
        for chip, pockets in every_spot().items()
        if chip.wager == wager and max(pockets) in NUMBERS and {min(pockets), max(pockets)} == set(ends)
    ]
    is_trio = wager == "street" and 0 in ends  # 0-2 could be 0-1-2 or 0-00-2
    return alike[0] if alike and not is_trio else None


def _why_not(wager: str, pockets: list[Pocket]) -> str:
    names = listed(pocket_name(pocket) for pocket in pockets)
    if len(set(pockets)) < len(pockets):
        if pockets.count(0) > 1:
            return "it has 0 twice. If one was 00, format the column as text, and type it again"
        return "it has a number twice"
    other = chip_covering(pockets)
    if other and len(pockets) > 1:
        return f"a chip on {names} is a {_shape_name(other.wager)}"
    size = SHAPES.get(wager)
    if size is None:
        return "use 1, 2 or 3"
    if len(pockets) == size:
        return f"{names} do not {'lie side by side' if size == 2 else 'lie together'}"
    if len(pockets) == 2:
        return f"{names} are not the ends of one, as in {EXAMPLES[wager]}"
    return f"it takes {size} numbers, as in {EXAMPLES[wager]}"


def _shape_name(wager: str) -> str:
    return _SHAPE_NAMES.get(wager, wager)
