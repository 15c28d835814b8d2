"""The sic bo layout, as most tables print it. It has a box, with its price, for each spot that the rulebook offers."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from games.game.cloth import Area, Cloth, Display, Plan, Position, Room, Target, Winning
from games.log.events import Event
from games.rulebooks.model import Rulebook
from games.sic_bo.spots import SHAPES, faces_of, spelled
from games.sic_bo.throws import FACES, Faces, dice_of, sighting_of
from games.sic_bo.vocabulary import VOCABULARY
from games.sic_bo.wagers.mechanics import ANY, DIFFERENT, MECHANICS, PAIR, TOTALS
from games.sic_bo.wagers.pay_table import pay_table_of
from games.table.outcomes import Fate

_MARGIN = 10
_WIDTH = 1050  # inside the margins; 14 totals, 15 combinations and 6 faces each divide it
_TOP = 72  # above it lie the dice that were thrown
_SIDE_WIDTH = 150  # of Small and of Big
_DOUBLE_WIDTH = 64
_TRIPLE_WIDTH = 122
_ROW = 96
_TRIPLE_HEIGHT = 84
_HEAD_HEIGHT = 3 * _TRIPLE_HEIGHT
_PRINT_ABOVE = 30  # of a box, what its dice or label take
_PRINT_BELOW = 18  # and its price
_THREE_FACES_IN_A_ROW = 10

_ELSEWHERE = "elsewhere"  # the area of a wager that has no box


class _Box(NamedTuple):
    wager: str
    number: int | None
    x: int
    y: int
    width: int
    height: int

    @property
    def key(self) -> str:
        return _key(self.wager, self.number)

    @property
    def room(self) -> Room:
        return Room(self.width - 6, self.height - _PRINT_ABOVE - _PRINT_BELOW)

    @property
    def point(self) -> Position:
        return Position(self.x + self.width // 2, self.y + _PRINT_ABOVE + self.room.height // 2)


def _key(wager: str, number: int | None) -> str:
    return f"{wager}:{number}"


@lru_cache(maxsize=32)
def _plan(book: Rulebook) -> Plan:
    pay_table = pay_table_of(book)
    boxes = {box.key: box for box in _boxes(book) if _is_offered(book, box.wager)}
    areas = {key: _area(book, box) for key, box in boxes.items()}
    areas[_ELSEWHERE] = _corner(book)
    judged = {
        pay_table.terms[box.wager].spot(box.number): key for key, box in boxes.items() if box.wager in pay_table.terms
    }

    def area_of(wager: str, number: int | None) -> str:
        key = _key(wager, number)
        return key if key in boxes else _ELSEWHERE

    def points_of(wager: str, number: int | None) -> list[Position]:
        box = boxes.get(_key(wager, number))
        return [box.point] if box else []

    def winning(rows: Sequence[Event]) -> Winning:
        """The boxes that the table lights up."""
        if rows[0].kind != "roll":
            return Winning()
        outcomes = pay_table.outcomes(sighting_of(rows[0]), list(judged))
        lit = [key for spot, key in judged.items() if outcomes[spot].fate is Fate.WINS]
        return Winning(areas=lit, points=[boxes[key].point for key in lit])

    return Plan(
        width=_WIDTH + 2 * _MARGIN,
        height=max(area.y + area.height for area in areas.values()) + _MARGIN,
        areas=areas,
        area_of=area_of,
        result_at=Position(_MARGIN + _WIDTH // 2 - 85, _MARGIN),
        points_of=points_of,
        winning=winning,
        targets=[Target(*box) for box in boxes.values()],
        rooms={box.point: box.room for box in boxes.values()},
    )


def _corner(book: Rulebook) -> Area:
    """It holds the house's own wagers, or else the name of the game."""
    corner = Area(_MARGIN, _MARGIN, _SIDE_WIDTH + 3 * _DOUBLE_WIDTH, _TOP - _MARGIN, "OTHER WAGERS")
    if any(name not in MECHANICS for name in book.wagers):
        return corner
    return corner._replace(label="SIC BO", has_large_label=True, note="Small, Big, Odd and Even lose on a triple")


def _is_offered(book: Rulebook, wager: str) -> bool:
    return wager in book.wagers and wager not in book.wagers_withdrawn


def _boxes(book: Rulebook) -> Iterator[_Box]:
    yield from _head(book)
    y = _TOP + _HEAD_HEIGHT
    for wager, numbers in _rows():
        if not _is_offered(book, wager):
            continue
        width = _WIDTH // len(numbers)
        for column, number in enumerate(numbers):
            yield _Box(wager, number, _MARGIN + column * width, y, width, _ROW)
        y += _ROW


