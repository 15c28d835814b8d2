"""What can be tapped in the recorder, at a game whose cloth lists targets. A tap only types an entry."""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string

from audit.core.drawing.colours import Colour, colours_of
from games import Rulebook
from games.game.cloth import Plan, Position, Target
from games.log.vocabulary import DEALERS
from games.money import format_money
from games.recorder.chips import seat_typed
from games.recorder.table_so_far import TableSoFar
from games.registry import GAMES

_SEATS = [str(seat) for seat in range(1, 21)]
_ALWAYS_SHOWN = 8  # seats


class Tap(NamedTuple):
    target: Target
    word: str
    label: str


class KeyShown(NamedTuple):
    letter: str
    at: Position

    @property
    def width(self) -> int:
        return 14 + 12 * len(self.letter)

    @property
    def left(self) -> int:
        return -self.width // 2


class SeatButton(NamedTuple):
    typed: str
    name: str
    colour: Colour
    value: str  # of one chip


@lru_cache(maxsize=16)
def targets_drawn(book: Rulebook) -> str:
    """As SVG, or blank. They are the same after every entry, and there may be some hundreds."""
    game = GAMES[book.game]
    taps = []
    for target in game.cloth.plan(book).targets:
        word = game.shorthand.typed(game.vocabulary, target.wager, target.number)
        taps.append(Tap(target, word, game.vocabulary.label(target.wager, target.number)))
    return render_to_string("intake/parts/targets.html", {"taps": taps}) if taps else ""


def keys_shown(table: TableSoFar, plan: Plan) -> list[KeyShown]:
    """On each spot that has a key and no chips yet."""
    if not table.takes_winners:
        return []
    taken = {(wager, number) for _, wager, number in table.replay.settlement.claims}
    # Where several keys name one spot, the first is shown.
    free = {spot: letter for letter, spot in reversed([*table.keys().items()]) if spot not in taken}
    return [KeyShown(letter, point) for spot, letter in free.items() for point in plan.points_of(*spot)[:1]]


def seat_buttons(table: TableSoFar) -> list[SeatButton]:
    """There is always one beyond the highest that has been used."""
    values = table.colours.values
    used = {*values, *(player for player, _, _ in table.stakes)}
    highest = max((int(seat) for seat in _SEATS if seat in used), default=0)
    buttons = []
    players = [*_SEATS[: max(_ALWAYS_SHOWN, highest + 1)], DEALERS]
    colours = colours_of(players)
    for player in players:
        value = format_money(values[player]).removesuffix(".00") if player in values else ""
        name = "Tips" if player == DEALERS else f"Seat {player}"
        buttons.append(SeatButton(seat_typed(player), name, colours[player], value))
    return buttons
