"""What roulette counts for the patterns: the pockets of each wheel, and what each wager was worth before each spin."""

from functools import lru_cache

from games.game.census_taker import CensusTaker, Forecast, Prospect
from games.game.randomiser import Measure, Randomiser, Result
from games.log.events import Event
from games.money import Cents, Rounding
from games.roulette.terms import prices_of
from games.roulette.wheel import WHEEL_NAMES, WHEELS, colour_of, pocket_name, wheel_of, zeros_of
from games.rulebooks.model import Rulebook
from games.table.layout import Spot, Wager
from games.table.play import Play
from games.table.state import Table

_EXAMPLE_ARC = 7  # pockets
# Stored censuses hold these names. Wheels of different sizes are never tested together.
_MEASURE_NAMES = {1: "single_zero", 2: "double_zero", 3: "triple_zero"}


def _measure(zeros: int) -> Measure:
    wheel = WHEELS[zeros]
    return Measure(
        results=[pocket_name(pocket) for pocket in wheel],
        chances=[1 / len(wheel)] * len(wheel),
        called="the number {}",
        example=f"an arc of {_EXAMPLE_ARC} pockets",
        example_chance=_EXAMPLE_ARC / len(wheel),
        title=f"numbers of a wheel with {WHEEL_NAMES[zeros]}",
        is_ring=True,
        if_never_seen={"00": "The record has no 00. Look first at how it was saved: a spreadsheet turns 00 into 0."},
        colours={pocket_name(pocket): colour_of(pocket) for pocket in wheel},
    )


def _results_of(book: Rulebook, spin: Event) -> list[tuple[str, Result]]:
    if spin.number is None or spin.number not in wheel_of(book):
        return []
    return [(_MEASURE_NAMES[zeros_of(book)], pocket_name(spin.number))]


WHEEL = Randomiser(
    name="wheel",
    plural="wheels",
    fair="A fair wheel",
    trial="spin",
    level=0.012,
    set_item="wheel",
    measures={name: _measure(zeros) for zeros, name in _MEASURE_NAMES.items()},
    results_of=_results_of,
)


def _forecast(play: Play, spin: Event) -> Forecast:
    table = play.table
    wheel = wheel_of(table.book)
    chances = [1 / len(wheel)] * len(wheel)
    if spin.number is None or spin.number not in wheel:
        return Forecast(chances, 0, [(wager, None) for wager in table.layout])
    return Forecast(
        chances, wheel.index(spin.number), [(wager, _prospect_if_known(table, wager)) for wager in table.layout]
    )


def _prospect_if_known(table: Table, wager: Wager) -> Prospect | None:
    return None if wager.unread else _prospect(table.book, table.rounding, wager.spot, wager.stake)


@lru_cache(maxsize=20_000)
def _prospect(book: Rulebook, rounding: Rounding, spot: Spot, stake: Cents) -> Prospect:
    prices = prices_of(book)
    cash = tuple(prices.outcome(spot, pocket).due(stake, rounding) for pocket in wheel_of(book))
    return Prospect(cash, cash)


CENSUS_TAKER = CensusTaker(randomiser=WHEEL, one_round_wagers=True, forecast=_forecast)
