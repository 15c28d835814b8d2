"""What a display's or a table system's export can say about a throw of three dice."""

import re
from collections.abc import Callable, Collection

from games.dice.vocabulary import without_programs_noise
from games.log.exports import Exports
from games.log.spots import read_spot
from games.problems import quoted
from games.sic_bo.throws import DICE

_BETWEEN = r"[^0-9?]{0,5}"
_THREE_FACES = re.compile(rf"""[(\[{{"' ]*([1-6?]){_BETWEEN}([1-6?]){_BETWEEN}([1-6?])[)\]}}"' ]*""")


def _read_faces(text: str) -> tuple[str, ...]:
    faces = _THREE_FACES.fullmatch(without_programs_noise(text))
    if not faces:
        raise ValueError(
            f"{quoted(text)} is not three faces from 1 to 6. Give them as 1-3-5. "
            "If the column holds totals, give it the meaning total."
        )
    return faces.groups()


class ThreeDiceExports(Exports):
    shorthands = {"dice": DICE}
    equipment = "dice_set"
    titles = {"dice": "dice: all three faces, as 1-3-5"}

    def __init__(self) -> None:
        super().__init__((*DICE, "total"))

    def spell_out(self, cells: dict[str, str], in_file: Callable[[str], Collection[str]]) -> None:
        text = cells.get("dice")
        if not text:
            return
        faces = read_spot(text, _read_faces)  # a spreadsheet may have taken 1-3-5 for a date
        cells.update(zip(DICE, faces, strict=True))

    def result_lacking(self, given: Collection[str]) -> str | None:
        has_faces = all(die in given for die in DICE)
        if has_faces or "dice" in given or "total" in given:
            return None
        return "Say which columns hold the throw: die1, die2 and die3, dice, or total."
