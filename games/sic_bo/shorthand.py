"""What the recorder takes at sic bo."""

import re

from games.dice.shorthand import DICE_SET, DiceShorthand
from games.game.shorthand import POSTED_LIMITS, Examples, HelpLine, TypedSpot
from games.log.events import Event
from games.sic_bo.spots import SHAPES, faces_of, number_of
from games.sic_bo.throws import describe_throw

_FACES = r"(?P<die1>[0-9?])(?P<die2>[0-9?])(?P<die3>[0-9?])"
_TOTAL = r"t ?(?P<total>[0-9]{1,2})"


class SicBoShorthand(DiceShorthand):
    examples = Examples(round="three faces, such as 135", round_typed="135", wager="t9", other_wager="s")
    help = (
        HelpLine(("135", "13?", "t9", "nr"), "A throw; with a die not seen; total only; no roll"),
        HelpLine(("3 c25,36 5",), "Seat 3 has 5 on each of the combinations 2-5 and 3-6"),
        HelpLine(("dice A7",), "The id of new dice"),
        HelpLine(("gap",), "The view was lost"),
    )
    checklist = (*POSTED_LIMITS, DICE_SET)

    throw = re.compile(f"{_FACES}|{_TOTAL}")
    winners_may_follow = True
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


SHORTHAND = SicBoShorthand()
