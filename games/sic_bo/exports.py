"""What a display's or a table system's export can say about a throw of three dice."""

import re
from collections.abc import Callable, Collection

from games.dice.vocabulary import without_programs_noise
from games.log.exports import Exports
from games.problems import quoted
from games.sic_bo.throws import DICE

_BETWEEN = r"[^0-9?]{0,5}"
_THREE_FACES = re.compile(rf"""[(\[{{"' ]*([1-6?]){_BETWEEN}([1-6?]){_BETWEEN}([1-6?])[)\]}}"' ]*""")
_A_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}.*|[0-9]{1,2}[-/.][0-9]{1,2}[-/.](?:200|0)[1-6]")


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
        faces = _THREE_FACES.fullmatch(without_programs_noise(text))
        if faces:
            cells.update(zip(DICE, faces.groups(), strict=True))
        elif _A_DATE.fullmatch(text):
            raise ValueError(
                f"{quoted(text)} is a date: a spreadsheet has made one of the three faces. "
                "Use the export as it came, or format the column as text before the faces go in."
            )
        else:
            raise ValueError(
                f"{quoted(text)} is not three faces from 1 to 6. Give them as 1-3-5. "
                "If the column holds totals, give it the meaning total."
            )

    def result_lacking(self, given: Collection[str]) -> str | None:
        has_faces = all(die in given for die in DICE)
        if has_faces or "dice" in given or "total" in given:
            return None
        return "Say which columns hold the throw: die1, die2 and die3, dice, or total."
