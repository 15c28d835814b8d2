"""Each game's cloth: its areas, and the area in which each wager lies."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from games.log.vocabulary import wager_label


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    label: str
    style: str = "small"  # of its label: small, large or none


@dataclass(frozen=True)
class Cloth:
    width: int
    height: int
    areas: dict[str, Area]
    area_of: Callable[[str, int | None], str]
    dice: tuple[int, int]
    # Where the disc, or a marker for the main or chance, goes for each number. None is off.
    markers: dict[str, dict[int | None, tuple[int, int]]]


_POINTS = (4, 5, 6, 8, 9, 10)
_BOX, _LEFT, _CENTRE = 100, 110, 720
_PROPOSITIONS = (
    ("hardway:4", "hardway:10"),
    ("hardway:6", "hardway:8"),
    ("any_7", "any_craps"),
    ("craps_2", "craps_12"),
    ("craps_3", "eleven"),
    ("horn", "horn_high"),
    ("world", "c_and_e"),
)


def _craps_areas() -> dict[str, Area]:
    areas = {"dont_come": Area(10, 44, _BOX, 216, "Don't Come")}
    for place, number in enumerate(_POINTS):
        x = _LEFT + place * _BOX
        areas[f"behind:{number}"] = Area(x, 44, _BOX, 62, "Don't · Lay")
        areas[f"come:{number}"] = Area(x, 106, _BOX, 82, {6: "SIX", 9: "NINE"}.get(number, str(number)), "large")
        areas[f"place:{number}"] = Area(x, 188, _BOX, 72, "Place · Buy")
    areas |= {
        "come": Area(10, 260, 700, 58, "COME", "large"),
        "big_6": Area(10, 318, _BOX, 58, "Big 6"),
        "big_8": Area(110, 318, _BOX, 58, "Big 8"),
        "field": Area(210, 318, 500, 58, "FIELD", "large"),
        "dont_pass": Area(10, 376, 400, 50, "Don't Pass"),
        "dont_pass_odds": Area(410, 376, 300, 50, "Don't Pass odds"),
        "pass": Area(10, 426, 700, 58, "PASS LINE", "large"),
        "pass_odds": Area(10, 484, 700, 50, "Pass odds"),
        "other": Area(_CENTRE, 464, 200, 70, "Other wagers"),
    }
    for row, pair in enumerate(_PROPOSITIONS):
        for column, key in enumerate(pair):
            name, _, number_text = key.partition(":")
            label = wager_label(name, int(number_text) if number_text else None)
            areas[key] = Area(_CENTRE + column * _BOX, 72 + row * 56, _BOX, 56, label)
    return areas


_CRAPS_AREAS = _craps_areas()
_STRIPS = {
    **dict.fromkeys(("dont_come", "dont_come_odds", "lay", "place_to_lose"), "behind"),
    **dict.fromkeys(("come", "come_odds"), "come"),
    **dict.fromkeys(("place", "buy"), "place"),
    "hardway": "hardway",
}


def _craps_area_of(wager: str, number: int | None) -> str:
    key = f"{_STRIPS[wager]}:{number}" if number and wager in _STRIPS else wager
    return key if key in _CRAPS_AREAS else "other"


_TOTALS = range(4, 11)

CLOTHS = {
    "craps": Cloth(
        930,
        544,
        _CRAPS_AREAS,
        _craps_area_of,
        (764, 12),
        {
            "point": {
                None: (60, 24),
                **{number: (_LEFT + place * _BOX + 50, 24) for place, number in enumerate(_POINTS)},
            }
        },
    ),
    "hazard": Cloth(
        720,
        300,
        {
            **{
                str(total): Area(10 + 80 * place, 50, 80, 70, str(total), "large")
                for place, total in enumerate(_TOTALS)
            },
            "caster": Area(10, 140, 240, 150, "CASTER", "large"),
            "against": Area(250, 140, 460, 150, "AGAINST", "large"),
        },
        lambda wager, number: "caster" if wager == "caster" else "against",
        (590, 60),
        {name: {total: (50 + 80 * place, 28) for place, total in enumerate(_TOTALS)} for name in ("main", "chance")},
    ),
}
