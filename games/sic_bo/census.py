"""What sic bo counts for the patterns: the three dice, and what each wager stood to win before each throw."""

from dataclasses import replace
from functools import lru_cache

from games.dice.census import TWO_DICE
from games.game.census_taker import CensusTaker, Forecast, Prospect
from games.game.randomiser import Measure, Result
from games.log.events import Event
from games.money import Cents, Rounding
from games.rulebooks.model import Rulebook
from games.sic_bo.spots import number_of, spelled
from games.sic_bo.throws import ALL_WAYS, DICE, WAYS, Sighting, sighting_of, throws_fitting
from games.sic_bo.wagers.mechanics import MECHANICS
from games.sic_bo.wagers.pay_table import mechanic_of, pay_table_of
from games.table.layout import Wager
from games.table.play import Play

_THROWS = list(WAYS)
_CHANCES = [ways / ALL_WAYS for ways in WAYS.values()]
_NAMES = {throw: spelled(number_of(throw)) for throw in WAYS}
_TOTALS = range(3, 19)


def _winning(wager: str) -> list[Result]:
    return [name for throw, name in _NAMES.items() if MECHANICS[wager].wins(0, throw)]


def _chance_of(total: int) -> float:
    return sum(ways for throw, ways in WAYS.items() if sum(throw) == total) / ALL_WAYS


_BY_FACE = replace(TWO_DICE.measures["faces"], in_each_round=len(DICE), title="faces")
# Dice can look fair one by one, and yet stick together, as when a shaker hardly moves them.
_BY_THROW = Measure(
    results=list(_NAMES.values()),
    chances=_CHANCES,
    called="the throw {}",
    groups={
        "a triple": _winning("any_triple"),
        "two or three dice alike": [name for throw, name in _NAMES.items() if len(set(throw)) < len(DICE)],
        "Small": _winning("small"),
        "Big": _winning("big"),
        "Odd": _winning("odd"),
        "Even": _winning("even"),
    },
    example="one throw of three different faces",
    example_chance=6 / ALL_WAYS,
    title="throws",
)
# Only of the throws whose faces were not all recorded.
_BY_TOTAL = Measure(
    results=_TOTALS,
    chances=[_chance_of(total) for total in _TOTALS],
    called="a total of {}",
    example="tens",
    example_chance=_chance_of(10),
    title="totals",
)


def _results_of(book: Rulebook, roll: Event) -> list[tuple[str, Result]]:
    faces = sighting_of(roll).faces
    if len(faces) == len(DICE):
        return [*(("faces_of_three", face) for face in faces), ("throws_of_three", _NAMES[faces])]
    return [("totals_of_three", roll.total)] if roll.total else []


THREE_DICE = replace(
    TWO_DICE,
    measures={"faces_of_three": _BY_FACE, "throws_of_three": _BY_THROW, "totals_of_three": _BY_TOTAL},
    results_of=_results_of,
)


def _forecast(play: Play, roll: Event) -> Forecast:
    table = play.table
    sighting = sighting_of(roll)
    prospects: list[tuple[Wager, Prospect | None]] = []
    for wager in table.layout:
        prospect = None
        if not (wager.unread or table.after_gap) and _is_told_by(sighting, table.book, wager):
            prospect = _prospect(table.book, table.rounding, wager.terms.name, wager.number, wager.stake)
        prospects.append((wager, prospect))
    # Any throw that fits will do: the wagers that could tell them apart are left out.
    fell = throws_fitting(sighting)[0]
    return Forecast(_CHANCES, _THROWS.index(fell), prospects)


def _is_told_by(sighting: Sighting, book: Rulebook, wager: Wager) -> bool:
    """Whether such a record always decides the wager. What is counted must not hang on how the dice fell."""
    if len(sighting.faces) == len(DICE):
        return True
    return sighting.total is not None and mechanic_of(book, wager.terms.name) is MECHANICS["total"]


@lru_cache(maxsize=20_000)
def _prospect(book: Rulebook, rounding: Rounding, wager: str, number: int | None, stake: Cents) -> Prospect:
    pay_table = pay_table_of(book)
    cash = tuple(pay_table.outcome(wager, number, throw).due(stake, rounding) for throw in _THROWS)
    return Prospect(cash, cash)


CENSUS_TAKER = CensusTaker(randomiser=THREE_DICE, forecast=_forecast, one_round_wagers=True)
