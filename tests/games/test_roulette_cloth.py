"""A chip on the roulette cloth touches just the numbers that it covers, and a click there means it."""

from itertools import combinations

import pytest

from games import load_rulebook
from games.game.cloth import Room
from games.roulette.cloth import CLOTH
from games.roulette.layout import OUTSIDE, spots_of
from games.roulette.wheel import WHEELS
from tests.logs import house

BOOKS = {
    1: load_rulebook("roulette-single-zero"),
    2: load_rulebook("roulette-double-zero"),
    3: house("play: {zeros: 3}\nwagers: {top_line: {offered: no}}", "roulette-double-zero"),
}


def holds(box, point):
    return box.x <= point.x <= box.x + box.width and box.y <= point.y <= box.y + box.height


@pytest.mark.parametrize("zeros", BOOKS)
def test_every_chip_lies_where_a_dealer_would_read_it(zeros):
    plan = CLOTH.plan(BOOKS[zeros])
    boxes = {pocket: plan.areas[plan.area_of("straight", pocket)] for pocket in WHEELS[zeros]}
    edge = boxes[1].y + boxes[1].height
    for chip, pockets in spots_of(zeros).items():
        (point,) = plan.points_of(*chip)
        touched = {pocket for pocket, box in boxes.items() if holds(box, point)}
        if chip.wager in OUTSIDE:
            assert holds(plan.areas[plan.area_of(*chip)], point)
        elif point.y == edge:  # it covers the whole of each street that it touches
            assert touched == {pocket for pocket in pockets if pocket == 0 or (pocket % 3 == 1 and pocket <= 36)}
        else:
            assert touched == pockets
        on_top = [target for target in plan.targets if holds(target, point)][-1]
        assert (on_top.wager, on_top.number) == chip


@pytest.mark.parametrize("zeros", BOOKS)
def test_the_piles_of_a_full_layout_do_not_overlap(zeros):
    plan = CLOTH.plan(BOOKS[zeros])
    points = [point for chip in spots_of(zeros) for point in plan.points_of(*chip)]
    rooms = [(point, plan.rooms.get(point, Room())) for point in points]
    for (one, its), (other, theirs) in combinations(rooms, 2):
        apart_across = 2 * abs(one.x - other.x) >= its.width + theirs.width
        apart_down = 2 * abs(one.y - other.y) >= its.height + theirs.height
        assert apart_across or apart_down, (one, other)


def test_a_wager_of_another_wheel_lies_off_the_numbers():
    plan = CLOTH.plan(BOOKS[2])
    (point,) = plan.points_of("voisins", None)
    assert holds(plan.areas["other"], point)
