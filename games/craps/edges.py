"""Each wager's exact house edge, from the same ``decide`` that settles it.

An edge is per wager made, before rounding, with a stand-off as a result. A commission that is paid up front is
part of the outlay.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, lru_cache

from games.craps.wagers import mechanics_of
from games.craps.wagers.base import FACES, Mechanic, Position, next_point
from games.craps.wagers.odds import Odds
from games.rulebooks.model import Rulebook
from games.table.commission import Commission
from games.table.outcomes import Fate, Outcome

# The faces, lower first, with the number of ways to throw them.
THROWS = [(low, high, 1 if low == high else 2) for low in FACES for high in FACES if low <= high]
_WAYS = len(FACES) ** 2


@lru_cache(maxsize=16)
def edges(book: Rulebook) -> dict[str, Fraction]:
    found: dict[str, Fraction] = {}
    for name, mechanic in mechanics_of(book).items():
        own = {key: _edge(mechanic, position, point) for key, position, point in _starts(mechanic)}
        if isinstance(mechanic, Odds) and len(set(own.values())) == 1:
            found[name] = next(iter(own.values()))
        found |= own
    return found


def _starts(mechanic: Mechanic) -> Iterator[tuple[str, Position, int | None]]:
    """Each way to make the wager, with its key."""
    name = mechanic.name
    if isinstance(mechanic, Odds) and mechanic.follows_point:
        yield from ((f"{name}:{point}", Position(), point) for point in mechanic.points)
    elif None in mechanic.numbers:
        yield name, Position(), None
    else:
        for number in sorted(filter(None, mechanic.numbers)):
            faces = mechanic.text("mechanic") == "hop"
            yield f"{name}:{'-'.join(str(number)) if faces else number}", Position(number), None


def _edge(mechanic: Mechanic, position: Position, point: int | None) -> Fraction:
    gain = expectation(mechanic, lambda outcome: outcome.ratio)(position)[point]
    if not mechanic.book.text(f"wagers.{mechanic.name}.commission.rate"):
        return -gain
    commission = Commission(mechanic.book, mechanic.name)
    charge = commission.exact(position.number or point, 1)
    if commission.on_win_only:
        wins = expectation(mechanic, lambda outcome: Fraction(outcome.fate is Fate.WINS))(position)[point]
        return wins * charge - gain
    return (charge - gain) / (1 + charge)


def expectation(
    mechanic: Mechanic, worth: Callable[[Outcome], Fraction]
) -> Callable[[Position], dict[int | None, Fraction]]:
    """The mean worth of a wager's result, from a position, for each state of the point.

    A position only ever moves on, so positions recurse. The point goes round, so it is solved for.
    """
    points = (None, *mechanic.points) if mechanic.follows_point else (None,)

    @cache
    def from_position(position: Position) -> dict[int | None, Fraction]:
        equations = []
        for point in points:
            row = [Fraction(_WAYS * (other == point)) for other in points] + [Fraction()]
            for low, high, ways in THROWS:
                outcome = mechanic.decide(position, point, low, high)
                following = next_point(point, low + high, mechanic.points) if mechanic.follows_point else None
                if outcome is None:
                    row[points.index(following)] -= ways
                elif outcome.fate is Fate.MOVES:
                    moved = position._replace(number=outcome.number or position.number, progress=outcome.progress)
                    row[-1] += ways * from_position(moved)[following]
                else:
                    row[-1] += ways * worth(outcome)
            equations.append(row)
        return dict(zip(points, _solve(equations), strict=True))

    return from_position


def _solve(rows: list[list[Fraction]]) -> list[Fraction]:
    """Gauss-Jordan in exact fractions. No pivot is 0, as every wager is decided in the end."""
    for place in range(len(rows)):
        pivot = [cell / rows[place][place] for cell in rows[place]]
        rows = [[cell - row[place] * by for cell, by in zip(row, pivot, strict=True)] for row in rows]
        rows[place] = pivot
    return [row[-1] for row in rows]
