"""The key under a cloth, which says whose chips are whose."""

from collections.abc import Sequence
from typing import NamedTuple

from audit.core.drawing.colours import Colour, colours_of
from audit.core.drawing.piles import Bet
from games.game.cloth import Plan, Position

_MARGIN = 26
_LINE = 34
_LETTER = 10  # about the width of one
_BESIDE_A_NAME = 52  # its chip, and the space before the next
_LONGEST_NAME = 24


class Entry(NamedTuple):
    colour: Colour
    name: str
    position: Position


class Key(NamedTuple):
    colours: dict[str, Colour]  # by player
    entries: list[Entry]
    height: int
    has_spread_bets: bool
    buttons: list[str]


def key_of(bets: Sequence[Bet], plan: Plan) -> Key:
    colours = colours_of(list(dict.fromkeys(bet.chips.player for bet in bets)))
    entries = []
    x = _MARGIN
    line = 0
    for player, colour in colours.items():
        name = _cut(player)
        width = _BESIDE_A_NAME + _LETTER * len(name)
        if x + width > plan.width:
            x = _MARGIN
            line += 1
        entries.append(Entry(colour, name, Position(x, plan.height + line * _LINE + 12)))
        x += width
    return Key(
        colours=colours,
        entries=entries,
        height=(line + 1) * _LINE + 4 if entries else 0,
        has_spread_bets=any(bet.is_spread for bet in bets),
        buttons=sorted({bet.chips.button for bet in bets if bet.chips.button}),
    )


def _cut(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
