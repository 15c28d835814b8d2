"""What a display's or a table system's export can say about a throw of three dice."""

import re
from collections.abc import Callable, Collection, Sequence

from games.dice.vocabulary import without_programs_noise
from games.log.exports import Exports
from games.log.spots import read_spot
from games.problems import quoted
from games.sic_bo.throws import DICE

_SAID_OF_A_THROW = frozenset(("big", "small", "odd", "even", "triple", "=", "-", "大", "小"))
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


def _are_faces(words: Sequence[str]) -> bool:
    return all(len(word) == 1 for word in words)


def _with_total(faces: tuple[str, ...], total: str) -> str:
    throw = "-".join(faces)
    if not throw.replace("-", "").isdecimal() or str(sum(map(int, faces))) != total:
        raise ValueError(f"{quoted(total)} follows {throw}, and is not its total.")
    return throw


class ThreeDiceExports(Exports):
    shorthands = {"dice": DICE}
    equipment = "dice_set"
    listed_as = "dice"
    titles = {"dice": "dice: all three faces, as 1-3-5"}

    def __init__(self) -> None:
        super().__init__((*DICE, "total"))

    def spell_out(self, cells: dict[str, str], in_file: Callable[[str], Collection[str]]) -> None:
        text = cells.get("dice")
        if not text:
            return
        faces = read_spot(text, _read_faces)  # a spreadsheet may have taken 1-3-5 for a date
        cells.update(zip(DICE, faces, strict=True))

    def results_in(self, words: Sequence[str]) -> list[str]:
        """A throw is one word, as 135 or 1-3-5, or three. What a display says of it may follow: its total, and Big."""
        words = [word for word in words if word.casefold() not in _SAID_OF_A_THROW]
        faces = [without_programs_noise(word) for word in words]
        if len(words) == len(DICE) + 1 and _are_faces(faces[:-1]):
            return [_with_total(_read_faces(" ".join(faces[:-1])), faces[-1])]
        if len(words) == 2 and len(faces[1]) < len(DICE):
            return [_with_total(read_spot(words[0], _read_faces), faces[1])]
        if _are_faces(faces):
            words = [" ".join(faces[first : first + len(DICE)]) for first in range(0, len(faces), len(DICE))]
        return ["-".join(read_spot(word, _read_faces)) for word in words]

    def result_lacking(self, given: Collection[str]) -> str | None:
        has_faces = all(die in given for die in DICE)
        if has_faces or "dice" in given or "total" in given:
            return None
        return "Say which columns hold the throw: die1, die2 and die3, dice, or total."
