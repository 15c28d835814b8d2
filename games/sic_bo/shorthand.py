"""What the recorder takes at sic bo."""

import re
from collections.abc import Mapping, Sequence

from games.dice.shorthand import DICE_SET, DiceShorthand
from games.game.shorthand import POSTED_LIMITS, Examples, HelpLine, ResultPad, Spot, TypedSpot
from games.log.events import Event
from games.rulebooks.model import Rulebook
from games.sic_bo.spots import SHAPES, faces_of, number_of
from games.sic_bo.throws import describe_throw, dice_of
from games.sic_bo.wagers.mechanics import MECHANICS

_FACES = r"(?P<die1>[0-9?])(?P<die2>[0-9?])(?P<die3>[0-9?])"
_TOTAL = r"t ?(?P<total>[0-9]{1,2})"

# J, K and L are the dice, in the order typed. Together they name the wager on those dice.
_DICE_KEYS = {"j": (0,), "k": (1,), "l": (2,), "jk": (0, 1), "jl": (0, 2), "kl": (1, 2), "jkl": (0, 1, 2)}
_TOTAL_KEY = "w"


class SicBoShorthand(DiceShorthand):
    examples = Examples(round="three faces, such as 135", round_typed="135", wager="t9", other_wager="s")
    help = (
        HelpLine(("135", "13?", "t9", "nr"), "A throw; with a die not seen; total only; no roll"),
        HelpLine(
            ("3w5j2jk3",),
            "Seat 3 has 5 on the total thrown, 2 on the first die's face, and 3 on the first two dice together. "
            "The cloth shows each key.",
        ),
        HelpLine(("3 c25,36 5",), "Seat 3 has 5 on each of the combinations 2-5 and 3-6"),
        HelpLine(("dice A7",), "The id of new dice"),
        HelpLine(("gap",), "The view was lost"),
    )
    checklist = (*POSTED_LIMITS, DICE_SET)

    throw = re.compile(f"{_FACES}|{_TOTAL}")
    winners_may_follow = True
    result_pad = ResultPad("123456?", parts=3)
    key_letters = frozenset((*_DICE_KEYS, _TOTAL_KEY))
    figures = "[0-9][0-9,.-]*"
    short_names = {
        "s": "small",
        "b": "big",
        "o": "odd",
        "e": "even",
        "t": "total",
        "f": "single",
        "d": "double",
        "tr": "triple",
        "a": "any_triple",
        "c": "combination",
        "tf": "three_faces",
        "q": "three_of_four",
    }

    def in_words(self, row: Event) -> str | None:
        return f"Throw of {describe_throw(row)}" if row.kind == "roll" else None

    def spot(self, wager: str, figures: str) -> TypedSpot:
        run_together = figures.replace("-", "")
        if wager not in SHAPES or not run_together.isdecimal():
            return super().spot(wager, figures)
        number = number_of(faces_of(int(run_together)))
        return TypedSpot({"wager": wager, "number": "-".join(run_together)}, number)

    def keys(self, round_rows: Sequence[Event], book: Rulebook) -> Mapping[str, Spot]:
        roll = round_rows[0]
        dice = dice_of(roll)
        keys: dict[str, Spot] = {_TOTAL_KEY: ("total", roll.total)}
        for letters, places in _DICE_KEYS.items():
            faces = [face for place, face in enumerate(dice) if face and place in places]
            if len(faces) == len(places):
                keys[letters] = _spot_on(faces)
        return {letters: spot for letters, spot in keys.items() if _is_on_the_layout(book, spot)}


def _spot_on(faces: Sequence[int]) -> Spot:
    if len(set(faces)) == 1:
        return ("single", "double", "triple")[len(faces) - 1], faces[0]
    return "combination" if len(faces) == 2 else "three_faces", number_of(faces)


def _is_on_the_layout(book: Rulebook, spot: Spot) -> bool:
    wager, number = spot
    is_offered = wager in book.wagers and wager not in book.wagers_withdrawn
    return is_offered and number in MECHANICS[wager].numbers


SHORTHAND = SicBoShorthand()
