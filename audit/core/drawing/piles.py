"""Round chips, laid out around the points on which they lie."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

from audit.core.drawing.colours import Colour
from games.game.cloth import Plan, Position, Room, Winning
from games.money import Cents, format_money
from games.trace import Chips


class Form(NamedTuple):
    name: str
    width: int
    height: int
    least_scale: float  # any smaller, and the next form is easier to read


WHOLE = Form("whole", 42, 42, 0.8)  # seen from above, with its mark and stake
_EDGE = Form("edge", 42, 18, 0.95)  # seen from the side, with its mark and stake
_MARK = Form("mark", 21, 18, 0)  # with its mark alone

_FIGURE_WIDTH = 0.6  # of a figure, for each unit of the type's size


class Bet(NamedTuple):
    chips: Chips
    points: Sequence[Position]
    result: str
    lit: bool

    @property
    def is_spread(self) -> bool:
        return len(self.points) > 1


class _Share(NamedTuple):
    """The part of a bet that lies on one point."""

    bet: Bet
    stake: Cents | None
    fate: str


@dataclass(frozen=True)
class RoundChip:
    bet: Bet
    colour: Colour
    amount: str
    fate: str
    form: str
    point: Position
    position: Position  # of its middle
    scale: str

    @property
    def title(self) -> str:
        chips = self.bet.chips
        parts = [f"{chips.player}: {chips.label}", short_amount(chips.stake), chips.button, self.bet.result]
        return ", ".join(part for part in parts if part)

    @property
    def shows_stake(self) -> bool:
        return self.form != _MARK.name

    def whole_at(self, position: Position) -> "RoundChip":
        return replace(self, form=WHOLE.name, position=position, scale="1")

    @property
    def amount_size(self) -> str:
        """Of its type, which shrinks until the amount fits."""
        room, usual = (33, 15) if self.form == WHOLE.name else (24, 14)
        return f"{min(usual, room / (_FIGURE_WIDTH * len(self.amount))):.1f}"


def short_amount(stake: Cents | None) -> str:
    return "?" if stake is None else format_money(stake).removesuffix(".00")


def fate_in(result: str) -> str:
    """Of ``loses, and is kept up``, the part by which it is drawn."""
    return re.split("[,;]", result)[0]


def piled(bets: Sequence[Bet], colours: Mapping[str, Colour], plan: Plan, winning: Winning) -> list[RoundChip]:
    by_point = defaultdict(list)
    for bet in bets:
        for point, share in _shares(bet, winning):
            by_point[point].append(share)

    drawn = []
    for point, shares in by_point.items():
        form, columns, scale = _arrangement(len(shares), plan.rooms.get(point, Room()))
        positions = _positions(point, len(shares), columns, form.width * scale, form.height * scale)
        for share, position in zip(shares, positions, strict=True):
            colour = colours[share.bet.chips.player]
            amount = short_amount(share.stake).replace(",", "")
            drawn.append(RoundChip(share.bet, colour, amount, share.fate, form.name, point, position, f"{scale:.2f}"))
    return drawn


def _shares(bet: Bet, winning: Winning) -> Iterator[tuple[Position, _Share]]:
    """A stake that cannot be shared equally has no known amount on any point."""
    stake = bet.chips.stake
    pieces = len(bet.points)
    piece = None if stake is None or stake % pieces else stake // pieces
    fate = fate_in(bet.result)
    is_mixed = bet.is_spread and fate == "wins"
    for point, held in Counter(bet.points).items():
        own_fate = "loses" if is_mixed and point not in winning.points else fate
        yield point, _Share(bet, None if piece is None else piece * held, own_fate)


def _arrangement(chips: int, room: Room) -> tuple[Form, int, float]:
    """The fullest form that can be read, how many lie across, and their scale."""
    for form in (WHOLE, _EDGE, _MARK):
        scales = {columns: _scale(form, chips, columns, room) for columns in range(chips, 0, -1)}
        columns = max(scales, key=scales.__getitem__)
        if scales[columns] >= form.least_scale:
            break
    return form, columns, scales[columns]


def _scale(form: Form, chips: int, columns: int, room: Room) -> float:
    rows = ceil(chips / columns)
    return min(1.0, room.width / (columns * form.width), room.height / (rows * form.height))


def _positions(point: Position, chips: int, columns: int, width: float, height: float) -> Iterator[Position]:
    rows = ceil(chips / columns)
    for index in range(chips):
        row, column = divmod(index, columns)
        in_row = min(columns, chips - row * columns)
        x = point.x + (column - (in_row - 1) / 2) * width
        y = point.y + (row - (rows - 1) / 2) * height
        yield Position(round(x), round(y))
