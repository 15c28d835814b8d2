"""A call bet is the chips that it places. The ``number`` of ``neighbours`` is a pocket, and of ``finale`` a figure."""

from collections.abc import Mapping
from functools import cache
from typing import Final

from games.roulette.layout import Chip, chip_covering, spots_of
from games.roulette.wheel import NUMBERS, WHEELS, neighbours_of, read_pocket

# Arcs of the wheel with one zero. A spot that has two chips is here twice.
_SECTIONS: Final = {
    "voisins": "0-2-3 0-2-3 4-7 12-15 18-21 19-22 25-26-28-29 25-26-28-29 32-35",
    "tiers": "5-8 10-11 13-16 23-24 27-30 33-36",
    "orphelins": "1 6-9 14-17 17-20 31-34",
    "zero_game": "0-3 12-15 26 32-35",
}
CALL_BETS: Final = (*_SECTIONS, "neighbours", "finale")


@cache
def wagers_of(zeros: int) -> Mapping[Chip, tuple[Chip, ...]]:
    """Every wager and number that a wheel has, with the chips that one unit of it places."""
    wagers: dict[Chip, tuple[Chip, ...]] = {chip: (chip,) for chip in spots_of(zeros)}
    for pocket in WHEELS[zeros]:
        wagers[Chip("neighbours", pocket)] = tuple(Chip("straight", near) for near in neighbours_of(pocket, zeros))
    if zeros > 1:
        return wagers
    for name, spots in _SECTIONS.items():
        wagers[Chip(name)] = tuple(_chip_on(spot) for spot in spots.split())
    for figure in range(10):
        ending_so = [pocket for pocket in (0, *NUMBERS) if pocket % 10 == figure]
        wagers[Chip("finale", figure)] = tuple(Chip("straight", pocket) for pocket in ending_so)
    return wagers


def chips_of(wager: str, number: int | None, zeros: int) -> tuple[Chip, ...]:
    """Any wager's chips, among which its stake is shared equally. Empty if this wheel has no such wager."""
    return wagers_of(zeros).get(Chip(wager, number), ())


def _chip_on(spot: str) -> Chip:
    chip = chip_covering(read_pocket(name) for name in spot.split("-"))
    if chip is None:
        raise KeyError(f"{spot} is on no layout")
    return chip
