"""The blackjack layout."""

from collections.abc import Sequence

from games.game.cloth import Area, Cloth, Display, Plan, Position
from games.log.events import Event

_PLAN = Plan(
    width=720,
    height=260,
    areas={"layout": Area(10, 70, 700, 180, "BLACKJACK")},
    area_of=lambda wager, number: "layout",
    result_at=Position(305, 10),
)


def _display(rows: Sequence[Event]) -> Display:
    return Display("Round", "round")


CLOTH = Cloth(plan=lambda book: _PLAN, display=_display, rounds_stand_alone=True)
