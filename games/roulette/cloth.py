"""The roulette cloth, with the zeros on the left and the outside wagers along the foot."""

from collections.abc import Mapping, Sequence
from functools import partial

from games.game.cloth import Area, Cloth, Colour, Display, Plan, Position, Room, Target, Winning
from games.log.events import Event
from games.roulette.call_bets import chips_of, wagers_of
from games.roulette.layout import OUTSIDE, Chip, spots_of
from games.roulette.wheel import DOUBLE_ZERO, NUMBERS, RED, TRIPLE_ZERO, ZEROS, Pocket, pocket_name, zeros_of
from games.rulebooks.model import Rulebook

_MARGIN = 10
_TOP = 60  # of the numbers. Above them are the result and the call bets.
_WIDE = 84  # a number's box
_HIGH = 144
_FOOT = _TOP + 3 * _HIGH
_DOZEN_HIGH = 104
_EVEN_MONEY_HIGH = 82
_CALL_BET_WIDE = 180
# In a box, the numeral stands above the chips, so that a full layout hides no number.
_NUMERAL_DROP = 26
_CHIP_DROP = 86
_LINE = 32  # the width of a line, to a finger
_OTHER = "other"

_EVEN_MONEY: dict[str, tuple[str, Colour]] = {
    "low": ("1 to 18", ""),
    "even": ("EVEN", ""),
    "red": ("RED", "red"),
    "black": ("BLACK", "black"),
    "odd": ("ODD", ""),
    "high": ("19 to 36", ""),
}
_DOZENS = ("1st 12", "2nd 12", "3rd 12")
_SECTIONS = {"zero_game": "Zero game", "voisins": "Voisins", "orphelins": "Orphelins", "tiers": "Tiers"}


def _plan(book: Rulebook) -> Plan:
    zeros = zeros_of(book)
    left = _MARGIN + _WIDE * (2 if zeros == 3 else 1)
    right = left + 12 * _WIDE
    boxes = _zero_boxes(zeros, left) | {number: _number_box(number, left) for number in NUMBERS}
    outside = _outside_areas(left)
    sections = _section_areas(book, right)
    other = Area(right + 6, _FOOT + 6, _WIDE - 6, _DOZEN_HIGH + _EVEN_MONEY_HIGH - 6, "Other")

    inside = {chip: pockets for chip, pockets in spots_of(zeros).items() if chip.wager not in OUTSIDE}
    points = {chip: _inside_point(pockets, boxes) for chip, pockets in inside.items()}
    rooms = _between_the_zeros(zeros, left)
    for chip, area in (*outside.items(), (Chip(_OTHER), other)):
        point, room = _under_the_label(area)
        points[chip] = point
        rooms[point] = room

    by_chip = {Chip("straight", pocket): box for pocket, box in boxes.items()} | outside | sections
    areas = {_key(chip): area for chip, area in by_chip.items()} | {_OTHER: other}
    on_lines = [chip for chip in inside if chip.wager != "straight"]
    return Plan(
        width=right + _WIDE + _MARGIN,
        height=other.y + other.height + _MARGIN,
        areas=areas,
        area_of=partial(_area_of, zeros, areas),
        result_at=Position(left + 20, 4),
        points_of=partial(_points_of, zeros, points),
        winning=partial(_winning, zeros, boxes, points),
        targets=_box_targets(by_chip) + _line_targets(on_lines, points, left),
        rooms=rooms,
    )


def _key(chip: Chip) -> str:
    return chip.wager if chip.number is None else f"{chip.wager}:{chip.number}"


def _colour(pocket: Pocket) -> Colour:
    if pocket in ZEROS:
        return "green"
    return "red" if pocket in RED else "black"


def _number_box(number: Pocket, left: int) -> Area:
    street, column = divmod(number - 1, 3)
    return _box(number, left + street * _WIDE, _FOOT - (column + 1) * _HIGH, _HIGH)


def _zero_boxes(zeros: int, left: int) -> dict[Pocket, Area]:
    x = left - _WIDE
    whole = 3 * _HIGH
    half = whole // 2
    if zeros == 1:
        return {0: _box(0, x, _TOP, whole)}
    boxes = {0: _box(0, x, _TOP + half, half), DOUBLE_ZERO: _box(DOUBLE_ZERO, x, _TOP, half)}
    if zeros == 3:
        boxes[TRIPLE_ZERO] = _box(TRIPLE_ZERO, x - _WIDE, _TOP, whole)
    return boxes


def _box(pocket: Pocket, x: int, y: int, height: int) -> Area:
    drop = _NUMERAL_DROP + (height - _HIGH) // 2
    return Area(x, y, _WIDE, height, pocket_name(pocket), has_large_label=True, colour=_colour(pocket), label_drop=drop)


def _outside_areas(left: int) -> dict[Chip, Area]:
    areas = {}
    for third, label in enumerate(_DOZENS):
        column = Area(left + 12 * _WIDE, _FOOT - (third + 1) * _HIGH, _WIDE, _HIGH, "2 to 1", has_large_label=True)
        dozen = Area(left + third * 4 * _WIDE, _FOOT, 4 * _WIDE, _DOZEN_HIGH, label, has_large_label=True)
        areas[Chip("column", third + 1)] = column
        areas[Chip("dozen", third + 1)] = dozen._replace(label_drop=_NUMERAL_DROP)  # clear of the streets' chips
    for place, (name, (label, colour)) in enumerate(_EVEN_MONEY.items()):
        x = left + place * 2 * _WIDE
        y = _FOOT + _DOZEN_HIGH
        areas[Chip(name)] = Area(x, y, 2 * _WIDE, _EVEN_MONEY_HIGH, label, has_large_label=True, colour=colour)
    return areas


