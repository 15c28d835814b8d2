"""The roulette cloth."""

from collections.abc import Sequence

from games.game.cloth import Area, Cloth, Display, Plan, Position
from games.log.events import Event
from games.roulette.layout import OUTSIDE
from games.roulette.wheel import pocket_name

_PLAN = Plan(
    width=720,
    height=200,
    areas={"inside": Area(10, 10, 280, 180, "INSIDE"), "outside": Area(430, 10, 280, 180, "OUTSIDE")},
    area_of=lambda wager, number: "outside" if wager in OUTSIDE else "inside",
    result_at=Position(305, 70),
)


def _display(rows: Sequence[Event]) -> Display:
    pocket = rows[0].number
    return Display("No spin") if pocket is None else Display(pocket_name(pocket), pocket_name(pocket))


CLOTH = Cloth(plan=lambda book: _PLAN, display=_display)
