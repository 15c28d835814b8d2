"""The words of a game that is played with dice, and those of one with two."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence

from games.log.cells import CellReader, Cells, whole_number
from games.log.events import Event
from games.log.exports import Exports
from games.log.vocabulary import Events, Vocabulary
from games.problems import quoted

read_face = whole_number("a face of a die", 1, 6)
_TWO_FACES = re.compile(r"""[(\[{"' ]*([1-6])[^0-9]{0,5}([1-6])[)\]}"' ]*""")
_PROGRAMS_NOISE = re.compile(r"np\.u?int[0-9]+|array|\.0+\b")  # NumPy's names for types, and 6.0 for 6
_BOTH_FACES = "Give both faces, as 3-4. If the column holds totals, give it the meaning total."

DICE_COLUMNS: Mapping[str, CellReader] = {
    "die1": read_face,
    "die2": read_face,
    "total": whole_number("a total of two dice", 2, 12),
}
THROWING_EVENTS: Events = {"roll": (), "no_roll": ()}  # a roll needs both faces or their total


def describe_throw(throw: Event) -> str:
    """``10 (4-6)``, or ``10`` where the faces were not recorded."""
    return f"{throw.total} ({throw.die1}-{throw.die2})" if throw.die1 else str(throw.total)


def read_millimetres(text: str) -> str:
    size = re.fullmatch(r"([0-9]{1,3}(?:[.,][0-9]{1,4})?)\s*(?:mm)?", text)
    if not size:
        raise ValueError(f"{quoted(text)} is not a size. Give millimetres in figures, such as 19.05.")
    return size[1].replace(",", ".")


def without_programs_noise(faces: str) -> str:
    return _PROGRAMS_NOISE.sub("", faces)


def _is_two_figures_and_no_total(cell: str) -> bool:
    figures = cell.removesuffix(".0")
    return re.fullmatch("[1-6]{2}", figures) is not None and int(figures) > 12


class DiceExports(Exports):
    shorthands = {"dice": ("die1", "die2")}
    equipment = "dice_set"
    titles = {"dice": "dice: both faces, as 3-4"}

    def __init__(self) -> None:
        super().__init__(("die1", "die2", "total"))

    @property
    def result_meanings(self) -> tuple[str, ...]:
        return ("die1", "die2", "dice", "total")

    def spell_out(self, cells: dict[str, str], in_file: Callable[[str], Collection[str]]) -> None:
        text = cells.get("dice")
        if not text:
            return
        plain = without_programs_noise(text)
        is_total_too = plain in ("11", "12") and not any(map(_is_two_figures_and_no_total, in_file("dice")))
        if is_total_too:
            raise ValueError(
                f"{quoted(text)} is {text[0]}-{text[1]} or a total, and the file's other throws do not settle it. "
                "Write the faces with a dash between, or give the column the meaning total."
            )
        faces = _TWO_FACES.fullmatch(plain)
        if faces:
            cells["die1"] = faces[1]
            cells["die2"] = faces[2]
        elif re.fullmatch(r"\W*[2-6]\W*", plain):
            raise ValueError(f"{quoted(text)} is one face or a total. {_BOTH_FACES}")
        else:
            raise ValueError(f"{quoted(text)} is not two faces from 1 to 6. {_BOTH_FACES}")

    def result_lacking(self, given: Collection[str]) -> str | None:
        has_faces = "die1" in given and "die2" in given
        if has_faces or "dice" in given or "total" in given:
            return None
        return "Say which columns hold the throw: die1 and die2, dice, or total."


class ThrowingVocabulary(Vocabulary):
    """A round is one throw, of any number of dice."""

    starts_round = frozenset({"roll"})
    voids_round = frozenset({"no_roll"})
    round_name = "roll"
    result_name = "throw"
    as_result_came = "As the dice landed"


class DiceVocabulary(ThrowingVocabulary):
    markers_name = "The disc and buttons"

    own_columns = DICE_COLUMNS
    column_spellings = {"die_1": "die1", "die_2": "die2"}
    numbers = range(2, 13)
    hints: Mapping[str, str] = {"total": "Only where the faces were not seen."}

    def __init__(self) -> None:
        super().__init__()
        self.exports = DiceExports()

    def choices(self) -> dict[str, list[str]]:
        return super().choices() | {"die1": [*"123456"], "die2": [*"123456"]}

    def describe_round(self, row: Event) -> str:
        return describe_throw(row)

    def result_of(self, rows: Sequence[Event]) -> tuple[object, ...]:
        throw = rows[0]
        added_cells = [getattr(throw, field) for field in self.own_play]
        return (throw.die1, throw.die2, throw.total, *added_cells)

    def read_own_cells(self, cells: Cells, row: Event) -> None:
        """The row is left with both faces and their total, the total alone, or nothing."""
        super().read_own_cells(cells, row)
        if row.die1 and row.die2:
            thrown = row.die1 + row.die2
            if row.total not in (None, thrown):
                cells.fault("total", f"{row.total} is not the sum of {row.die1} and {row.die2}, which is {thrown}.")
            row.total = thrown
            return
        lone_face = row.die1 or row.die2
        row.die1 = None
        row.die2 = None
        if row.total and lone_face and not 1 <= row.total - lone_face <= 6:
            cells.fault("total", f"{row.total} cannot be thrown with a face of {lone_face}.")
        if row.kind == "roll" and "total" not in cells.filled:
            lacking = "die2" if "die1" in cells.filled else "die1"
            cells.need(lacking, "A roll needs both faces (1 to 6), or the total.")

    def own_cells(self, row: Event) -> dict[str, object]:
        cells = super().own_cells(row)
        if row.die1:
            cells["total"] = None
        return cells