def _section_areas(book: Rulebook, right: int) -> dict[Chip, Area]:
    """They name the call bets that the table takes. Their chips lie on the numbers."""
    offered = [name for name in _SECTIONS if name in book.wagers and name not in book.wagers_withdrawn]
    on_this_wheel = [name for name in offered if Chip(name) in wagers_of(zeros_of(book))]
    left = right - len(on_this_wheel) * _CALL_BET_WIDE
    return {
        Chip(name): Area(left + place * _CALL_BET_WIDE, _MARGIN, _CALL_BET_WIDE, 38, _SECTIONS[name], True)
        for place, name in enumerate(on_this_wheel)
    }


def _under_the_label(area: Area) -> tuple[Position, Room]:
    top = area.y + area.label_drop + 32
    room = Room(area.width - 6, area.y + area.height - top - 3)
    return Position(area.x + area.width // 2, top + room.height // 2), room


def _inside_point(pockets: frozenset[Pocket], boxes: Mapping[Pocket, Area]) -> Position:
    """Where the pockets' boxes meet. A chip on whole streets lies on their outer edge."""
    touched = [boxes[pocket] for pocket in pockets]
    west = max(box.x for box in touched)
    east = min(box.x + box.width for box in touched)
    north = max(box.y for box in touched)
    south = min(box.y + box.height for box in touched)
    x = (west + east) // 2
    if north > south:
        return Position(x, _FOOT)
    height = south - north
    if height < _HIGH:  # a line across, or the half of 2 that touches one of two zeros
        return Position(x, north + height // 2)
    return Position(x, north + (height - _HIGH) // 2 + _CHIP_DROP)


def _between_the_zeros(zeros: int, left: int) -> dict[Position, Room]:
    """Two zeros have five spots along the side of 2, where one has three."""
    if zeros == 1:
        return {}
    step = _HIGH // 4
    return {Position(left, _TOP + _HIGH + place * step): Room(height=step) for place in range(5)}


def _area_of(zeros: int, areas: Mapping[str, Area], wager: str, number: int | None) -> str:
    """A chip on a line has no area of its own, so it is given that of its lowest number."""
    chip = Chip(wager, number)
    if _key(chip) in areas:
        return _key(chip)
    chips = chips_of(wager, number, zeros)
    return _key(Chip("straight", min(spots_of(zeros)[chips[0]]))) if chips else _OTHER


def _points_of(zeros: int, points: Mapping[Chip, Position], wager: str, number: int | None) -> list[Position]:
    return [points[chip] for chip in chips_of(wager, number, zeros) or [Chip(_OTHER)]]


def _winning(
    zeros: int, boxes: Mapping[Pocket, Area], points: Mapping[Chip, Position], rows: Sequence[Event]
) -> Winning:
    pocket = _pocket_of(rows)
    if pocket is None or pocket not in boxes:
        return Winning()
    won = [chip for chip, pockets in spots_of(zeros).items() if pocket in pockets]
    return Winning({_key(chip) for chip in won}, _dolly_on(boxes[pocket]), {points[chip] for chip in won})


def _dolly_on(box: Area) -> Position:
    """Clear of the numeral and of every chip: beside the numeral, or above it in a zero's taller box."""
    numeral = box.y + box.label_drop + 17
    if box.height > _HIGH:
        return Position(box.x + box.width // 2, numeral - 34)
    return Position(box.x + box.width - 14, numeral)


def _box_targets(areas: Mapping[Chip, Area]) -> list[Target]:
    targets = []
    for (wager, number), area in areas.items():
        result = area.label if wager == "straight" else ""
        targets.append(Target(wager, number, area.x, area.y, area.width, area.height, result))
    return targets


def _line_targets(chips: Sequence[Chip], points: Mapping[Chip, Position], left: int) -> list[Target]:
    """A split or a street takes the length of its line, and the crossings then lie on top."""
    lines = []
    crossings = []
    for chip in chips:
        x, y = points[chip]
        is_on_a_line_down = (x - left) % _WIDE == 0
        if not is_on_a_line_down:
            lines.append(_target(chip, x, y, _WIDE, _LINE))
        elif chip.wager != "split":
            crossings.append(_target(chip, x, y, _LINE + 6, _LINE + 4))
        elif (y - _TOP) % _HIGH == _CHIP_DROP:
            lines.append(_target(chip, x, y - _CHIP_DROP + _HIGH // 2, _LINE, _HIGH))
        else:
            crossings.append(_target(chip, x, y, _LINE, _LINE + 4))
    return lines + crossings


def _target(chip: Chip, x: int, y: int, width: int, height: int) -> Target:
    return Target(chip.wager, chip.number, x - width // 2, y - height // 2, width, height)


def _pocket_of(rows: Sequence[Event]) -> Pocket | None:
    return rows[0].number if rows[0].kind == "spin" else None


def _display(rows: Sequence[Event]) -> Display:
    pocket = _pocket_of(rows)
    if pocket is None:
        return Display("No spin")
    name = pocket_name(pocket)
    colour = _colour(pocket)
    return Display(name if pocket in ZEROS else f"{name} {colour}", name, colour=colour)


CLOTH = Cloth(plan=_plan, display=_display, rounds_stand_alone=True)
