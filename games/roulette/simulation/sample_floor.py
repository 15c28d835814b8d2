"""The demo's roulette tables."""

from games.game.sample_floor import CrookedList, SampleFloor, SampleTable
from games.roulette.wheel import WHEELS

_WORN_ARC = (21, 2, 25, 17, 34, 6, 27)

SAMPLE_FLOOR = SampleFloor(
    tables=(SampleTable(1, "North"),),
    rounds=24,
    players=4,
    crooked_list=CrookedList(
        table=SampleTable(2, "North"),
        weights=tuple(2 if pocket in _WORN_ARC else 1 for pocket in WHEELS[1]),
        rounds=500,
    ),
)
