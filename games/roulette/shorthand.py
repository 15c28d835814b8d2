"""What the recorder takes at roulette."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from games.game.shorthand import Cells, Examples, HelpLine, Shorthand, Spot, TypedSpot
from games.log.events import Event
from games.roulette.call_bets import chips_of
from games.roulette.layout import INSIDE, SHAPES, Chip, chip_covering, spots_of
from games.roulette.spots import EXAMPLES, read_pockets, read_spot
from games.roulette.wheel import ZEROS, Pocket, pocket_name, zeros_of
from games.rulebooks.model import Rulebook
from games.table.claims import Claim
from games.table.play import Play

_SPIN = re.compile(r"(?P<number>[0-9]+)(?: ?/ ?(?P<value>[0-9]+))?")

# The nine keys around S lie as the chips do around the number, on a cloth that has its zero on the left.
# Each has its step along the layout and its step across it.
_AROUND = {
    "q": (-1, 1), "w": (0, 1), "e": (1, 1),
    "a": (-1, 0), "s": (0, 0), "d": (1, 0),
    "z": (-1, -1), "x": (0, -1), "c": (1, -1),
}  # fmt: skip
_AT_ONE_ZERO = {"e": (0, 3), "w": (0, 2, 3), "d": (0, 2), "x": (0, 1, 2), "c": (0, 1)}
_OUTSIDE_KEYS = {"column": "k", "dozen": "j"}

_HELP = (
    HelpLine(("17", "00", "17/20", "ns"), "The winning number; 17, but 20 was marked; no spin"),
    HelpLine(("3s2d3e1",), "Colour 3: 2 chips straight up, 3 on the split to the right, 1 on the corner above it"),
    HelpLine(("3t1l2h1",), "The street, and the lower and higher six lines. The cloth shows each key."),
    HelpLine(("3k5j5r10",), "The winning column and dozen, and red"),
    HelpLine(("3 n17-20 2", "3 n5,8 1"), "Any inside wager, by its numbers or its ends; several at once"),
    HelpLine(("3 vz9", "3 nb17 5"), "A call bet, by all its chips"),
    HelpLine(("gap",), "The view was lost"),
)


class RouletteShorthand(Shorthand):
    examples = Examples(round="the number, such as 17", round_typed="17", wager="n17", other_wager="b")
    help = _HELP

    short_names = {
        "n": "straight",
        "r": "red",
        "b": "black",
        "o": "odd",
        "ev": "even",
        "lo": "low",
        "hi": "high",
        "cl": "column",
        "dz": "dozen",
        "vz": "voisins",
        "ti": "tiers",
        "or": "orphelins",
        "zg": "zero_game",
        "nb": "neighbours",
        "fi": "finale",
    }
    figures = "[0-9][0-9,.-]*"
    event_words = {"ns": "no_spin"}

    winners_may_follow = True
    key_letters = frozenset((*_AROUND, "t", "l", "h", *_OUTSIDE_KEYS.values()))
    counts_chips = True
    stacked = frozenset(INSIDE)

    def rows(self, text: str, play: Play) -> list[Cells] | None:
        typed = _SPIN.fullmatch(text)
        return [{"event": "spin", **typed.groupdict("")}] if typed else None

    def in_words(self, row: Event) -> str | None:
        if row.kind != "spin" or row.number is None:
            return None
        spin = f"Spin of {pocket_name(row.number)}"
        return f"{spin}, and {row.value} was marked" if row.value else spin

    def spot(self, wager: str, figures: str) -> TypedSpot:
        if wager == "straight" and "-" in figures:
            wager = _shape_of(figures)
        if wager == "top_line":
            return TypedSpot({"wager": wager}, None)
        number = None
        with suppress(ValueError):  # the log's reader says what is wrong with it
            number = read_spot(wager, figures) if wager in EXAMPLES else None
        return TypedSpot({"wager": wager, "number": figures}, number)

    def pieces(self, spot: Spot, book: Rulebook) -> int:
        return len(chips_of(*spot, zeros_of(book))) or 1

    def remark_on_winner(self, claim: Claim) -> str:
        if not claim.losing_chips:
            return ""
        return "That is the net. If its winning chips were paid in full, type that, and then take the rest by its name."

    def keys(self, round_rows: Sequence[Event], book: Rulebook) -> Mapping[str, Spot]:
        pocket = round_rows[0].number
        spots = spots_of(zeros_of(book))
        touching = {chip: pockets for chip, pockets in spots.items() if pocket in pockets}
        if pocket is None or not touching:
            return {}
        wanted = _beside_a_zero(zeros_of(book)) if pocket in ZEROS else _beside_a_number(pocket)
        keys: dict[str, Spot] = {"s": Chip("straight", pocket)}
        for letter, numbers in wanted.items():
            fitting = [chip for chip, pockets in touching.items() if _with_any_zero(pockets) == numbers]
            if len(fitting) == 1:  # with two zeros, three spots lie at the head of 2
                keys[letter] = fitting[0]
        keys |= {_OUTSIDE_KEYS[chip.wager]: chip for chip in touching if chip.wager in _OUTSIDE_KEYS}
        return keys


def _shape_of(figures: str) -> str:
    """The wager that has these numbers or ends. Where none has, the one whose refusal will say most."""
    for shape in SHAPES:
        with suppress(ValueError):
            read_spot(shape, figures)
            return shape
    with suppress(ValueError):
        if chip_covering(read_pockets(figures)) == Chip("top_line"):
            return "top_line"
    count = figures.count("-") + 1
    return next((shape for shape, size in SHAPES.items() if size == count), "six_line")


def _with_any_zero(pockets: Iterable[Pocket]) -> frozenset[Pocket]:
    """To a key, every zero is 0."""
    return frozenset(0 if pocket in ZEROS else pocket for pocket in pockets)


def _beside_a_number(number: Pocket) -> dict[str, frozenset[Pocket]]:
    """What each key would cover, where that is on the layout."""
    street = number - (number - 1) % 3
    covered = {
        "t": frozenset(range(street, street + 3)),
        "l": frozenset(range(max(0, street - 3), street + 3)),
        "h": frozenset(range(street, street + 6)),
    }
    for letter, (along, across) in _AROUND.items():
        if street <= number + across < street + 3:
            side_by_side = {number, number + across}
            beyond = {max(0, near + 3 * along) for near in side_by_side}
            covered[letter] = frozenset(side_by_side | beyond)
    return covered


def _beside_a_zero(zeros: int) -> dict[str, frozenset[Pocket]]:
    covered = {letter: frozenset(pockets) for letter, pockets in _AT_ONE_ZERO.items()} if zeros == 1 else {}
    return covered | {"l": frozenset((0, 1, 2, 3))}


SHORTHAND = RouletteShorthand()
