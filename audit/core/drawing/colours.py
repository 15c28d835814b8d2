"""A colour of chips for each player, and a mark that says the same without colour."""

from collections.abc import Container, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from games.log.vocabulary import DEALERS, is_seat

_DARK = "#111"
_LIGHT = "#fff"

# The chip and the ink of its mark. Orange is last, since it also points out a finding.
_PALETTE = {
    "blue": ("#2563c9", _LIGHT),
    "yellow": ("#ffd93b", _DARK),
    "purple": ("#7b3fb5", _LIGHT),
    "turquoise": ("#5fdde5", _DARK),
    "pink": ("#ff9ecb", _DARK),
    "brown": ("#7d4e24", _LIGHT),
    "green": ("#9ad94a", _DARK),
    "white": ("#f4f1e8", _DARK),
    "red": ("#d92b20", _LIGHT),
    "grey": ("#66727a", _LIGHT),
    "black": ("#000", _LIGHT),
    "orange": ("#ffb066", _DARK),
}
_NAMES = list(_PALETTE)
_TIPS = "black"  # few tables have so many seats that one would have it
_LONGEST_MARK = 2


class Colour(NamedTuple):
    fill: str
    ink: str
    mark: str  # no two players in a drawing have the same


def colours_of(players: Sequence[str]) -> dict[str, Colour]:
    """A seat, or a player who is named by their colour, looks the same from one round to the next."""
    colours: dict[str, Colour] = {}
    taken: set[str] = set()
    marks: set[str] = set()
    for player in sorted(players, key=lambda player: (_named_colour(player) is None, not is_seat(player))):
        name = _free_colour(player, taken)
        mark = next(mark for mark in _marks_for(player) if mark not in marks)
        taken.add(name)
        marks.add(mark)
        colours[player] = Colour(*_PALETTE[name], mark)
    return {player: colours[player] for player in players}


def _short(player: str) -> str:
    return player.removeprefix("seat-")


def _named_colour(player: str) -> str | None:
    name = _short(player).lower().replace("gray", "grey")
    return name if name in _PALETTE else None


def _free_colour(player: str, taken: Container[str]) -> str:
    """Its own, or else the next that is free. Once all are taken, the marks alone tell players apart."""
    named = _named_colour(player)
    short = _short(player)
    if player == DEALERS:
        first = _NAMES.index(_TIPS)
    elif named:
        first = _NAMES.index(named)
    elif short.isdecimal():
        first = (int(short[-3:]) - 1) % len(_NAMES)
    else:
        first = sum(player.encode()) % len(_NAMES)
    in_turn = _NAMES[first:] + _NAMES[:first]
    return next((name for name in in_turn if name not in taken), in_turn[0])


def _marks_for(player: str) -> Iterator[str]:
    """The best first, without end. Only a seat is marked with a bare number."""
    if player == DEALERS:
        yield "T"
    short = _short(player)
    if is_seat(player) and len(short) <= _LONGEST_MARK:
        yield short.upper()
    letters = [letter for letter in short if letter.isalnum()]
    initial = letters[0].upper() if letters and letters[0].isalpha() else "P"
    if letters and letters[-1].isdecimal():
        yield initial + letters[-1]
    # So many colours start alike that one letter would pass from player to player.
    if _named_colour(player) is None:
        yield initial
    for letter in reversed(letters[1:]):
        yield initial + letter.lower()
    for number in count(1):
        yield f"{initial}{number}"
