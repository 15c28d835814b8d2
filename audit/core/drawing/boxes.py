"""Players' boxes, each with its hands above its chips. The first is on the right, at the dealer's left hand."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

from audit.core.drawing.hands import CARD_HEIGHT, LaidHand, box_name, laid_hand
from games.game.cloth import Area, Boxes, Position
from games.game.deal import Deal, ShownHand
from games.log.vocabulary import player_key
from games.trace import Chips

_MARGIN = 8
_COLUMN = 128  # of one hand, with its margins
_EMPTY_COLUMN = 64
_PADDING = 5
_MOST_COLUMNS = 10  # in a row; any more would be too small to read
_STACK_WIDTH = 90
_STACK_HEIGHT = 25
_NAME_HEIGHT = 22
_LEAST_ABOVE = CARD_HEIGHT + 48  # for a hand with a total and a note, so that boxes stay put from round to round
_BOW = 26  # by which the boxes at the ends lie nearer the dealer
_LETTER = 9
_LARGEST = 1.15
_LARGEST_ALONE = 1.45  # where other players' boxes are left out


class LaidBox(NamedTuple):
    player: str
    area: Area
    scale: float
    hands: list[LaidHand]
    chips: list[tuple[Chips, Position]]

    @property
    def key(self) -> str:
        return player_key(self.player)

    @property
    def is_empty(self) -> bool:
        return not (self.hands or self.chips)

    @property
    def name_transform(self) -> str:
        area = self.area
        return f"translate({area.x + area.width // 2} {area.y + area.height}) scale({self.scale:.2f})"


@dataclass(frozen=True)
class _Box:
    player: str
    hands: list[LaidHand]
    chips: list[Chips]

    @property
    def width(self) -> int:
        if not (self.hands or self.chips):
            return _EMPTY_COLUMN
        return _COLUMN * max(1, len(self.hands))


def laid_boxes(boxes: Boxes, width: int, deal: Deal, chips: Sequence[Chips], lit_line: int | None) -> list[LaidBox]:
    rows = _in_rows(_in_order(boxes, deal, chips, lit_line))
    if not rows:
        return []
    widest = max(sum(box.width for box in row) for row in rows)
    scale = min(_LARGEST_ALONE if deal.is_partial else _LARGEST, (width - 2 * _MARGIN) / widest)
    laid: list[LaidBox] = []
    top = boxes.top
    for row in rows:
        laid += _laid_row(row, width, top, scale)
        top = foot_of(laid)
    return laid


def foot_of(boxes: Sequence[LaidBox]) -> int:
    return max((box.area.y + box.area.height + 2 * _MARGIN for box in boxes), default=0)


def _in_order(boxes: Boxes, deal: Deal, chips: Sequence[Chips], lit_line: int | None) -> list[_Box]:
    """The empty boxes are drawn too, where players are named by their boxes and there is room."""
    hands_of: dict[str, list[ShownHand]] = defaultdict(list)
    for hand in deal.hands:
        if hand.player:
            hands_of[player_key(hand.player)].append(hand)
    chips_of: dict[str, list[Chips]] = defaultdict(list)
    for lying in chips:
        chips_of[player_key(lying.player)].append(lying)

    players = {key: hands[0].player for key, hands in hands_of.items()}
    players |= {key: lying[0].player for key, lying in chips_of.items()}
    printed = {player_key(str(number)): str(number) for number in range(1, boxes.printed + 1)}
    columns = sum(max(1, len(hands_of[key])) for key in players)
    if not deal.is_partial and players.keys() <= printed.keys() and columns <= boxes.printed:
        players = printed | players

    in_order = []
    for key in sorted(players, key=lambda key: (len(key), key)):
        hands = [laid_hand(hand, _COLUMN - 2 * _PADDING, lit_line) for hand in hands_of[key]]
        in_order.append(_Box(players[key], hands, chips_of[key]))
    return in_order


def _in_rows(boxes: Sequence[_Box]) -> list[list[_Box]]:
    """As few as will hold them, of about one length."""
    if not boxes:
        return []
    whole = sum(box.width for box in boxes)
    share = whole / ceil(whole / (_COLUMN * _MOST_COLUMNS))
    rows = defaultdict(list)
    before = 0
    for box in boxes:
        rows[(before + box.width / 2) // share].append(box)
        before += box.width
    return list(rows.values())


def _laid_row(row: Sequence[_Box], width: int, top: int, scale: float) -> Iterator[LaidBox]:
    above = max([_LEAST_ABOVE, *(hand.height for box in row for hand in box.hands)]) + _PADDING
    most_stacks = max(1, *(len(box.chips) for box in row))
    height = _PADDING + most_stacks * _STACK_HEIGHT + _NAME_HEIGHT
    gap = min(3.0 * _MARGIN, (width - 2 * _MARGIN - scale * sum(box.width for box in row)) / len(row))
    right = (width + sum(scale * box.width + gap for box in row) - gap) / 2
    lefts = []
    for box in row:
        lefts.append(right - scale * box.width)
        right = lefts[-1] - gap
    offsets = [(left + scale * box.width / 2) / (width / 2) - 1 for box, left in zip(row, lefts, strict=True)]
    furthest = max(offset**2 for offset in offsets)
    for box, left, offset in zip(row, lefts, offsets, strict=True):
        corner = Position(round(left), round(top + _BOW * (furthest - offset**2)))
        yield _laid_box(box, corner, above, height, scale)


def _laid_box(box: _Box, corner: Position, above: int, height: int, scale: float) -> LaidBox:
    def at(x: float, y: float) -> Position:
        return Position(round(corner.x + scale * x), round(corner.y + scale * y))

    hands = []
    for place, hand in enumerate(box.hands, start=1):  # they too are played from the right
        hands.append(replace(hand, position=at(box.width - place * _COLUMN + _PADDING, 0), scale=scale))
    chips = []
    for place, lying in enumerate(box.chips):
        chips.append((lying, at((box.width - _STACK_WIDTH) / 2, above + _PADDING + 2 + place * _STACK_HEIGHT)))
    name = _shortened(box_name(box.player), (box.width - 2 * _PADDING) // _LETTER)
    area = Area(*at(_PADDING, above), round(scale * (box.width - 2 * _PADDING)), round(scale * height), name)
    return LaidBox(box.player, area, scale, hands, chips)


def _shortened(name: str, letters: int) -> str:
    return name if len(name) <= letters else name[: letters - 1] + "…"
