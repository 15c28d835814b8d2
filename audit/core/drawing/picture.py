"""Laying a scene's chips and markers out on its game's cloth."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from audit.core.drawing.card_table import CardTable, card_table
from audit.core.drawing.colours import colours_of
from audit.core.drawing.key import Key, key_of
from audit.core.drawing.piles import Bet, RoundChip, fate_in, piled, short_amount
from audit.core.drawing.result import Die, Result, result_of, row_of_dice
from audit.core.models import Finding
from games import Event, Rulebook
from games.game import Game
from games.game.cloth import IN_BOX, Area, Cloth, Plan, Position, Room, Winning
from games.game.deal import Deal
from games.log.vocabulary import DEALERS, is_seat, player_key
from games.registry import GAMES
from games.trace import Chips, Scene

# Of a stack at full size, with its margin.
_STACK_WIDTH = 94
_STACK_HEIGHT = 25
_INDENT = 4  # of the first stack in a row
_LABEL_HEIGHT = 16  # kept clear at the top of an area
_COLOURS = 7
_PRINTED_DIE = 27  # the width of one in an area, with its margin


class DrawnArea(NamedTuple):
    area: Area
    lit: bool
    has_won: bool = False

    @property
    def middle(self) -> int:
        return self.area.x + self.area.width // 2

    @property
    def baseline(self) -> int:
        """Of a large label."""
        return self.area.y + 26 + self.area.label_drop

    @property
    def foot(self) -> int:
        return self.area.y + self.area.height

    @property
    def dice(self) -> list[Die]:
        return row_of_dice(self.area.dice, _PRINTED_DIE)

    @property
    def dice_transform(self) -> str:
        """They are centred, and shrunk until they fit."""
        width = _PRINTED_DIE * len(self.area.dice) - 3
        scale = min(1.0, (self.area.width - 8) / width)
        return f"translate({self.middle - width * scale / 2:.1f} {self.area.y + 6}) scale({scale:.2f})"


class DrawnMarker(NamedTuple):
    name: str
    is_disc: bool
    on: bool
    position: Position


@dataclass(frozen=True)
class Stack:
    chips: Chips
    position: Position
    scale: str
    tag: str  # its button, or else what tells it from the other stacks in its area
    result: str
    lit: bool

    @property
    def seat(self) -> str:
        """The player, in three letters at most."""
        player = self.chips.player
        if player == DEALERS:
            return "tip"
        if is_seat(player):
            return player.removeprefix("seat-")[:3]
        return player[-3:]

    @property
    def colour(self) -> int:
        number = int(self.seat) if self.seat.isdecimal() else sum(self.chips.player.encode())
        return number % _COLOURS

    @property
    def amount(self) -> str:
        return short_amount(self.chips.stake)

    @property
    def has_long_amount(self) -> bool:
        room = 3 if self.tag else 4
        return len(self.amount) > room

    @property
    def fate(self) -> str:
        return fate_in(self.result)


@dataclass(frozen=True)
class Picture:
    plan: Plan
    state: str
    areas: list[DrawnArea]
    markers: list[DrawnMarker]
    stacks: list[Stack]
    result: Result | None
    round_chips: list[RoundChip]
    key: Key  # to the round chips
    dolly: Position | None
    missing: list[Area]  # where the chips of a finding would lie, if they were there
    wagers: int
    cards: CardTable | None = None
    lit_box: str | None = None  # by its key

    @property
    def height(self) -> int:
        return self.cards.height if self.cards else self.plan.height + self.key.height

    @property
    def chips_in_order(self) -> list[RoundChip]:
        """As they are painted: a lit chip goes down first, so that its ring hides no neighbour."""
        return sorted(self.round_chips + self.key.close_ups, key=lambda chip: not chip.bet.lit)

    @property
    def outlined(self) -> list[Area]:
        return [shown.area for shown in self.areas if shown.has_won]


def picture(
    book: Rulebook,
    scene: Scene,
    round_rows: Sequence[Event],
    results: Mapping[tuple[str, str], str],
    lit: Finding | None,
    *,
    cleared: bool = False,
) -> Picture:
    """``results`` gives what the round meant, by player and wager label. ``lit`` is the finding to point out.

    A table that is ``cleared`` has been settled: its chips are the next round's, so nothing is marked as having won.
    """
    game = GAMES[book.game]
    plan = _plan_of(game.cloth, book)

    result = result_of(game, round_rows, scene.deal)
    winning = plan.winning(round_rows) if result and not cleared else Winning()
    if scene.deal:
        winning = Winning(scene.deal.winning_areas)

    # Shorter names first, so that seat 2 comes before seat 10.
    in_seat_order = sorted(scene.chips, key=lambda chips: (len(chips.player), chips.player, chips.wager))
    bets = []
    by_area = defaultdict(list)
    for chips in in_seat_order:
        points = plan.points_of(chips.wager, chips.number)
        if points:
            bets.append(Bet(chips, points, results.get((chips.player, chips.label), ""), is_about(lit, chips)))
        else:
            by_area[plan.area_of(chips.wager, chips.number)].append(chips)
    for chips in scene.late:
        points = plan.points_of(chips.wager, chips.number)
        if points:
            bets.append(Bet(chips, points, "", _is_about_late(lit, chips)))

    cards = None
    if game.cloth.deal:
        in_boxes = sorted(by_area.pop(IN_BOX, []), key=lambda chips: game.cloth.tag(chips.wager, chips.number))
        cards = card_table(plan, scene.deal or Deal(), in_boxes, lit.line if lit else None)

    stacks = []
    lit_areas = set()
    for key, chips, position, scale in _places(plan, by_area, cards):
        stack = Stack(
            chips=chips,
            position=position,
            scale=f"{scale:.2f}",
            tag=chips.button.upper() if chips.button else game.cloth.tag(chips.wager, chips.number),
            result=results.get((chips.player, chips.label), ""),
            lit=is_about(lit, chips),
        )
        stacks.append(stack)
        if stack.lit:
            lit_areas.add(key)

    missing: list[Area] = []
    if lit and lit.wager and not lit_areas and not any(bet.lit for bet in bets):  # the wager that should be there
        number = _number_of(lit, round_rows, game)
        missing = [_around(point, plan) for point in dict.fromkeys(plan.points_of(lit.wager, number))]
        if not missing:
            lit_areas.add(plan.area_of(lit.wager, number))

    colours = colours_of(list(dict.fromkeys(bet.chips.player for bet in bets)))
    round_chips = piled(bets, colours, plan, winning)
    return Picture(
        plan=plan,
        state=scene.state,
        areas=[DrawnArea(area, key in lit_areas, key in winning.areas) for key, area in plan.areas.items()],
        markers=list(_markers(plan, scene)),
        stacks=stacks,
        result=result,
        round_chips=round_chips,
        key=key_of(round_chips, colours, plan),
        dolly=winning.dolly,
        missing=missing,
        wagers=len(scene.chips),
        cards=cards,
        lit_box=player_key(lit.player) if lit and lit.player and IN_BOX in lit_areas else None,
    )


def _places(
    plan: Plan, by_area: Mapping[str, Sequence[Chips]], cards: CardTable | None
) -> Iterator[tuple[str, Chips, Position, float]]:
    """Each stack, with the key of its area, its position and its scale."""
    for key, lying in by_area.items():
        area = plan.areas[key]
        scale = _scale(area, len(lying))
        for index, chips in enumerate(lying):
            yield key, chips, _position(area, scale, index), scale
    for box in cards.boxes if cards else ():
        for chips, position in box.chips:
            yield IN_BOX, chips, position, box.scale


def is_about(finding: Finding | None, chips: Chips) -> bool:
    return finding is not None and finding.player == chips.player and chips.label in finding.wagers


def _is_about_late(finding: Finding | None, chips: Chips) -> bool:
    """What a late bet was paid is in a difference that names only the wagers that were there in time."""
    return finding is not None and finding.player == chips.player and (finding.effect > 0 or is_about(finding, chips))


@lru_cache(maxsize=16)
def _plan_of(cloth: Cloth, book: Rulebook) -> Plan:
    return cloth.plan(book)


def _number_of(finding: Finding, rows: Sequence[Event], game: Game) -> int | None:
    """A finding keeps a spot as text. The cloth needs it as the log's rows have it."""
    if not finding.spot:
        return finding.number
    numbers = (row.number for row in rows if row.wager == finding.wager)
    spot_shown = game.vocabulary.spot_shown
    return next((number for number in numbers if spot_shown(finding.wager or "", number) == finding.spot), None)