def _head(book: Rulebook) -> Iterator[_Box]:
    """Small and Big at the ends, then the doubles and the triples, with Any Triple in the middle."""
    right = _MARGIN + _WIDTH
    for side, parity, x in (("small", "odd", _MARGIN), ("big", "even", right - _SIDE_WIDTH)):
        height = _HEAD_HEIGHT - _ROW if _is_offered(book, parity) else _HEAD_HEIGHT
        yield _Box(side, None, x, _TOP, _SIDE_WIDTH, height)
        yield _Box(parity, None, x, _TOP + height, _SIDE_WIDTH, _ROW)

    middle = _MARGIN + (_WIDTH - _TRIPLE_WIDTH) // 2
    yield _Box("any_triple", None, middle, _TOP, _TRIPLE_WIDTH, _HEAD_HEIGHT)
    halves = (
        (FACES[:3], _MARGIN + _SIDE_WIDTH, middle - _TRIPLE_WIDTH),
        (FACES[3:], middle + 2 * _TRIPLE_WIDTH, middle + _TRIPLE_WIDTH),
    )
    for faces, doubles_x, triples_x in halves:
        for place, face in enumerate(faces):
            yield _Box("double", face, doubles_x + place * _DOUBLE_WIDTH, _TOP, _DOUBLE_WIDTH, _HEAD_HEIGHT)
            yield _Box("triple", face, triples_x, _TOP + place * _TRIPLE_HEIGHT, _TRIPLE_WIDTH, _TRIPLE_HEIGHT)


def _rows() -> Iterator[tuple[str, Sequence[int]]]:
    """Below the head, from the dealer's side to the players'."""
    yield "total", TOTALS
    pairs_first = sorted(SHAPES["three_faces"].numbers, key=lambda number: len(set(faces_of(number))))
    for start in range(0, len(pairs_first), _THREE_FACES_IN_A_ROW):
        yield "three_faces", pairs_first[start : start + _THREE_FACES_IN_A_ROW]
    yield "three_of_four", SHAPES["three_of_four"].numbers
    yield "combination", SHAPES["combination"].numbers
    yield "single", FACES


def _area(book: Rulebook, box: _Box) -> Area:
    return Area(
        box.x,
        box.y,
        box.width,
        box.height,
        label=_label(box),
        has_large_label=box.wager != "three_of_four",
        dice=_printed_dice(box),
        note=_small_print(book, box),
    )


def _label(box: _Box) -> str:
    if box.number:
        return spelled(box.number) if box.wager in SHAPES else str(box.number)
    return "TRIPLE" if box.wager == "any_triple" else VOCABULARY.title(box.wager).upper()


def _printed_dice(box: _Box) -> Faces:
    faces = faces_of(box.number or 0)
    times = {"single": 1, "double": 2, "triple": 3, "combination": 1, "three_faces": 1}
    return faces * times.get(box.wager, 0)


def _small_print(book: Rulebook, box: _Box) -> str:
    table = f"wagers.{box.wager}.pays"
    prices = [book.entry(table, key) for key in _price_keys(box)]
    odds = [price.text for price in prices if price]
    printed = ", ".join(odds)
    if all(text.endswith(" to 1") for text in odds):  # as 1, 2, 3 to 1
        printed = printed.replace(" to 1,", ",")
    wins_on = {"small": "4 to 10", "big": "11 to 17", "any_triple": "Any"}.get(box.wager)
    return f"{wins_on}: {printed}" if wins_on and printed else printed


def _price_keys(box: _Box) -> Sequence[object]:
    if box.wager == "single":
        return MECHANICS["single"].keys
    if box.wager == "three_faces":
        has_a_pair = len(set(faces_of(box.number or 0))) == 2
        return [PAIR if has_a_pair else DIFFERENT]
    return [box.number if box.wager == "total" else ANY]


def _display(rows: Sequence[Event]) -> Display:
    throw = rows[0]
    if throw.kind != "roll":
        return Display("No roll")
    dice = dice_of(throw)
    faces = tuple(face or 0 for face in dice) if any(dice) else ()
    if throw.total is None:
        return Display("Not seen", "total not known", faces)
    return Display(f"Total {throw.total}", str(throw.total), faces)


CLOTH = Cloth(plan=_plan, display=_display, rounds_stand_alone=True)
