"""What roulette counts for the patterns: the pockets of each wheel, and what each wager was worth before each spin."""

from functools import lru_cache
from typing import cast

from games.game.census_taker import CensusTaker, Forecast, Prospect
from games.game.randomiser import Measure, Randomiser, Result
from games.log.events import Event
from games.money import Cents, Rounding
from games.roulette.checks.prison import Held
from games.roulette.edges import worth_in_prison
from games.roulette.layout import EVEN_MONEY
from games.roulette.play import RoulettePlay
from games.roulette.schema import ON_SECOND_ZERO
from games.roulette.terms import prices_of
from games.roulette.wheel import NUMBERS, WHEEL_NAMES, WHEELS, ZEROS, colour_of, pocket_name, wheel_of, zeros_of
from games.rulebooks.model import Rulebook
from games.table.layout import Spot, Wager
from games.table.outcomes import Fate
from games.table.play import Play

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


def _stranger_in(book: Rulebook, spin: Event) -> str | None:
    return None if spin.number is None or spin.number in wheel_of(book) else pocket_name(spin.number)


WHEEL = Randomiser(
    name="wheel",
    plural="wheels",
    fair="A fair wheel",
    trial="spin",
    level=0.012,
    set_item="wheel",
    measures={name: _measure(zeros) for zeros, name in _MEASURE_NAMES.items()},
    results_of=_results_of,
    stranger_in=_stranger_in,
    rulebooks_with={"00": "roulette-double-zero"},
)


def _forecast(play: Play, spin: Event) -> Forecast:
    table = play.table
    wheel = wheel_of(table.book)
    chances = [1 / len(wheel)] * len(wheel)
    if spin.number is None or spin.number not in wheel:
        return Forecast(chances, 0, [(wager, None) for wager in table.layout])
    return Forecast(
        chances,
        wheel.index(spin.number),
        [(wager, _prospect_if_known(cast("RoulettePlay", play), wager)) for wager in table.layout],
    )


def _prospect_if_known(play: RoulettePlay, wager: Wager) -> Prospect | None:
    table = play.table
    if wager.unread:
        return None
    held = play.in_prison(wager) if wager.spot.name in EVEN_MONEY else None
    if held is None:
        return _prospect(table.book, table.rounding, wager.spot, wager.stake)
    return _prospect_with_prison(table.book, table.rounding, wager.spot, wager.stake, held)


@lru_cache(maxsize=20_000)
def _prospect(book: Rulebook, rounding: Rounding, spot: Spot, stake: Cents) -> Prospect:
    prices = prices_of(book)
    cash = tuple(prices.outcome(spot, pocket).due(stake, rounding) for pocket in wheel_of(book))
    return Prospect(cash, cash)


@lru_cache(maxsize=2_000)
def _prospect_with_prison(book: Rulebook, rounding: Rounding, spot: Spot, stake: Cents, held: Held) -> Prospect:
    """Chips that are in prison after the spin are worth what comes back of them in the long run."""
    wheel = wheel_of(book)
    comes_back_once = float(worth_in_prison(book))
    comes_back_twice = comes_back_once * (len(NUMBERS) // 2) / len(wheel)
    free = stake - held.once - held.twice
    after_zero = {
        "loses": Held(once=free),
        "stays": Held(once=stake),
        "double_prison": Held(once=free, twice=held.once),
    }[book.text(ON_SECOND_ZERO)]
    cash: list[Cents | None] = []
    worth = []
    for pocket in wheel:
        outcome = prices_of(book).outcome(spot, pocket)
        if pocket in ZEROS:
            after = after_zero
            won = after.once + after.twice - stake
        elif outcome.fate is Fate.WINS:
            after = Held(once=held.twice)
            won = outcome.due(free, rounding)
        else:
            after = Held()
            won = -stake
        cash.append(None if after.once + after.twice == stake else won)
        worth.append(won - after.once * (1 - comes_back_once) - after.twice * (1 - comes_back_twice))
    return Prospect(tuple(cash), tuple(worth))


CENSUS_TAKER = CensusTaker(randomiser=WHEEL, one_round_wagers=True, forecast=_forecast)
