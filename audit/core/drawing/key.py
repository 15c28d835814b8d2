"""The key under a cloth: whose chips are whose, and the stakes for which a crowded spot has no room."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from audit.core.drawing.colours import Colour
from audit.core.drawing.piles import WHOLE, RoundChip
from games.game.cloth import Plan, Position
from games.log.vocabulary import is_seat

_MARGIN = 14
_LETTER = 10  # about the width of one
_GAP = 24
_SWATCH = 34
_LINE_OF_NAMES = 34
_LINE_OF_CHIPS = 56
_CHIP = WHOLE.width + 6
_LONGEST_NAME = 24


class Entry(NamedTuple):
    colour: Colour
    name: str
    position: Position  # of the middle of its swatch


class Heading(NamedTuple):
    text: str
    position: Position


class Key(NamedTuple):
    entries: list[Entry]
    headings: list[Heading]  # of the crowded spots
    close_ups: list[RoundChip]  # their chips again, at full size
    height: int
    has_spread_bets: bool
    buttons: list[str]


class _Lines:
    """Sets things side by side, and starts a new line when one is full."""

    def __init__(self, top: int, width: int, line_height: int) -> None:
        self.foot = top
        self._width = width
        self._line_height = line_height
        self._x = width  # so that the first thing starts a line

    def make_room(self, width: int) -> None:
        if self._x + width > self._width - _MARGIN:
            self._x = _MARGIN
            self.foot += self._line_height

    def take(self, width: int) -> Position:
        """The middle of its left edge."""
        self.make_room(width)
        start = Position(self._x, self.foot - self._line_height // 2)
        self._x += width
        return start

    def skip(self, width: int) -> None:
        self._x += width


def key_of(chips: Sequence[RoundChip], colours: Mapping[str, Colour], plan: Plan) -> Key:
    names = _Lines(plan.height - 4, plan.width, _LINE_OF_NAMES)
    entries = []
    for player, colour in colours.items():
        name = _name(player)
        x, y = names.take(_SWATCH + _LETTER * len(name) + _GAP)
        entries.append(Entry(colour, name, Position(x + 14, y)))

    spots = _Lines(names.foot, plan.width, _LINE_OF_CHIPS)
    headings = []
    close_ups = []
    for pile in _crowded(chips):
        text = _spot_name(pile)
        width = _LETTER * len(text)
        spots.make_room(width + _CHIP * len(pile))
        headings.append(Heading(text, spots.take(width)))
        for chip in pile:
            x, y = spots.take(_CHIP)
            close_ups.append(chip.whole_at(Position(x + _CHIP // 2, y)))
        spots.skip(_GAP)

    return Key(
        entries=entries,
        headings=headings,
        close_ups=close_ups,
        height=spots.foot + 8 - plan.height if entries else 0,
        has_spread_bets=any(chip.bet.is_spread for chip in chips),
        buttons=sorted({chip.bet.chips.button for chip in chips if chip.bet.chips.button}),
    )


def _name(player: str) -> str:
    name = f"seat {player.removeprefix('seat-')}" if is_seat(player) else player
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def _crowded(chips: Sequence[RoundChip]) -> list[list[RoundChip]]:
    """Those that won come first."""
    piles = defaultdict(list)
    for chip in chips:
        if not chip.shows_stake:
            piles[chip.point].append(chip)
    return sorted(piles.values(), key=lambda pile: (pile[0].fate != "wins", pile[0].point))


def _spot_name(pile: Sequence[RoundChip]) -> str:
    labels = {chip.bet.chips.label for chip in pile if not chip.bet.is_spread}
    if not labels:
        return f"A spot of {pile[0].bet.chips.label}"
    return labels.pop() if len(labels) == 1 else "Other"