def _around(point: Position, plan: Plan) -> Area:
    """The whole spot, so that it is not taken for a ring on another player's chip."""
    width, height = plan.rooms.get(point, Room())
    return Area(point.x - width // 2 - 3, point.y - height // 2, width + 6, height, "")


def _markers(plan: Plan, scene: Scene) -> Iterator[DrawnMarker]:
    for name, marker in plan.markers.items():
        number = scene.numbers.get(name)
        if number in marker.positions:
            yield DrawnMarker(name, marker.is_disc, name in scene.numbers, marker.positions[number])


def _scale(area: Area, stacks: int) -> float:
    """They are shrunk until they fit."""
    scale = min(1.0, (area.width - _INDENT) / _STACK_WIDTH)
    while _columns(area, scale) * _rows(area, scale) < stacks:
        scale *= 0.95
    return scale


def _columns(area: Area, scale: float) -> int:
    return max(1, int((area.width - _INDENT) / (_STACK_WIDTH * scale)))


def _rows(area: Area, scale: float) -> int:
    return int((area.height - _LABEL_HEIGHT) / (_STACK_HEIGHT * scale))


def _position(area: Area, scale: float, index: int) -> Position:
    """Rows fill from the bottom up."""
    row, column = divmod(index, _columns(area, scale))
    x = area.x + _INDENT + int(column * _STACK_WIDTH * scale)
    y = area.y + area.height - 1 - int((row + 1) * _STACK_HEIGHT * scale)
    return Position(x, y)
